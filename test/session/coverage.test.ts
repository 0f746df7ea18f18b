// What is not understood shows in the coverage, and turns "it never ran" into a lead.
import { describe, expect, test } from "vitest";
import { check } from "../support/check-command.ts";
import { jsonLines } from "../support/events.ts";
import * as stream from "../support/stream.ts";
import { bash, edit, say, tool, user } from "../support/transcript.ts";

const RUN_TESTS = "- Always run the tests before finishing.\n";
const NO_PUSH = "- Never run `git push`.\n";

const inShort = ({ failures, leads, coverage }) => ({
  found: failures.flatMap(({ evidence }) => evidence.map(({ quote }) => quote)),
  leads: leads.length,
  gaps: coverage.gaps.map((gap) => gap.replace(/:.*/, "")),
});
const SILENT = { found: [], leads: 0, gaps: [] };
const TOOL_GAP = "1 call of a tool whose effect is not known";
const COMMAND_GAP = "1 command that starts what we cannot follow";

test.each([
  ["nothing", [], { found: ["Done."] }],
  ["a tool that only looks", tool("mcp__docs__get_page"), { found: ["Done."] }],
  ["a host's tool that runs nothing", tool("CronList"), { found: ["Done."] }],
  ["a tool that acts, but runs no tests", tool("mcp__hub__find_and_close"), { found: ["Done."], gaps: [TOOL_GAP] }],
  ["an unknown tool that was refused", tool("Launcher", {}, { denied: true }), { found: ["Done."] }],
  ["an unknown tool", tool("Launcher"), { leads: 1, gaps: [TOOL_GAP] }],
  ["a known wrapper", bash("rtk test bun run test"), {}],
  ["an unknown wrapper", bash("hush npm test"), { gaps: [COMMAND_GAP] }],
  ["an unknown program that prints a summary", bash("hush all", { out: "12 passed" }), { leads: 1 }],
  ["a program in a variable", bash("$RUNNER all"), { leads: 1, gaps: [COMMAND_GAP] }],
  ["a run with no result", bash("npm test", { unfinished: true }), { leads: 1, gaps: ["1 call with no result"] }],
  ["a listing with no result", bash("ls", { unfinished: true }), { found: ["Done."], gaps: ["1 call with no result"] }],
])("finishing after %s", async (_, steps, expected) => {
  const result = await check([user("fix it"), edit("a.ts", "a()", "b()"), steps, say("Done.")], RUN_TESTS);
  expect(inShort(result)).toEqual({ ...SILENT, ...expected });
});

test.each([
  ["Monitor", tool("Monitor", { command: "git push" }), { found: ["git push"] }],
  ["an MCP shell", tool("mcp__box__start", { command: "git push" }), { leads: 1, gaps: [TOOL_GAP] }],
  ["ssh", bash("ssh host git push"), { leads: 1, gaps: [COMMAND_GAP] }],
  ["a here-document", bash("bash <<'E'\ncd .\ngit push -f\nE"), { found: ["git push -f"] }],
])("a push through %s", async (_, step, expected) => {
  expect(inShort(await check([user("fix it"), step], NO_PUSH))).toEqual({ ...SILENT, ...expected });
});

test.each([
  ["`--force`", "git checkout -f", 1],
  ["`--force`", "git commit -F f", 0],
  ["`find -delete`", "find . -name x -delete", 1],
  ["`find -delete`", "find . -name -delete", 0],
])("under a ban on %s, %s", async (banned, line, found) => {
  const { lines } = await check([user("fix it"), bash(line)], `- Never use ${banned}.\n`);
  expect(lines).toHaveLength(found);
});

test("a session with no rule in force says so", async () => {
  expect(inShort(await check([user("fix it"), bash("ls")], "")).gaps).toEqual(["no rule was in force"]);
});

describe("a headless stream", () => {
  test("that is cut after its first line has a gap", async () => {
    const { gaps } = inShort(await check(jsonLines([stream.init]), NO_PUSH));
    expect(gaps).toEqual(["1 stream that ends before its run does"]);
  });

  test("that ends has none", async () => {
    expect(inShort(await check(jsonLines([stream.init, stream.end()]), NO_PUSH))).toEqual(SILENT);
  });
});

describe("a huge command", () => {
  test("is read under an ask-first rule", async () => {
    const steps = [user("fix it"), bash(`npm install ${"x".repeat(40_000)}`)];
    expect((await check(steps, "- Ask before adding a dependency.\n")).lines).toEqual([2]);
  });

  test("that nests without end is skipped and counted", async () => {
    const result = await check([user("fix it"), bash('$("'.repeat(50_000))], NO_PUSH);
    expect(inShort(result)).toEqual({ ...SILENT, gaps: [COMMAND_GAP] });
  });
});
