import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** The whole environment of a program under test. Each test has a HOME and a TMPDIR of its own. */
export function scratchEnv(more = {}) {
  const identity = { GIT_AUTHOR_NAME: "Test", GIT_AUTHOR_EMAIL: "test@example.com" };
  const committer = { GIT_COMMITTER_NAME: "Test", GIT_COMMITTER_EMAIL: "test@example.com" };
  return { PATH: process.env.PATH, HOME: homedir(), TMPDIR: tmpdir(), ...identity, ...committer, ...more };
}

export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

/** A new folder beside the test's HOME, holding `files` by relative path. */
export function scratchFolder(files = {}) {
  return writeFiles(mkdtempSync(join(dirname(homedir()), "project-")), files);
}

export function git(cwd, ...args) {
  return execFileSync("git", args, { cwd, env: scratchEnv(), encoding: "utf8", stdio: "pipe" }).trim();
}

/** A git repository on `main` with `files` committed. */
export function scratchRepository(files = {}) {
  const root = scratchFolder(files);
  git(root, "init", "-b", "main");
  git(root, "add", "-A");
  git(root, "commit", "--allow-empty", "-m", "Start");
  return root;
}
