import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readText } from "../../src/platform/files.ts";
import { isSafeName } from "../../src/platform/folders.ts";
import { parseRepository } from "../../src/platform/git.ts";
import { keepOutOfGit } from "../../src/platform/git-exclude.ts";
import { nearest } from "../../src/platform/nearest.ts";
import { pathWithin, resolvePortable } from "../../src/platform/portable-path.ts";
import { findProject } from "../../src/platform/project.ts";
import { clip, clipMiddle, printable } from "../../src/platform/text.ts";
import { git, scratchFolder, scratchRepository, writeFiles } from "../support/scratch.ts";

test.each([
  ["/app", "a/../b/", "/app/b"],
  ["/app", "/c/a\\b", "/c/a\\b"],
  ["/app", "//etc/a", "/etc/a"],
  ["/app", "~/a", "~/a"],
  ["c:\\app", "src\\a", "C:/app/src/a"],
  ["C:\\app", "/d/a", "D:/a"],
  ["C:\\app", "\\\\?\\C:\\app\\a", "C:/app/a"],
  ["C:\\app", "\\\\?\\UNC\\host\\share\\a", "//host/share/a"],
  ["\\\\host\\share", ".", "//host/share"],
  ["//host/share", "src\\a", "//host/share/src/a"],
])("from %s, %s is %s", (cwd, path, resolved) => expect(resolvePortable(cwd, path)).toBe(resolved));

test.each([
  ["/app", "/app/a", "a"],
  ["/app", "/app", ""],
  ["/app", "/app2/a", undefined],
  ["/app", "/App/a", undefined],
  ["C:/App", "C:/app/A", "A"],
])("within %s, %s is %j", (root, path, inner) => expect(pathWithin(root, path)).toBe(inner));

test.each([
  ["o/r", "github.com/o/r"],
  ["git@github.com:o/r.git", "github.com/o/r"],
  ["https://me@Git.Example.com/o/r.js/", "git.example.com/o/r.js"],
  ["ssh://git@example.com:22/o/r.git", "example.com/o/r"],
  ["--flag/r", ""],
])("the repository %s is %j", (address, parts) => {
  expect(Object.values(parseRepository(address) ?? {}).join("/")).toBe(parts);
});

test("text is cut between characters, and printed without controls", () => {
  expect([clip("a😀bc", 3), clipMiddle("abcdefgh", 5), clipMiddle("abc", 1)]).toEqual(["a…", "ab…gh", "…"]);
  expect(printable("\x1b[31ma\x07\u202e\tb\r\n")).toBe("a\tb\n");
});

test("names", () => {
  expect(["a-1.b", "..", "a/b", "a\\b", "-a", ""].filter(isSafeName)).toEqual(["a-1.b"]);
  expect(nearest("Prest", ["rules", "preset"])).toBe("preset");
});

test("a missing file is no fault, and one that cannot be read names the cause", () => {
  const root = scratchFolder({ "folder/a": "" });
  execFileSync("mkfifo", [join(root, "pipe")]);
  expect([readText(join(root, "none")), readText(join(root, "folder/a/b"))]).toEqual([undefined, undefined]);
  expect(() => readText(join(root, "folder"))).toThrow("it is a folder");
  expect(() => readText(join(root, "pipe"))).toThrow("not an ordinary file");
});

test("a linked worktree shares the main one's root and exclude file", () => {
  const root = writeFiles(scratchRepository({ "lib/a": "" }), { ".git/info/exclude": "old" });
  const worktree = join(scratchFolder(), "second");
  git(root, "worktree", "add", worktree);
  const project = findProject(join(worktree, "lib"));
  expect(project).toEqual({ root, worktree, gitFolder: join(root, ".git") });
  for (const path of ["notes", "notes"]) keepOutOfGit(project, path);
  expect(readFileSync(join(root, ".git/info/exclude"), "utf8")).toBe("old\n/notes\n");
});
