import { appendFileSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { readUtf8 } from "./files.ts";
import type { Project } from "./project.ts";

/** Keeps a path of the project (such as `.claude/session-ledger.jsonl`) out of git without editing a tracked file. */
export function keepOutOfGit(project: Project, relativePath: string): void {
  if (!project.gitFolder) return;
  const path = join(project.gitFolder, "info", "exclude");
  const text = readUtf8(path) ?? "";
  const pattern = `/${relativePath}`;
  if (text.split("\n").includes(pattern)) return;
  mkdirSync(dirname(path), { recursive: true });
  appendFileSync(path, `${text === "" || text.endsWith("\n") ? "" : "\n"}${pattern}\n`);
}
