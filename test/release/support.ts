import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { needProgram } from "../support/programs.ts";
import { CLI, MARKETPLACE } from "../support/run.ts";
import { scratchFolder } from "../support/scratch.ts";

export const STACK_TRACE = /^\s+at .*:\d+:\d+/m;

/** A new folder whose path has spaces. */
export function spacedFolder(name) {
  const folder = join(scratchFolder(), name);
  mkdirSync(folder);
  return folder;
}

/** What a clone holds for those who install from it, with the fresh build in place of the committed one. */
export function checkout() {
  const folder = spacedFolder("my checkout");
  cpSync(MARKETPLACE, folder, { recursive: true });
  for (const file of ["package.json", "package-lock.json", ".gitignore"]) cpSync(file, join(folder, file));
  return folder;
}

/** A PATH with the fresh build and no agent or gh, so that no command can reach a model or GitHub. */
export function offlinePath() {
  const folder = scratchFolder();
  const programs = ["git", "sh", "cat", "head", "grep"].map((name) => needProgram(name));
  for (const program of programs) symlinkSync(program, join(folder, basename(program)));
  symlinkSync(process.execPath, join(folder, "node"));
  writeFileSync(join(folder, "session-audit"), `#!/bin/sh\nexec node "${CLI}" "$@"\n`, { mode: 0o755 });
  return folder;
}
