import { expect, test } from "vitest";
import { findTranscript } from "../../src/session/locate.ts";
import { readSession } from "../../src/session/read.ts";
import { installPlugin, playTurn } from "../support/host.ts";
import { call, inOrder, startModel, text } from "../support/model.ts";
import { scratchRepository } from "../support/scratch.ts";

test("reads what the real host writes", async () => {
  const cwd = scratchRepository({ "CLAUDE.md": "<!-- a note -->\n- Use pnpm, never npm\n" });
  const model = await startModel(
    inOrder(call("Bash", { command: "ls missing" }), call("Bash", { command: "npm install" }), text("Stuck.")),
  );
  await installPlugin();
  const { sessionId } = await playTurn("look around", { cwd, model, allow: ["Bash(ls:*)"] });

  const events = [];
  readSession(findTranscript({ sessionId }), (event) => events.push(event));
  const of = (type) => events.filter((event) => event.type === type);
  expect(of("prompt").map((event) => event.text)).toEqual(["look around"]);
  expect(of("result").map((event) => event.outcome)).toEqual(["failed", "denied"]);
  expect(of("prose").map((event) => event.text)).toEqual(["Stuck."]);
  expect(of("instructions")[0].files).toMatchObject([{ path: `${cwd}/CLAUDE.md`, origin: "Project" }]);
  expect(of("gap")).toEqual([]);
});
