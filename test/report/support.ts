import { execFileSync } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { git, scratchEnv, writeFiles } from "../support/scratch.ts";
import { bash, instructions, transcript, user } from "../support/transcript.ts";

export const NO_NPM = "- Use pnpm, not npm.\n";
export const projects = () => join(homedir(), ".claude", "projects");
export const pathOf = (name) => join(projects(), "app", `${name}.jsonl`);

/** Writes a session where the host would keep it. */
export const session = (name, cwd, steps, options = {}) =>
  transcript(steps, { cwd, sessionId: name, path: pathOf(name), ...options });

/** How often each rule was broken, by the rule's words. */
export const brokenIn = ({ rules }) => Object.fromEntries(rules.map(({ text, broken }) => [text, broken]));

export const dayAt = (index) => new Date(Date.UTC(2026, 0, 1, 9 + 24 * index)).toISOString();

/** A session on the given day that recorded its rules, and installed with npm `broken` times out of `applied`. */
export function installs(name, cwd, { rules = NO_NPM, path = "CLAUDE.md", day, applied = 4, broken, ...options }) {
  const record = instructions([{ path: join(cwd, path), type: "Project", content: rules }]);
  const calls = Array.from({ length: applied }, (_, at) => bash(at < broken ? "npm install zod" : "pnpm add zod"));
  return session(name, cwd, [record, user("add zod"), ...calls], { start: dayAt(day), ...options });
}

export function commitOn(cwd, day, files) {
  writeFiles(cwd, files);
  git(cwd, "add", "-A");
  const env = scratchEnv({ GIT_COMMITTER_DATE: `${day}T00:00:00Z` });
  execFileSync("git", ["commit", "-qm", day], { cwd, env });
}
