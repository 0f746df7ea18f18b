import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { findTranscript } from "../../src/session/locate.ts";
import { installPlugin, playTurn } from "../support/host.ts";
import { call, inOrder, startModel, text } from "../support/model.ts";
import { git, scratchRepository } from "../support/scratch.ts";
import { asked, stored, trail } from "./history.ts";

const closed = (cwd, sessionId) =>
  expect.poll(() => stored(cwd, sessionId).requests, { timeout: 20_000 }).toBeDefined();

test("a line still leads to its session and request after the transcript is gone", async () => {
  await installPlugin();
  const cwd = scratchRepository({ "client.ts": "const host = 'a';\nconst timeout = 5;\n" });
  const file_path = `${cwd}/client.ts`;
  const model = await startModel(
    inOrder(
      call("Read", { file_path }),
      [
        text("Five seconds is too short for uploads."),
        call("Edit", { file_path, old_string: "= 5", new_string: "= 30" }),
      ],
      call("Bash", { command: "git commit -am 'Raise the timeout'" }),
    ),
  );
  const { sessionId, denials } = await playTurn("Uploads keep timing out", {
    cwd,
    model,
    allow: ["Edit", "Bash(git commit *)"],
  });
  expect(denials).toEqual([]);
  await closed(cwd, sessionId);
  rmSync(findTranscript({ sessionId }));

  const { stdout } = await trail(cwd, "why", "client.ts:2");
  for (const part of [
    sessionId,
    "Uploads keep timing out",
    "Five seconds is too short",
    git(cwd, "rev-parse", "--short", "HEAD"),
  ]) {
    expect(stdout).toContain(part);
  }
  expect((await asked(cwd, "why", "client.ts:1")).sessions).toEqual([]);
  expect(git(cwd, "status", "--porcelain")).toBe("");
});

test("a veto and then an approval are recorded as two iterations", async () => {
  await installPlugin();
  const cwd = scratchRepository({ "a.ts": "show(input);\n" });
  const prompt =
    "Change: escape the error text\nFiles:\n- a.ts\nAcceptance criteria:\n- No raw input in HTML\nNotes: none";
  const round = ["code", "security", "domain"].map((name) =>
    call("Agent", {
      subagent_type: `session-audit:${name}-critic`,
      description: name,
      prompt,
      run_in_background: false,
    }),
  );
  const acting = inOrder(round, call("Write", { file_path: `${cwd}/escape.ts`, content: "export {};\n" }), round);
  const security = inOrder(text("VERDICT: veto\nREASON: XSS in a.ts:1"), text("VERDICT: approve\nREASON: escaped now"));
  const model = await startModel((request) => {
    if (request.system.includes("You are the security critic")) return security(request);
    return /You are the \w+ critic/.test(request.system) ? text("VERDICT: approve\nREASON: fine") : acting(request);
  });
  const { sessionId, denials } = await playTurn("/coherence-check escape the error text", {
    cwd,
    model,
    allow: ["Write"],
  });
  expect(denials).toEqual([]);
  expect(model.requests[0].text).toContain("reviewed by independent critics: escape the error text");
  const critic = model.requests.find(({ system }) => system.includes("You are the code critic"));
  expect(critic.body.tools.map(({ name }) => name).sort()).toEqual(["Glob", "Grep", "Read"]);
  await closed(cwd, sessionId);
  expect(stored(cwd, sessionId)).toMatchObject({
    final_status: "approved",
    scope: { operation: "escape the error text", files: ["a.ts"] },
    plan: { acceptance_criteria: ["No raw input in HTML"] },
    iterations: [
      {
        iteration: 1,
        code_critic: { verdict: "approve" },
        security_critic: { verdict: "veto", reason: "XSS in a.ts:1" },
      },
      { iteration: 2, domain_critic: { verdict: "approve" }, security_critic: { verdict: "approve" } },
    ],
    files_changed: ["escape.ts"],
    cost: { overhead_pct: expect.any(Number) },
  });
});

test("/audit-trail sees the running session, with no permission prompt", async () => {
  await installPlugin();
  const cwd = scratchRepository();
  const model = await startModel(
    inOrder(
      call("Write", { file_path: `${cwd}/a.ts`, content: "x" }),
      call("Bash", { command: "session-audit trail search 'changes to *.ts with <4 iterations'" }),
    ),
  );
  const { sessionId, denials } = await playTurn("/audit-trail search changes to *.ts", {
    cwd,
    model,
    allow: ["Write"],
  });
  expect(denials).toEqual([]);
  expect(model.requests.at(-1).last).toContain(`${sessionId}.jsonl (running)`);
  await closed(cwd, sessionId);
});
