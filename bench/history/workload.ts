import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { listTranscripts } from "../../src/session/locate.ts";
import { writeHistory } from "../history.ts";
import type { Given, Job } from "../measure.ts";
import { writeProject } from "./project.ts";

export const MB = 1_000_000;

const SESSIONS = 320;
const MEAN_BYTES = 1.15 * MB;

const LOOP = `const fs = require("node:fs");
for (const name of fs.readdirSync(process.argv[1])) {
  for (const line of fs.readFileSync(process.argv[1] + "/" + name, "utf8").split("\\n")) if (line) try { JSON.parse(line); } catch {}
}`;

/** "The loop": it reads each file of a folder, splits it on LF and parses each line, on one thread. */
export function loopOver(folder: string): Job {
  return { args: ["-e", LOOP, folder] };
}

/** A project, and the transcripts to hold to its rules: those that were given, or else generated ones. */
export function workload(scratch: string, { sessions, project }: Given): { cwd: string; transcripts: string[] } {
  const cwd = project ?? join(scratch, "app");
  if (!project) writeProject(cwd);
  const folder = sessions ?? writeHistory(join(scratch, "generated"), cwd, SESSIONS, SESSIONS * MEAN_BYTES);
  const transcripts = listTranscripts(folder);
  if (transcripts.length === 0) throw new Error(`${folder} holds no transcript`);
  return { cwd, transcripts };
}

/** Makes a home folder with copies of these transcripts, and returns the folder that they are in. */
export function homeWith(home: string, transcripts: string[]): string {
  const folder = join(home, ".claude", "projects", "bench");
  mkdirSync(folder, { recursive: true });
  for (const [index, path] of transcripts.entries()) copyFileSync(path, join(folder, `session-${index}.jsonl`));
  return folder;
}
