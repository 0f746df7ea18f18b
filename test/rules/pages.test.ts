import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ruleReference } from "../../scripts/build/rule-reference.ts";
import { loadRulebook } from "../../src/rulebook/load.ts";
import { BUILTINS } from "../../src/rules/builtins.ts";
import { optionsSchema } from "../../src/rules/kind-options.ts";
import { KINDS } from "../../src/rules/kinds.ts";
import { expectAsMarked } from "../support/rule-examples.ts";
import { scratchFolder } from "../support/scratch.ts";

const ROOT = join(import.meta.dirname, "../..");
const PAGES = join(ROOT, "docs/rules");
const CHECKS = [
  ...BUILTINS.map(({ id }) => ({ id, folder: "builtin" })),
  ...KINDS.map(({ id }) => ({ id, folder: "kinds" })),
];

const page = (id) => readFileSync(join(PAGES, `${id}.md`), "utf8");
const blocks = (id, language) =>
  [...page(id).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)\n\`\`\`$`, "gms"))].map(([, text]) => text);
const stepsOf = (block) => block.split(/\n(?=\S)/).map((step) => step.replace(/\n {2}/g, "\n"));
const checksIn = (files) =>
  loadRulebook({ cwd: scratchFolder(files) }).rules.flatMap(({ checks }) => checks.map(({ check }) => check));

test("the rule reference is current", async () => {
  await expect(ruleReference()).toMatchFileSnapshot(join(PAGES, "README.md"));
});

test("each check has a page, and each page a check", () => {
  const names = ["README", "notation", ...CHECKS.map(({ id }) => id)];
  expect(readdirSync(PAGES).sort()).toEqual(names.map((name) => `${name}.md`).sort());
});

describe.each(CHECKS)("$id", ({ id, folder }) => {
  test("names its source file and its test", () => {
    const files = [`src/rules/${folder}/${id}.ts`, `test/rules/${folder}/${id}.test.ts`];
    expect(files.filter((file) => !existsSync(join(ROOT, file)))).toEqual([]);
  });

  test("gives what its page's examples mark", () => {
    const examples = blocks(id, "session");
    expect(examples).not.toEqual([]);
    for (const example of examples) expectAsMarked(id, stepsOf(example));
  });
});

describe.each(KINDS)("the page of $id", ({ id }) => {
  const options = optionsSchema(id);
  test("describes every option", () => {
    const described = [...page(id).matchAll(/^\| `(\w+)` \|/gm)].map(([, name]) => name);
    expect(described.sort()).toEqual(Object.keys(options.shape).sort());
  });

  test("shows config that loads", () => {
    expect(checksIn({ ".config/session-audit/config.yml": blocks(id, "yaml")[0] })).toEqual([id]);
  });

  // Only a model writes a pattern from a sentence.
  test.skipIf(id === "pattern")("shows wordings that compile to it", () => {
    for (const wording of blocks(id, "markdown")[0].split("\n"))
      expect(checksIn({ "CLAUDE.md": wording }), wording).toContain(id);
  });
});
