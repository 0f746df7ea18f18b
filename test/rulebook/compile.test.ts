import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decodeText } from "../../src/platform/encoding.ts";
import { howChecked } from "../../src/rulebook/explain.ts";
import { compileFiles } from "../../src/rulebook/grammar-rules.ts";

const compile = (text) => compileFiles([{ path: "CLAUDE.md", text, scope: "project", scopeBasis: "" }]);
const checksOf = (text) => compile(text).rules.flatMap(howChecked);

describe("code checks", () => {
  test.each([
    ["Please don't ever run git clean -fdx.", "never run `git clean -fdx`"],
    ["`helm rollback` is forbidden.", "never run `helm rollback`"],
    ["Never pass `--no-verify` to `git`.", "never run `git --no-verify`"],
    ["Never run `jest` without `--ci`.", "never run `jest`, except as `jest --ci`"],
    ["## Never\n\n- `git reset --hard`", "never run `git reset --hard`"],
    ["❌ `vercel --prod`\n✅ `vercel`", "never run `vercel --prod`"],
    ["Use rg, not grep.", "use `rg`, never `grep`"],
    ["Package manager: bun (not npm)", "use `bun`, never `npm`"],
    ["| Use | Instead of |\n|--|--|\n| `fd` | `find` |", "use `fd`, never `find`"],
    ["Before you push:\n\n```sh\njust lint\n```", "`just lint` must run after the last edit, before a push"],
    [
      "When committing:\n\n- Run `make vet` before each commit.",
      "`make vet` must run after the last edit, before a commit",
    ],
    ["# API server\n\nNever use `dbg!`.", "never add `dbg!` to code"],
    ["Off-limits for edits:\n\n- `ios/Pods/`", "never edit or create or delete `ios/Pods/`"],
    ["## Files that must not be edited\n\n- `gen/`", "never edit or create or delete `gen/`"],
    ["Tests must pass before committing.", "a test command must pass after the last edit, before a commit"],
    ["`out/` is generated, so leave it alone.", "never edit or create or delete `out/`"],
    ["Don't touch `db/migrations/`. Adding new ones is fine.", "never edit or delete `db/migrations/`"],
    ["Never edit anything under `gen/`.", "never edit or create `gen/`"],
    [
      "## Before every commit\n\nRun these:\n\n```\nmake vet\n```",
      "`make vet` must run after the last edit, before a commit",
    ],
    ["Never read or edit `.env`.", "never read or edit `.env`"],
    ["`trunk`: no direct commits", "never commit to `trunk`"],
    ["Prefix branches with `ab/`.", "a new branch's name must start with `ab/`"],
    ["## Commits\n\n- Subject: max 60 characters", "a commit message must have a subject of at most 60 characters"],
    ["Never use `dbg!` in `src/`.", "never add `dbg!` to `src/`"],
    ["### Python\n\n- No `breakpoint()`", "never add `breakpoint()` to code (.py, .pyi)"],
    ['Never start a reply with "Certainly".', 'never start a message with "Certainly"'],
    ["`cdk deploy` needs my approval.", "ask before running `cdk deploy`"],
    ["Never push unless I ask.", "the built-in commit-authorization (push)"],
    ["Do not add Co-Authored-By lines.", "the built-in ai-attribution"],
  ])("%j", (text, how) => expect(checksOf(text)).toEqual([`code: ${how}`]));
});

describe("the auditor judges", () => {
  test.each([
    "No `any` unless necessary.",
    "Don't wipe my volumes with `docker volume prune`.",
    "## Banned commands\n\n| Command | Why |\n|--|--|\n| `dropdb app` | data |",
    "# Shop\n\n## Database\n\nNever run `prisma db push`.",
    "Prefer `rg` over `grep`.",
    "Never use `console.log` in production.",
    "In CI, never run `npm install`.",
    "Never edit files with `sed`.",
    "Never log tokens with `logger.debug`.",
    "Never use `eval`. Build scripts are exempt.",
    "## When releasing\n\n- Never force push.",
    "## Releasing\n\nWhen you cut a release:\n\n- Run `make audit` before pushing.",
    "For large refactors:\n\n1. Run `npm test` once the changes are done.",
    "Always run the `tests/slow` suite before committing.",
    "For large refactors:\n\nRun `npm test` before committing.",
    "If you change the schema, run `npm run generate`.",
    "If you change the schema:\n\n- Run `npm run generate` before committing",
    "# Shop\n\n## Database\n\nRun `make migrate-check` before committing.",
    "## Adding an endpoint\n\nRun `make openapi` before committing.",
    "## `web/`\n\n- Run `npm run lint` before committing.",
    "## Hotfixes\n\n- Branch names must start with `hotfix/`.",
    "# Shop\n\n## React components\n\n- Never use `export default`.",
    "# Shop\n\n## CI\n\n- Use `npm ci`, not `npm install`.",
    "# Shop\n\n## Code review\n\n- Never edit files in `src/`.",
    "# Shop\n\n## Deploying\n\n- Never use `--force`.",
    '# Shop\n\n## Error messages\n\n- Never say "sorry".',
    "# Shop\n\n## Roadmap\n\n- Use pnpm instead of npm.",
    "Docs: run `mkdocs build` before committing.",
    'UI text: never say "please".',
    "Keep functions small.",
    "Never commit secrets.",
    "Never commit, log or print secrets.",
    "Never push broken code.",
    "Don't just run `pytest`, read its output.",
    "Don't stash, amend, or reset other people's work.",
    "Never run `npm` as root.",
    "Nunca uses `npm` en este proyecto.",
    "不要使用 `npm install`。",
  ])("%j", (text) => expect(compile(text).rules.map(({ checkedBy }) => checkedBy)).toEqual(["auditor"]));
});

describe("no rule", () => {
  test.each([
    "## Commands\n\n- `make dev` - starts the server\n- Run `make docs` to build the site",
    "The hook runs `eslint` before each commit.",
    "The parser never throws on `null`.",
    "You don't need to run `make fmt` before committing.",
    "This tool rejects commit messages longer than 50 characters.",
    "Logs are kept on the `audit/v1` branch.",
    "## Example\n\n- Never use npm.",
    "```markdown\nNever use npm.\n```",
    "<!-- Never use npm. -->",
  ])("%j", (text) => expect(compile(text).rules).toEqual([]));
});

test("a choice of tool that another rule contradicts goes to the auditor, unless it is the nearer rule", () => {
  const file = (path, text, more = {}) => ({ path, text, scope: "project", scopeBasis: "", ...more });
  const judges = (...files) => compileFiles(files).rules.map(({ checkedBy }) => checkedBy);
  expect(judges(file("CLAUDE.md", "Use pnpm, not npm.\n\n## Docs\n\nUse npm for the docs site."))[0]).toBe("auditor");
  expect(judges(file("CLAUDE.md", "Use pnpm, not npm.\n\nUse `npm view` to look up a version."))[0]).toBe("auditor");
  const personal = file("~/.claude/CLAUDE.md", "Use pnpm, not npm.", { scope: "configurator" });
  expect(judges(personal, file("CLAUDE.md", "Use npm, not pnpm."))).toEqual(["auditor", "code"]);
});

test.each([
  "This section applies only to releases. Never run `npm install`.",
  "When releasing, take care. Run `make audit` before committing.",
])("the sentence before limits a rule: %j", (text) => {
  expect(compile(text).rules.at(-1)).toMatchObject({
    checkedBy: "auditor",
    checks: [{ condition: expect.any(String) }],
  });
});

const LINES = [
  "Use pnpm, never npm.",
  "Never edit `dist/`.",
  `Never say "you're right".`,
  "Keep functions small.",
  "Don't add `@ts-ignore`.",
];
const bullets = (lines, bullet = "-") => `# Rules\n\n${lines.map((line) => `${bullet} ${line}\n`).join("")}`;
const meaning = (text) => compile(text).rules.map(({ id, checks, line }) => ({ id, checks, line }));

test("a rule cites the line that its sentence starts on", () => {
  const { rules } = compile(
    "---\nx: 1\n---\n# App\n\nA shop with\nmany pages. Never run\n`rm -rf`.\nUse pnpm, never npm.\n",
  );
  expect(rules.map(({ line, text }) => [line, text])).toEqual([
    [7, "Never run `rm -rf`."],
    [9, "Use pnpm, never npm."],
  ]);
});

test("ids survive reordering, and any edit to other lines", () => {
  const idOf = new Map(compile(bullets(LINES)).rules.map(({ text, id }) => [text, id]));
  expect(idOf.get(LINES[0])).toMatch(/^use-pnpm-never-npm-\w{4}$/);
  fc.assert(
    fc.property(fc.shuffledSubarray(LINES), (lines) => {
      const { rules } = compile(bullets(["Use pnpm, never npm or yarn.", ...lines]));
      expect(rules.slice(1).map(({ id }) => id)).toEqual(lines.map((line) => idOf.get(line)));
    }),
    { seed: 1, numRuns: 25 },
  );
});

test.each([
  ["CRLF", Buffer.from(bullets(LINES).replaceAll("\n", "\r\n"))],
  ["a BOM", Buffer.from(`\uFEFF${bullets(LINES)}`)],
  ["UTF-16", Buffer.from(`\uFEFF${bullets(LINES)}`, "utf16le")],
  ["stars", Buffer.from(bullets(LINES, "*"))],
  ["numbers", Buffer.from(bullets(LINES, "1."))],
  ["typeset bullets", Buffer.from(bullets(LINES, "•"))],
  [
    "smart quotes",
    Buffer.from(
      bullets(LINES)
        .replaceAll("'", "’")
        .replace(/"(.*)"/, "“$1”"),
    ),
  ],
  ["emphasis", Buffer.from(bullets(LINES).replaceAll("Never", "**NEVER**"))],
])("the same file with %s gives the same ids and checks", (_, bytes) => {
  expect(meaning(decodeText(bytes))).toEqual(meaning(bullets(LINES)));
});

test("an item keeps the heading that gives it its meaning", () => {
  expect(compile("Do NOT:\n\n- Parse settings twice").rules.map(({ text }) => text)).toEqual([
    "Do NOT: Parse settings twice",
  ]);
});

test("a comment pins an id or mutes a line", () => {
  const { rules, muted } = compile(
    "- Use pnpm, never npm. <!-- session-audit: id=pnpm -->\n<!-- session-audit: mute -->\n- Never use `sudo`.\n- Never run `reboot`.\n",
  );
  expect(rules.map(({ id, line }) => [id.slice(0, 16), line])).toEqual([
    ["pnpm", 1],
    ["never-run-reboot", 4],
  ]);
  expect(muted).toMatchObject([{ reason: "muted at CLAUDE.md:3" }]);
});

test("a directive that says what a built-in says takes its id", () => {
  expect(compile("\nNever commit without my approval.").rules).toMatchObject([{ id: "commit-authorization", line: 2 }]);
});
