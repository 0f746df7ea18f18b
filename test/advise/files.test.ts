// Advice that needs no session: a model's notes, names that are gone, and the patches for both.
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { commitOn, pathOf } from "../report/support.ts";
import { cli } from "../support/run.ts";
import { git, scratchFolder } from "../support/scratch.ts";
import { edit } from "../support/transcript.ts";
import { adviceIn, corrected, history, notes, project, takeAll } from "./support.ts";

vi.setConfig({ testTimeout: 30_000 });

const textOf = (cwd, path = "CLAUDE.md") => readFileSync(join(cwd, path), "utf8");
const vague = (quote, rewrite, line = 1) => notes({ kind: "vague", file: "CLAUDE.md", line, quote, why: "", rewrite });
const scripts = (named) => JSON.stringify({ scripts: named });

describe("a model's rewrite", () => {
  it.each([
    ["an item", "- Be quick.\n", "Reply in a minute.", "- Reply in a minute.\n"],
    ["one sentence of two", "Use tabs. Be quick.\n", "Reply in a minute.", "Use tabs. Reply in a minute.\n"],
    ["both sentences", "Use tabs. Be quick.\n", "Use tabs, and reply at once.", "Use tabs, and reply at once.\n"],
    ["a lead-in", "Be quick:\n\n- a\n", "Within a minute:", "Within a minute:\n\n- a\n"],
    ["a wrapped line", "- a\n  So. Be quick. And\n  b\n", "So. Reply now. And", "- a\n  So. Reply now. And\n  b\n"],
    ["CRLF", "- Be quick.\r\n- b\r\n", "Reply now.", "- Reply now.\r\n- b\r\n"],
    ["a last line with no end", "- a\n- Be quick.", "Reply now.", "- a\n- Reply now.\n"],
    ["a byte order mark", "\ufeff- Be quick.\n- b\n", "Reply now.", "- Reply now.\n- b\n"],
  ])("replaces %s", async (_, text, rewrite, mended) => {
    const cwd = project({ "CLAUDE.md": text, ...vague("Be quick", rewrite) });
    await takeAll(cwd);
    expect(textOf(cwd)).toBe(mended);
    expect((await adviceIn(cwd)).advice).toEqual([]);
  });

  it.each([
    ["a wrapped sentence", "Be quick when\nyou reply.\n"],
    ["a table's row", "| a | Be quick |\n| - | - |\n"],
    ["a file in UTF-16", Buffer.from("\ufeff- Be quick.\n", "utf16le")],
  ])("has no patch for %s", async (_, text) => {
    const { advice } = await adviceIn(project({ "CLAUDE.md": text, ...vague("Be quick", "Reply now.") }));
    expect(advice).toMatchObject([{ kind: "vague", patch: undefined }]);
  });

  it("has no patch where it was cut short, and gives no line number that has moved", async () => {
    const note = { kind: "vague", file: "CLAUDE.md", line: 1, quote: "Be quick", rewrite: "Reply in …" };
    const cwd = project({ "CLAUDE.md": "\n- Be quick.\n", ...notes({ ...note, why: "Line 1 sets no time." }) });
    expect((await adviceIn(cwd)).advice).toMatchObject([
      { line: 2, text: "A rule is too vague to judge. One line sets no time.", patch: undefined },
    ]);
  });

  it("is left out where its words have moved and stand twice", async () => {
    const cwd = project({ "CLAUDE.md": "- Be quick here.\n- a\n- Be quick there.\n", ...vague("Be quick", "Now.", 2) });
    expect((await adviceIn(cwd)).advice).toEqual([]);
  });

  it("changes a linked file once", async () => {
    const cwd = project({ "AGENTS.md": "- Be quick.\n", ...vague("Be quick", "Reply now.") });
    symlinkSync("AGENTS.md", join(cwd, "CLAUDE.md"));
    await takeAll(cwd);
    expect(textOf(cwd, "AGENTS.md")).toBe("- Reply now.\n");
  });
});

describe("a name that is gone", () => {
  const FILES = { "docs/old.md": "Notes\n", "package.json": scripts({ check: "tsc", e2e: "playwright test" }) };

  function changed(text, later = {}) {
    const cwd = project({ "CLAUDE.md": text, ...FILES });
    git(cwd, "rm", "docs/old.md");
    commitOn(cwd, "2025-12-02", { "package.json": scripts({ types: "tsc" }), ...later });
    return cwd;
  }

  it.each([
    ["a renamed script", "Run `npm run check` often.\n", "Run `npm run types` often.\n"],
    ["a command in a block", "```sh\nnpm run e2e # slow\nnpm ci\n```\n", "```sh\nnpm ci\n```\n"],
    ["a deleted file", "- `docs/old.md`: notes\n- b\n", "- b\n"],
  ])("is mended: %s", async (_, text, mended) => {
    const cwd = changed(text);
    await takeAll(cwd);
    expect(textOf(cwd)).toBe(mended);
  });

  it.each([
    ["it never existed", "Write plans to `docs/plan.md`, then `npm run deploy`.\n", {}],
    ["the line came after it went", "a\n", { "CLAUDE.md": "Do not bring `docs/old.md` back.\n" }],
    ["it is now generated", "See `docs/old.md`.\n", { ".gitignore": "docs/old.md\n" }],
    ["another package has it", "Run `npm run e2e`.\n", { "web/package.json": scripts({ e2e: "x" }) }],
  ])("is not called so where %s", async (_, text, later) => {
    expect((await adviceIn(changed(text, later))).advice).toEqual([]);
  });
});

it("puts two new rules under one heading, in a file that it creates", async () => {
  const cwd = project({ "a.ts": "" });
  history(cwd, 2, () => []);
  for (const day of [0, 1])
    for (const words of ["Sort the imports", "Write British English"]) await corrected(cwd, day, words, words);
  await takeAll(cwd);
  expect(textOf(cwd)).toBe("## Corrections\n\n- Sort the imports.\n- Write British English.\n");
});

it("shows the auditor the lessons of the project's other sessions, and no others", async () => {
  const cwd = project({ "a.ts": "" });
  history(cwd, 2, () => [edit("a.ts")]);
  await corrected(cwd, 0, "sort them", "Sort the imports");
  await corrected(cwd, 1, "colour!", "Write British English");
  await corrected(scratchFolder(), 2, "no tabs", "Indent with spaces");
  const { stdout } = await cli(["brief", pathOf("s1")], { cwd });
  expect(stdout).toMatch(/bind nobody.*\n- Sort the imports\n/);
  expect(stdout).not.toMatch(/British|Indent with/);
});

it("says what it has too little evidence for, and names an unknown id", async () => {
  const cwd = scratchFolder({ "CLAUDE.md": "- Keep answers short.\n" });
  expect((await cli(["advise"], { cwd })).stdout).toMatch(
    /nothing to change, from 0 sessions\s+Too little evidence[\s\S]*compile[\s\S]*no git history[\s\S]*auditor/,
  );
  expect(await cli(["advise", "--patch", "nope"], { cwd })).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining("No advice has the id nope"),
  });
});
