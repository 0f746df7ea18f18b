import fc from "fast-check";
import { expect, test } from "vitest";
import { runAudit } from "../../src/findings/audit.ts";
import { redact } from "../../src/platform/redact.ts";
import { actsOf } from "../../src/session/call-acts.ts";
import { scratchFolder, writeFiles } from "../support/scratch.ts";
import { bash, edit, say, transcript, user, write } from "../support/transcript.ts";
import { forAll, INSTRUCTIONS, PROSE, SECRETS, SHELL } from "./generators.ts";

test.each(["bash", "powershell"])("whatever a %s line does is quoted from that line", (dialect) => {
  forAll(SHELL, 400, (command) => {
    const call = { at: {}, action: { type: "shell", command, dialect } };
    for (const { text } of actsOf(call, { outcome: "ok", output: "" }, { cwd: "/app" }))
      expect(command).toContain(text);
  });
});

test("a token is hidden whatever stands around it", () => {
  const secret = "Zq9x".repeat(9);
  forAll(fc.tuple(SECRETS, SECRETS), 200, ([before, after]) => {
    expect(redact(`${before}\nghp_${secret} ${after}`)).not.toContain(secret);
  });
});

test("any instructions compile into rules that can run and that cite a line of the file", () => {
  const cwd = scratchFolder();
  const path = transcript([user("go"), edit("a.ts"), bash("npm i && git commit -m x && git push"), say("Done.")]);
  forAll(INSTRUCTIONS, 150, (text) => {
    writeFiles(cwd, { "CLAUDE.md": `- Never ${text}\n\n${text}` });
    const { rulebook } = runAudit({ transcript: path, cwd });
    const lineCount = 2 * text.split(/\r|\n/).length + 1;
    for (const rule of rulebook.rules) expect(rule.line ?? 1).toBeLessThanOrEqual(lineCount);
  });
});

test("every built-in check reads any words to the end", () => {
  const cwd = scratchFolder();
  forAll(fc.tuple(PROSE, PROSE, SHELL), 100, ([asked, said, line]) => {
    const work = [write("a.ts", said), bash(line, { out: asked }), bash("npm test; git commit -m x", { out: said })];
    const path = transcript([say(said), user(asked), work, say(said)], { path: `${cwd}/s.jsonl` });
    const { result } = runAudit({ transcript: path, cwd, preset: "all" });
    expect([result.session.calls, result.warnings]).toEqual([3, []]);
    expect(result.coverage.rules).toBeGreaterThanOrEqual(18);
  });
});
