import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { remoteRepository } from "../../src/platform/git.ts";
import { findProject } from "../../src/platform/project.ts";
import { GitPast, PastTree } from "../../src/rulebook/past-tree.ts";
import { blameLine } from "../../src/trail/git/read.ts";
import { cli } from "../support/run.ts";
import { git, scratchFolder, scratchRepository, writeFiles } from "../support/scratch.ts";

function commit(cwd, files, subject = "Change") {
  git(writeFiles(cwd, files), "add", "-A");
  git(cwd, "commit", "-m", subject);
}

const blame = (cwd, line, file = "a.txt") => blameLine(findProject(cwd), file, line);

test.each([
  ["ssh://git@ssh.github.com:443/acme/app.git"],
  ["gh:acme/app", "url.git@github.com:.insteadOf", "gh:"],
  ["work:app", "url.https://github.com/acme/.insteadOf", "work:"],
  ["https://github.com/acme/app", "url./srv/mirror/.insteadOf", "https://github.com/"],
])("the remote %s is recognised", (address, ...setting) => {
  const cwd = scratchRepository();
  git(cwd, "remote", "add", "origin", address);
  if (setting.length > 0) git(cwd, "config", ...setting);
  expect(remoteRepository(cwd)).toEqual({ host: "github.com", owner: "acme", name: "app" });
});

test("blame looks through the listed commits, and works where the list is missing", () => {
  const cwd = scratchRepository({ "a.txt": "say('one')\n" });
  commit(cwd, { "a.txt": 'say("one")\n' }, "Format");
  git(cwd, "config", "blame.ignoreRevsFile", "ignored");
  expect(blame(cwd, 1).commit.subject).toBe("Format");
  writeFiles(cwd, { ignored: git(cwd, "rev-parse", "HEAD") });
  expect(blame(cwd, 1).commit.subject).toBe("Start");
});

test("a file that git does not track has no commit, and no doubt", () => {
  const unborn = scratchFolder({ "a.txt": "one\n" });
  git(unborn, "init");
  const untracked = writeFiles(scratchRepository(), { "a.txt": "one\n" });
  expect([blame(unborn, 1), blame(untracked, 1)]).toEqual([undefined, undefined]);
});

test("a repository of another owner is named as the cause", async () => {
  const env = { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1", GIT_CONFIG_NOSYSTEM: "1" };
  const { stdout } = await cli(["trail", "why", "a.txt:1"], { cwd: scratchRepository({ "a.txt": "one\n" }), env });
  expect(stdout).toContain("Git cannot tell this line's commit: detected dubious ownership");
});

test("a shallow clone does not blame its oldest commit", () => {
  const origin = scratchRepository({ "a.txt": "one\n" });
  commit(origin, { "b.txt": "other\n" }, "Unrelated");
  commit(origin, { "a.txt": "one\ntwo\n", "c.txt": "new\n" }, "Add two");
  const cwd = scratchFolder();
  git(cwd, "clone", "--depth=2", `file://${origin}`, ".");
  expect(blame(cwd, 1)).toEqual({ file: "a.txt", doubt: expect.stringContaining("shallow") });
  expect([blame(cwd, 2), blame(cwd, 1, "c.txt")].map((each) => each.commit.subject)).toEqual(["Add two", "Add two"]);
});

test.each(["off", "combined", "dense-combined"])("a merged rule is seen under log.diffMerges=%s", (taste) => {
  const cwd = scratchRepository({ "CLAUDE.md": "old\n" });
  git(cwd, "switch", "-c", "side");
  commit(cwd, { "CLAUDE.md": Buffer.from("\ufeffnew\n", "utf16le") });
  git(cwd, "switch", "main");
  git(cwd, "merge", "--no-ff", "side");
  git(cwd, "config", "log.diffMerges", taste);
  rmSync(join(cwd, "CLAUDE.md"));
  expect(new PastTree(new GitPast(), Date.now() + 1000).read(join(cwd, "CLAUDE.md"))).toBe("new\n");
});
