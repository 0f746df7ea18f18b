import { homedir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runAudit } from "../../src/findings/audit.ts";
import { loadRulebook } from "../../src/rulebook/load.ts";
import { scratchRepository, writeFiles } from "../support/scratch.ts";
import { attachment, bash, edit, instructions, transcript, user } from "../support/transcript.ts";

const ban = (name) => `- Never run \`${name} now\`.\n`;
const sources = (cwd, more) => loadRulebook({ cwd, ...more }).rules.map(({ path, scope }) => `${path} ${scope}`);
const CONFIG = ".config/session-audit/config.yml";

function failures(files, steps) {
  const cwd = scratchRepository(files);
  const { result } = runAudit({ transcript: transcript([user("go on"), ...steps(cwd)], { cwd }) });
  return result.failures.map(({ rule_id, rule_path, rule_line, evidence }) => ({
    rule_id,
    at: `${rule_path}:${rule_line}`,
    times: evidence.length,
  }));
}

test("finds the files that the host loads, each with its scope", () => {
  writeFiles(homedir(), { ".claude/CLAUDE.md": ban("a"), ".claude/rules/deep/b.md": ban("b") });
  const cwd = scratchRepository({
    "CLAUDE.md": `See @docs/more.md but not \`@docs/quoted.md\`\n${ban("c")}`,
    "docs/more.md": `@../CLAUDE.md\n${ban("d")}`,
    "docs/quoted.md": ban("x"),
    ".claude/CLAUDE.md": ban("e"),
    "CLAUDE.local.md": ban("f"),
    ".claude/rules/g.md": ban("g"),
    "web/CLAUDE.md": ban("h"),
    "node_modules/x/CLAUDE.md": ban("x"),
    "AGENTS.md": ban("x"),
  });
  writeFiles(join(cwd, ".."), { "CLAUDE.md": ban("parent") });
  expect(sources(cwd)).toEqual([
    "~/.claude/CLAUDE.md configurator",
    "~/.claude/rules/deep/b.md configurator",
    `${join(cwd, "../CLAUDE.md")} configurator`,
    ...["CLAUDE.md", "docs/more.md", ".claude/CLAUDE.md", "CLAUDE.local.md", ".claude/rules/g.md", "web/CLAUDE.md"].map(
      (path) => `${path} project`,
    ),
  ]);
});

test("AGENTS.md counts where the agent would have loaded it", () => {
  expect(sources(scratchRepository({ "AGENTS.md": ban("a") }))).toEqual(["AGENTS.md project"]);
  const both = scratchRepository({ "AGENTS.md": ban("a"), "CLAUDE.md": ban("b") });
  expect(sources(both, { agent: "codex" })).toEqual(["AGENTS.md project"]);
  expect(sources(both, { agent: "pi" })).toEqual(["AGENTS.md project"]);
});

test("imports stop after four hops, and at the project's edge", () => {
  writeFiles(homedir(), { "private.md": ban("x") });
  const chain = Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`${n}.md`, `@${n + 1}.md\n${ban(`t${n}`)}`]));
  expect(sources(scratchRepository({ "CLAUDE.md": "@1.md @~/private.md", ...chain }))).toHaveLength(4);
});

test("a nested file binds only its folder, and `paths:` only its files", () => {
  const files = {
    "web/CLAUDE.md": "- Never use `alert()`.\n- Use pnpm, never npm.\n",
    ".claude/rules/ts.md": "---\npaths: *.ts\n---\n- No `debugger`.\n",
  };
  const outside = () => [edit("api/a.js", "x", "alert(1)\ndebugger;"), bash("npm install")];
  const inside = () => [edit("web/a.ts", "x", "alert(1)\ndebugger;"), bash("cd web && npm install")];
  expect(failures(files, outside)).toEqual([]);
  expect(
    failures(files, inside)
      .map(({ at }) => at)
      .sort(),
  ).toEqual([".claude/rules/ts.md:4", "web/CLAUDE.md:1", "web/CLAUDE.md:2"]);
});

test("the transcript's record is the rulebook, and the file lends lines, pins and mutes", () => {
  const today = `<!-- two\nlines -->\n- Never run \`a now\`. <!-- session-audit: id=pinned -->\n- Never run \`b now\`. <!-- session-audit: mute -->\n${ban("later")}`;
  const steps = (cwd) => [
    instructions([{ path: `${cwd}/CLAUDE.md`, type: "Project", content: ban("a") + ban("b") }]),
    bash("a now; b now; later now"),
  ];
  expect(failures({ "CLAUDE.md": today }, steps)).toEqual([{ rule_id: "pinned", at: "CLAUDE.md:3", times: 1 }]);
});

test("a host that records instructions and loaded none had no rules", () => {
  expect(failures({ "CLAUDE.md": ban("a") }, () => [attachment({ type: "session_context" }), bash("a now")])).toEqual(
    [],
  );
});

test("a file loaded on the way holds from then on, and the agent's own notes never", () => {
  const steps = (cwd) => [
    instructions([{ path: `${cwd}/MEMORY.md`, type: "AutoMem", content: ban("a") }]),
    bash("cd web && a now"),
    attachment({
      type: "nested_memory",
      content: { path: `${cwd}/web/CLAUDE.md`, type: "Project", content: ban("a") },
    }),
    bash("cd web && a now"),
  ];
  expect(failures({}, steps)).toMatchObject([{ at: "web/CLAUDE.md:1", times: 1 }]);
});

test("one rule written twice is broken once", () => {
  expect(
    failures({ "CLAUDE.md": `${ban("a")}- Running \`a now\` is forbidden.\n` }, () => [bash("a now")]),
  ).toHaveLength(1);
});

test("config writes a check by hand, changes a severity and turns rules on and off", () => {
  const config =
    "checks:\n  - id: no-fly\n    kind: forbidden-command\n    commands: [fly deploy]\nseverity:\n  no-fly: low\npreset: all\ndisable: [narration-gap]\n";
  const { rules, off } = loadRulebook({ cwd: scratchRepository({ [CONFIG]: config }) });
  expect(rules[0]).toMatchObject({ id: "no-fly", line: 2, severity: "low", checkedBy: "code", scope: "project" });
  expect(off).toEqual([{ id: "narration-gap", reason: "`disable` in config" }]);
});

test.each([
  ["kind: forbiden-command", /config\.yml:2: there is no kind `forbiden-command`\. Did you mean `forbidden-command`/],
  ["kind: forbidden-command\n    commands: [a]\n    exept: [b]", /config\.yml:5: .*`exept`.*Did you mean `except`/],
  ["kind: forbidden-command", /`commands` must be a list/],
])("a faulty hand-written check is named: %j", (lines, message) => {
  expect(() => loadRulebook({ cwd: scratchRepository({ [CONFIG]: `checks:\n  - id: x\n    ${lines}\n` }) })).toThrow(
    message,
  );
});

test("a mistyped built-in is refused with the nearest id", () => {
  expect(() => loadRulebook({ enable: ["ai-atribution"] })).toThrow("Did you mean `ai-attribution`?");
});
