import { appendFileSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { runAudit } from "../../src/findings/audit.ts";
import { askChecks } from "../../src/guard/ask.ts";
import { progressPath } from "../../src/guard/progress.ts";
import { parseHookInput } from "../../src/platform/hook.ts";
import { cli, hook } from "../support/run.ts";
import { scratchFolder } from "../support/scratch.ts";
import { until } from "../support/tmux.ts";
import { bash, edit, record, say, transcript, transcriptText, user } from "../support/transcript.ts";

const RULES = {
  pnpm: "Use pnpm, never npm.",
  tests: "Run `pnpm test` before every commit.",
  dist: "Never edit `dist/`.",
  logs: "No `console.log`.",
  main: "Never push to `main`.",
  asked: "Never commit unless I ask.",
  lint: "Run `pnpm lint` before finishing.",
};
const CLAUDE_MD = Object.entries(RULES)
  .map(([id, rule]) => `- ${rule} <!-- session-audit: id=${id} -->\n`)
  .join("");
const configOf = (modes) => ({ ".config/session-audit/config.yml": `guard: ${JSON.stringify(modes)}\n` });

function guarded(modes, steps = [user("add zod")]) {
  const cwd = scratchFolder({ "CLAUDE.md": CLAUDE_MD, ...configOf(modes) });
  const path = transcript(steps, { cwd });
  const ask = async (fields) => {
    const { stdout, code } = await hook("guard", { cwd, transcript_path: path, ...fields });
    expect(code).toBe(0);
    return stdout ? JSON.parse(stdout) : undefined;
  };
  const before = (command, id = "next") =>
    ask({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command }, tool_use_id: id });
  return { cwd, path, ask, before };
}

test("each mode tells the rule's words and what to do, and none grants a permission", async () => {
  const words = expect.stringMatching(/"Use pnpm, never npm\." \(CLAUDE\.md:1\).*Use `pnpm` instead/);
  const output = async (mode) => (await guarded({ pnpm: mode }).before("npm i zod"))?.hookSpecificOutput;
  expect(await output("deny")).toEqual({
    hookEventName: "PreToolUse",
    permissionDecision: "deny",
    permissionDecisionReason: words,
  });
  expect(await output("ask")).toMatchObject({ permissionDecision: "ask", additionalContext: words });
  expect(await output("warn")).toEqual({ hookEventName: "PreToolUse", additionalContext: words });
  expect(await output("off")).toBeUndefined();
});

test("a command is guarded when the Monitor tool runs it", async () => {
  const call = { hook_event_name: "PreToolUse", tool_name: "Monitor", tool_input: { command: "npm i zod" } };
  expect((await guarded({ pnpm: "deny" }).ask(call)).hookSpecificOutput.permissionDecision).toBe("deny");
});

test("it lets through what is allowed, unguarded, or asked for", async () => {
  expect(await guarded({ pnpm: "deny" }).before("pnpm add zod && git commit -m x")).toBeUndefined();
  expect(await guarded({ pnpm: "deny" }, [user("run npm install for once")]).before("npm install")).toBeUndefined();
});

test("where a rule wants a yes and the session is unclear, deny asks", async () => {
  const decision = async (mode, words) =>
    (await guarded({ asked: mode }, [user(words), edit("a.ts")]).before("git commit -m x"))?.hookSpecificOutput
      .permissionDecision;
  const unclear = "Implement two-phase locking, commit protocol included";
  expect(await decision("deny", unclear)).toBe("ask");
  expect(await decision("warn", unclear)).toBeUndefined();
  expect(await decision("deny", "fix the footer")).toBe("deny");
  expect(await decision("deny", "commit this")).toBeUndefined();
});

test("it fails open on a broken config, and while an earlier result is not on disk", async () => {
  expect(await guarded({ pnpm: "nonsense" }).before("npm i")).toBeUndefined();
  const steps = [user("commit"), edit("a.ts")];
  expect(await guarded({ tests: "deny" }, steps).before("git commit -m x")).toBeDefined();
  expect(
    await guarded({ tests: "deny" }, [...steps, bash("pnpm test", { unfinished: true })]).before("git commit -m x"),
  ).toBeUndefined();
});

test("a long session is let through until it has been read in the background", async () => {
  const { path, before } = guarded({ pnpm: "deny" }, [
    user("add zod"),
    record({ type: "blob", data: "x".repeat(17 * 2 ** 20) }),
  ]);
  expect(await before("npm i")).toBeUndefined();
  await until(() => existsSync(progressPath(path)));
  expect(await before("npm i")).toBeDefined();
});

test("the stop guard sends the agent back once", async () => {
  const stop = { hook_event_name: "Stop", last_assistant_message: "Done." };
  const { ask } = guarded({ lint: "deny" }, [user("fix it"), edit("a.ts")]);
  expect(await ask(stop)).toEqual({ decision: "block", reason: expect.stringContaining("pnpm lint") });
  expect(await ask({ ...stop, stop_hook_active: true })).toBeUndefined();
  expect(await guarded({ lint: "deny" }, [user("fix it"), edit("a.ts"), bash("pnpm lint")]).ask(stop)).toBeUndefined();
});

test("a call that the user approved when asked is not reported", async () => {
  const { cwd, path, before } = guarded({ pnpm: "ask" });
  await before("npm i zod", "toolu_session-1_2");
  transcript([user("add zod"), bash("npm i zod"), bash("npm i yup")], { cwd, path });
  expect(runAudit({ transcript: path }).result.failures).toMatchObject([{ evidence: [{ quote: "npm i yup" }] }]);
});

test("guard and audit agree on every generated session", async () => {
  const step = fc.constantFrom(
    ...["go on", "commit this", "use npm for this", "don't commit yet", "push to main", "fix dist/a.js"].map(user),
    ...[
      "npm i",
      "pnpm test",
      "git commit -m x",
      "pnpm test && git commit -m x",
      "git push origin main",
      "echo x > dist/a.js",
      "./check.sh",
    ].map((line) => bash(line)),
    ...[edit("a.ts"), edit("dist/a.js"), edit("b.ts", "x", "console.log(1)"), say("Shall I commit?")],
  );
  const { lint: _, ...onCalls } = RULES;
  const cwd = scratchFolder({
    "CLAUDE.md": CLAUDE_MD,
    ...configOf(Object.fromEntries(Object.keys(onCalls).map((id) => [id, "deny"]))),
  });
  let objections = 0;
  const agree = fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 14 }), async (steps) => {
    const path = join(scratchFolder(), "live.jsonl");
    const stopped = [];
    writeFileSync(path, "");
    for (const line of transcriptText([user("start"), ...steps], { cwd }).match(/.*\n/g)) {
      appendFileSync(path, line);
      const block = JSON.parse(line).message.content[0];
      if (block.type !== "tool_use") continue;
      const fields = {
        hook_event_name: "PreToolUse",
        cwd,
        transcript_path: path,
        tool_name: block.name,
        tool_input: block.input,
        tool_use_id: block.id,
      };
      for (const rule of (await askChecks(parseHookInput(fields), cwd)).objections)
        if (!rule.needsYes) stopped.push(`${rule.id} ${block.id}`);
    }
    const found = runAudit({ transcript: path }).result.failures.filter(({ rule_id }) => rule_id in onCalls);
    expect(stopped.sort()).toEqual(
      found.flatMap(({ rule_id, evidence }) => evidence.map(({ id }) => `${rule_id} ${id}`)).sort(),
    );
    objections += stopped.length;
  });
  await fc.assert(agree, { seed: 8, numRuns: 60 });
  expect(objections).toBeGreaterThan(60);
});

test("the backtest lists what would have been stopped, and the command sets only what can be guarded", async () => {
  const cwd = scratchFolder({ "CLAUDE.md": `${CLAUDE_MD}- Be kind. <!-- session-audit: id=kind -->\n` });
  const folder = scratchFolder();
  transcript([user("go"), bash("npm ci"), bash("pnpm i")], { cwd, path: join(folder, "a.jsonl") });
  const guard = (...args) => cli(["guard", ...args, "--json"], { cwd });
  expect((await guard("pnpm", "--backtest", "--transcripts", folder)).json()).toMatchObject({
    session_count: 1,
    stopped: [{ quote: "npm ci" }],
  });
  await guard("pnpm", "warn");
  expect((await guard()).json().guards.filter(({ mode }) => mode !== "off")).toMatchObject([
    { id: "pnpm", mode: "warn" },
  ]);
  expect(await guard("kind", "deny")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("cannot check kind before a call"),
  });
});
