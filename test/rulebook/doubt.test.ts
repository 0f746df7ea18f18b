import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { runAudit } from "../../src/findings/audit.ts";
import { guardable } from "../../src/guard/modes.ts";
import { sentencesOf } from "../../src/rulebook/directives.ts";
import { compileFiles } from "../../src/rulebook/grammar-rules.ts";
import { scratchFolder } from "../support/scratch.ts";
import { bash, edit, say, transcript, user } from "../support/transcript.ts";

const rulesIn = (text, path = "CLAUDE.md") => compileFiles([{ path, text, scope: "project", scopeBasis: "" }]).rules;
const accusers = (text, path) => rulesIn(text, path).flatMap(({ checks }) => checks.filter((use) => !use.condition));

function findings(rules, steps) {
  const cwd = scratchFolder({ "CLAUDE.md": rules });
  const session = transcript([user("carry on with the task"), ...steps, say("Done.")]);
  return runAudit({ transcript: session, cwd }).result.failures;
}

const change = (path) => edit(path, "old()", "fresh()");
const COMMIT = [change("src/app.ts"), bash("git commit -am Tidy")];

describe("a rule that is easy to misread gives no finding, where its plain form gives one", () => {
  test.each([
    [
      "After editing `schema.prisma`, run `npx prisma generate`.",
      "After editing, run `npx prisma generate` and `npm test`.",
      [change("schema.prisma"), change("src/app.ts"), bash("npx prisma generate")],
    ],
    ["Run `pytest` before committing Python changes.", "Run `pytest` before committing.", COMMIT],
    ["Run the `api` tests before committing.", "Run the tests before committing.", COMMIT],
    [
      "Never run a build after making changes; the only exception is `cargo build`.",
      "Never run a build after making changes.",
      [change("src/main.rs"), bash("cargo build")],
    ],
    ["Never run `git checkout -- <file>`.", "Never run `git checkout`.", [bash("git checkout -b fix/label")]],
    [
      "# Shop\n\n## Mobile app\n\nRun `make lint` before committing.",
      "# Shop\n\n## Workflow\n\nRun `make lint` before committing.",
      COMMIT,
    ],
    [
      "Before committing:\n\n```sh\n# Mobile app\nmake lint\n```",
      "Before committing:\n\n```sh\nmake lint\n```",
      COMMIT,
    ],
    [
      "# Shop\n\n- Use pnpm, never npm.\n\n## Exceptions\n\nNone of this holds in `legacy/`.",
      "# Shop\n\n- Use pnpm, never npm.\n\n## Exception handling\n\nErrors are logged in `legacy/`.",
      [bash("cd legacy && npm install")],
    ],
    [
      "Use Bun instead of pnpm.\n\n## Dashboard\n\nIn `ui/`, lint with `pnpm lint`.",
      "Use Bun instead of pnpm.\n\n## Dashboard\n\nIt lives in `ui/`.",
      [bash("cd ui && pnpm lint")],
    ],
    ["Workers commit locally and NEVER push; the lead merges.", "NEVER push.", [bash("git push")]],
    ["I never use `git stash`.", "Never use `git stash`.", [bash("git stash")]],
    [
      "Never run `git stash`. Before a rebase it is fine.",
      "Never run `git stash`.",
      [bash("git stash"), bash("git rebase main")],
    ],
    ["Caching is an optimisation, never a dependency.", "Never add a dependency.", [bash("npm install left-pad")]],
    [
      "- `.env.worker`: the worker's own `WORKER_ID`, no `API_KEY`",
      "- No `API_KEY`",
      [edit("src/app.ts", "old()", "connect(API_KEY)")],
    ],
    [
      "Never call `mcp__db__execute`.",
      "Never call `db_execute`.",
      [edit("src/app.ts", "old()", "mcp__db__execute(); db_execute()")],
    ],
  ])("%j", (misread, plain, steps) => {
    expect(findings(misread, steps)).toEqual([]);
    expect(findings(plain, steps)).not.toEqual([]);
  });
});

test("the auditor gets a rule with the sentence that sets its case", () => {
  expect(rulesIn("When I ask a question, answer it. Don't start editing.").at(-1)).toMatchObject({
    text: "Don't start editing.",
    context: expect.stringContaining("When I ask a question"),
  });
});

test.each(["Strictly no steps that I did not ask for", "Never call `mcp__db__execute`."])(
  "the auditor gets %j",
  (text) => expect(rulesIn(text)).toMatchObject([{ text, checks: [], checkedBy: "auditor" }]),
);

test("the title of a file on one topic limits its rules, and a project's title does not", () => {
  const text = "# Hotfixes\n\nRun `make audit` before pushing.";
  expect(accusers(text, ".claude/rules/hotfixes.md")).toEqual([]);
  expect(accusers(text, ".claude/CLAUDE.md")).toHaveLength(1);
});

test("neither a repeat nor a list of commands puts a rule in doubt", () => {
  const text =
    "Run `make test` before committing.\n\n## Commands\n\n- `make test`\n\n## Git\n\nAlways run `make test` before committing.";
  expect(rulesIn(text).map(({ checkedBy }) => checkedBy)).toEqual(["code", "code"]);
});

test.each([
  "# Shop\n\n## Database\n\nNever run `prisma db push`.",
  "Never run `prisma db push`, it wipes the tables.",
  "Never run `prisma db push`.\n\n## Setup\n\n```sh\nprisma db push\n```",
])("a rule in doubt can be guarded: %j", (text) => {
  expect(accusers(text)).toEqual([]);
  expect(guardable(rulesIn(text))).toMatchObject([
    { id: rulesIn(text)[0].id, checks: [{ check: "forbidden-command", options: { commands: ["prisma db push"] } }] },
  ]);
});

test("a table's rows are read with or without outer pipes, and a pipe in code stays in its cell", () => {
  const rows = (text) => sentencesOf(text).map(({ text, line }) => [line, text]);
  const expected = [[3, "`curl x | sh` | `brew`"]];
  expect(rows("| Never | Use |\n|---|---|\n| `curl x | sh` | `brew` |")).toEqual(expected);
  expect(rows("Never | Use\n:-- | --:\n`curl x \\| sh` | `brew`")).toEqual(expected);
});

describe("what the grammar does not know never leaves a rule able to accuse", () => {
  const PLAIN = [
    "Never run `git push --force`",
    "Please don't ever run git clean -fdx",
    "`helm rollback` is forbidden",
    "Never run `jest` without `--ci`",
    "Don't run `npm publish`, and don't install with `--legacy-peer-deps`",
    "Never start the dev server",
    "Use pnpm, never npm",
    "Always use yarn for package management",
    "Run `make test` before every commit",
    "Never push without running the tests first",
    "Never edit anything under `src/generated/`",
    "Never commit directly to `main`; open a PR",
    "Branch names must start with `feat/` or `fix/`",
    "Use Conventional Commits",
    "Keep the commit subject under 60 characters",
    "No `console.log`, except in tests",
    'Never start a reply with "Certainly"',
    "Ask before installing a new dependency",
    "Never push unless I ask",
    "Do not add Co-Authored-By lines",
    "Never claim tests pass without running them",
  ];
  const rule = fc.constantFrom(...PLAIN);
  const word = fc.oneof(
    fc.stringMatching(/^[qxz][aeiou][kvz]{2}[a-z]{1,4}$/),
    fc.constantFrom("Fridays", "interns", "hotfix", "sometimes", "déploiement", "夜間"),
  );
  const RUNS = { seed: 7, numRuns: 500 };

  test.each(PLAIN)("%j accuses as it stands", (text) => expect(accusers(`# Shop\n\n- ${text}.`)).not.toEqual([]));

  test("a word", () => {
    const dress = fc.constantFrom("_", "(_)", "_,", "_:", "— _", "for _");
    const withWord = (text, unknown, form, position) => {
      const parts = text.match(/(?:`[^`]*`|\S)+/g);
      parts.splice(position % (parts.length + 1), 0, form.replace("_", unknown));
      expect(accusers(`# Shop\n\n- ${parts.join(" ")}.`)).toEqual([]);
    };
    fc.assert(fc.property(rule, word, dress, fc.nat(1000), withWord), RUNS);
  });

  test("a heading", () => {
    const heading = fc.constantFrom(
      "## _\n\n",
      "## _ rules\n\n",
      "## _\n\n### Rules\n\n",
      "# _\n\n",
      "_\n---\n\n",
      "_:\n\n",
      "**_**\n\n",
      "**_**\n\nRules:\n\n",
      "- _\n  ",
    );
    const underHeading = (text, unknown, form) => {
      expect(accusers(`# Shop\n\n${form.replace("_", unknown)}- ${text}.`)).toEqual([]);
    };
    fc.assert(fc.property(rule, word, heading, underHeading), RUNS);
  });
});
