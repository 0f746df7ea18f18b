import { join } from "node:path";
import { cli } from "./run.ts";
import { scratchFolder } from "./scratch.ts";
import { transcriptText } from "./transcript.ts";

/** Runs `check` on steps, or on a transcript's content, in a project with this CLAUDE.md. `lines` are those accused. */
export async function check(session, rules, { args = [], cwd, env, files } = {}) {
  const content = Array.isArray(session) ? transcriptText(session, { cwd }) : session;
  const project = scratchFolder({ "CLAUDE.md": rules, "s.jsonl": content, ...files });
  const { code, stderr, json } = await cli(["check", join(project, "s.jsonl"), "--cwd", project, "--json", ...args], {
    env,
  });
  if (code !== 0 && code !== 1) return { code, stderr };
  const result = json();
  const lines = result.failures.flatMap(({ evidence }) => evidence.map(({ line }) => line));
  return { code, ...result, lines: lines.sort((a, b) => a - b) };
}
