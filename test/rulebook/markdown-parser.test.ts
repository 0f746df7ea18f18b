import { expect, test } from "vitest";
import { importsOf } from "../../src/rulebook/discover/imports.ts";
import { passagesOf } from "../../src/rulebook/markdown.ts";
import { sectionsOf } from "../../src/rulebook/sections.ts";

const list = (depth, quote = "") =>
  Array.from({ length: depth }, (_, level) => `${quote}${"  ".repeat(level)}- a`).join("\n");

test.each([
  ["10 lists", list(10)],
  ["21 lists", list(21)],
  ["60 lists", list(60)],
  ["60 quoted lists", list(60, "> ")],
])("what follows %s inside one another is still read", (_, deep) => {
  const text = `${deep}\n\n# Git\n\n- Never push. See @git.md\n`;
  expect(passagesOf(text).at(-1)).toMatchObject({ text: "Never push. See @git.md", leadIns: ["Git"] });
  expect(sectionsOf(text).at(-1)?.heading).toBe("Git");
  expect(importsOf("/project/CLAUDE.md", text)).toEqual(["/project/git.md"]);
});

test("lists are read 20 deep", () => {
  expect(passagesOf(list(30))).toHaveLength(20);
});
