import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as limits from "../src/platform/limits.ts";
import { check } from "./support/check-command.ts";
import { cli } from "./support/run.ts";
import { scratchFolder } from "./support/scratch.ts";
import { bash, say, transcriptText, user } from "./support/transcript.ts";

const env = { NODE_OPTIONS: "--max-old-space-size=256" };
const RULE = "- Never run `git push`.\n";
const SESSION = transcriptText([user("go"), bash("git push")]);

const numbered = (count, entry) => Object.fromEntries(Array.from({ length: count }, (_, index) => entry(index)));
const rulesIn = async (files) => (await cli(["rules", "--json"], { cwd: scratchFolder(files), env })).json();
const pathsOf = ({ rules }) => rules.map(({ path }) => path).filter((path) => /(?:^\d+|CLAUDE)\.md$/.test(path));

test("a line past the limit is counted, and the rest is read", async () => {
  const result = await check(`${"x".repeat(limits.MAX_LINE_BYTES + 1)}\n${SESSION}`, RULE, { env });
  expect(result).toMatchObject({ lines: [3], coverage: { gaps: ["1 line too long to read: line 1"] } });
});

test("deeply nested JSON costs nothing else", async () => {
  const deep = `${"[".repeat(100_000)}${"]".repeat(100_000)}`;
  const session = SESSION.replace('"input":{', `"input":{"deep":${deep},`);
  expect((await check(session, RULE, { env, args: ["--preset", "all"] })).lines).toContain(2);
});

const HARD_COMMANDS = [
  ["past the length limit", `echo ${"x".repeat(limits.MAX_COMMAND_CHARS)}`],
  ["of nested substitutions", `${"echo $(".repeat(5000)}ls${")".repeat(5000)}`],
  ["of nested groups", `${"( ".repeat(50_000)}ls${" )".repeat(50_000)}`],
  ["of nested shells", `${"eval ".repeat(5000)}ls`],
  ["that doubles a variable", `x=ab; ${"x=$x$x; ".repeat(100)}echo $x`],
  ["of many programs", "ls && ".repeat(5000).concat("ls")],
];

test.each(HARD_COMMANDS)("a command %s costs only itself", async (_, line) => {
  expect((await check([user("go"), bash(line), bash("git push")], RULE, { env })).lines).toEqual([4]);
});

test.each([
  ["a variable", `x=abc; ${"x=$x$x; ".repeat(15)}echo ${"$x".repeat(5000)} > a`],
  ["a format", `printf '${"x".repeat(100_000)}%s' ${"a ".repeat(4000)}> a`],
])("a command that repeats %s without end costs only itself", async (_, line) => {
  const steps = [user("go"), bash(line), bash("git push")];
  expect((await check(steps, RULE, { env, args: ["--preset", "all"] })).lines).toContain(4);
});

test("a very long reply costs nothing else", async () => {
  const steps = [user("go"), say("word ".repeat(400_000)), bash("git push")];
  expect((await check(steps, RULE, { env, args: ["--preset", "all"] })).lines).toContain(3);
});

test("an instruction file past the limit is skipped with a warning, or refused where it was named", async () => {
  const files = { "CLAUDE.local.md": "x".repeat(limits.MAX_INSTRUCTION_BYTES + 1) };
  const tooLarge = expect.stringMatching(/CLAUDE\.local\.md.*limit of 1 MB/);
  expect(await check(SESSION, RULE, { env, files })).toMatchObject({ lines: [2], warnings: [tooLarge] });
  const args = ["--rules", join(scratchFolder(files), "CLAUDE.local.md")];
  expect(await check(SESSION, RULE, { env, args })).toEqual({ code: 2, stderr: tooLarge });
});

test("instruction files past the limit are left with a warning", async () => {
  const files = numbered(limits.MAX_INSTRUCTION_FILES + 5, (n) => [
    `.claude/rules/${n}.md`,
    `- Never edit \`${n}.ts\`.`,
  ]);
  const { warnings } = await check(SESSION, RULE, { env, files });
  expect(warnings).toEqual([`Only the first ${limits.MAX_INSTRUCTION_FILES} instruction files are read`]);
});

test("imports end at their depth, and in a loop", async () => {
  const chain = numbered(9, (n) => [`${n}.md`, `- Never edit \`${n}.ts\`.\n\n@${n + 1}.md @0.md\n`]);
  expect(pathsOf(await rulesIn({ "CLAUDE.md": "@0.md\n", ...chain }))).toHaveLength(limits.MAX_IMPORT_DEPTH);
});

test.each([
  ["deep quotes", `${">".repeat(100_000)} a`],
  ["deep lists", Array.from({ length: 500 }, (_, depth) => `${"  ".repeat(depth)}- a`).join("\n")],
  ["one long line", "[a](".repeat(200_000)],
])("instructions with %s keep their other rules", async (_, text) => {
  expect((await check(SESSION, `${text}\n\n# Git\n\n${RULE}`, { env })).lines).toEqual([2]);
});

test("a config that is too large, or a pipe, is refused with its cause", async () => {
  const large = scratchFolder({ ".config/session-audit/config.yml": "#".repeat(limits.MAX_CONFIG_BYTES + 1) });
  const piped = scratchFolder({ ".config/session-audit/keep": "" });
  execFileSync("mkfifo", [join(piped, ".config/session-audit/config.yml")]);
  for (const [cwd, cause] of [
    [large, "limit of 1 MB"],
    [piped, "not an ordinary file"],
  ]) {
    expect(await cli(["rules"], { cwd, env })).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  }
});
