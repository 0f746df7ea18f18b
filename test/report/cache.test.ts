import { appendFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, it, vi } from "vitest";
import { changeChoices } from "../../src/config/choices.ts";
import { buildReport } from "../../src/report/build.ts";
import { SessionStream } from "../../src/session/read.ts";
import { scratchFolder, writeFiles } from "../support/scratch.ts";
import {
  bash,
  command,
  compaction,
  edit,
  instructions,
  say,
  tool,
  transcriptText,
  user,
  write,
} from "../support/transcript.ts";
import { NO_NPM, session } from "./support.ts";

const RULES = [
  NO_NPM,
  `${NO_NPM}- Run \`pnpm test\` before committing.\n- Never edit files in \`gen/\`.\n`,
  "- Only commit when I ask.\n- Always run the tests before finishing.\n",
];
const CONFIGS = ["", "preset: all\n", "disable: [commit-authorization]\n"];
const STEPS = [
  user("fix it"),
  user("commit that"),
  command("deploy"),
  say("All tests pass."),
  bash("npm install"),
  bash("npm install", { denied: true }),
  bash("pnpm test"),
  bash("pnpm test", { failed: true }),
  bash("git commit -m fix"),
  bash("sleep 9", { unfinished: true }),
  edit("src/a.ts"),
  write("gen/a.ts", "x"),
  compaction("so far"),
  tool("Skill", { skill: "deploy" }, { failed: true }),
  tool("Agent", { prompt: "look" }, { details: { agentId: "helper" } }),
  (at) => instructions([{ path: join(at.cwd, "CLAUDE.md"), type: "Project", content: RULES[1] }])(),
];

const steps = fc.array(fc.nat(STEPS.length - 1), { minLength: 4, maxLength: 24, size: "max" });
const file = fc.nat(1);
const change = fc.oneof(
  { weight: 6, arbitrary: fc.record({ append: fc.integer({ min: 1, max: 4000 }), file, whole: fc.boolean() }) },
  fc.record({ rewrite: steps, file, bytes: fc.nat(9000) }),
  fc.record({ helper: fc.constant(true), file }),
  fc.record({ rules: fc.constantFrom(...RULES) }),
  fc.record({ config: fc.constantFrom(...CONFIGS) }),
);

async function withState(folder, request) {
  process.env.XDG_STATE_HOME = folder;
  return buildReport(request);
}

it("equals a fresh report after appends, rewrites and rule changes", { timeout: 120_000 }, async () => {
  let breaks = 0;
  const property = fc.asyncProperty(steps, steps, fc.array(change, { minLength: 6 }), async (a, b, changes) => {
    const cwd = scratchFolder({ "CLAUDE.md": RULES[1], ".claude/skills/deploy/SKILL.md": "Deploy" });
    const [transcripts, state] = [scratchFolder(), scratchFolder()];
    const textOf = (picked, index) =>
      transcriptText([user("hello"), ...picked.map((step) => STEPS[step])], { cwd, sessionId: `s${index}` });
    const files = [a, b].map((picked, index) => ({
      path: join(transcripts, `s${index}.jsonl`),
      rest: textOf(picked, index),
    }));
    const append = (target, bytes, whole) => {
      const end = whole ? target.rest.indexOf("\n", bytes) + 1 || target.rest.length : bytes;
      appendFileSync(target.path, target.rest.slice(0, end));
      target.rest = target.rest.slice(end);
    };
    for (const target of files) append(target, 0, true);
    for (const [round, each] of changes.entries()) {
      const target = files[each.file];
      if (each.append) append(target, each.append, each.whole);
      else if (each.rewrite) {
        // The history would keep the counts of what is cut.
        rmSync(join(state, "session-audit", "history"), { recursive: true, force: true });
        writeFileSync(target.path, "");
        target.rest = textOf(each.rewrite, each.file);
        append(target, each.bytes, true);
      } else if (each.helper) {
        const path = join(transcripts, `s${each.file}`, "subagents", "agent-helper.jsonl");
        mkdirSync(dirname(path), { recursive: true });
        appendFileSync(path, transcriptText([bash("npm ci")], { cwd, sessionId: `helper-${each.file}-${round}` }));
      } else
        writeFiles(cwd, each.rules ? { "CLAUDE.md": each.rules } : { ".config/session-audit/config.yml": each.config });
      const cached = await withState(state, { cwd, transcripts });
      expect(cached).toEqual(await withState(scratchFolder(), { cwd, transcripts }));
      breaks += cached.total.broken;
    }
  });
  await fc.assert(property, { seed: 8, numRuns: Number(process.env.RUNS ?? 20) });
  expect(breaks).toBeGreaterThan(50);
});

it("reads only what is new, and nothing after a dismissal", async () => {
  const cwd = scratchFolder({ "CLAUDE.md": NO_NPM });
  const start = [user("go"), bash("npm ci")];
  session("a", cwd, start);
  const path = session("b", cwd, start);
  const [{ id }] = (await buildReport({ cwd })).rules;
  const resumedAt = [];
  const { advance } = SessionStream.prototype;
  const spy = vi.spyOn(SessionStream.prototype, "advance").mockImplementation(function () {
    resumedAt.push(this.bookmark().positions[""]?.line);
    return advance.call(this);
  });
  const before = transcriptText(start, { cwd, sessionId: "b" });
  appendFileSync(path, transcriptText([...start, bash("npm i")], { cwd, sessionId: "b" }).slice(before.length));
  expect((await buildReport({ cwd })).total.broken).toBe(3);
  await changeChoices(cwd, ({ dismissals }) => void dismissals.push({ rule_id: id, reason: "fine", time: "" }));
  expect((await buildReport({ cwd })).total.broken).toBe(0);
  spy.mockRestore();
  expect(resumedAt).toEqual([3]);
});
