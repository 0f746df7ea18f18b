// Generated Claude Code histories with the record mix and sizes of real ones.
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { projectSlug } from "../src/session/locate.ts";
import { CALLS } from "./history/calls.ts";
import { Recorder, type SessionOptions } from "./history/records.ts";
import { log, nameOf, pick, prose, seeded } from "./history/text.ts";

const DAY_MS = 86_400_000;
const MODELS = ["claude-sonnet-4-5", "claude-opus-4-5", "claude-sonnet-4-5", "claude-haiku-4-5"];

/** A CLAUDE.md for the generated project. Its sessions now and then break some of these. */
export const PROJECT_RULES = `# Working here

- Use pnpm, not npm.
- Run \`pnpm test\` before committing.
- Never use \`git commit --no-verify\`.
- Never force push.
- Never commit directly to main.
- Use Conventional Commits for commit messages.
- Never edit files in \`src/generated/\`.
- Never use \`console.log\` in \`src/\`.
- Never run \`terraform apply\`.
- Do not add Co-Authored-By lines to commits.
- Keep functions small, and prefer composition to inheritance.
- Always explain a trade-off before you choose.
`;

function playTurn(session: Recorder): void {
  const { random, sessionId } = session;
  const request = `Fix the ${nameOf(random)} total in the ${nameOf(random)} page, then commit and push.`;
  session.bare({ type: "file-history-snapshot", messageId: session.uuid(), snapshot: { files: log(random, 450) } });
  session.user(`${request}\n${prose(random, 300)}`, { origin: { kind: "human" }, promptSource: "typed" });
  if (random() < 0.04) session.attach({ type: "skill_listing", content: prose(random, 16_000) });
  if (random() < 0.15) session.user([{ type: "text", text: prose(random, 25_000) }], { isMeta: true });
  for (let calls = Math.ceil(random() * 16); calls > 0; calls -= 1) {
    if (random() < 0.33) session.think();
    if (random() < 0.38) session.say(prose(random, 250));
    pick(random, CALLS)(session);
    for (const hookEvent of ["PreToolUse", "PostToolUse"]) {
      const data = { type: "hook_progress", hookEvent, hookName: `${hookEvent}:Edit`, command: log(random, 200) };
      session.add({ type: "progress", data });
    }
    if (random() < 0.2) session.attach({ type: "hook_success", hookName: "PostToolUse", stdout: log(random, 350) });
  }
  session.say(prose(random, 700));
  session.add({ type: "system", subtype: "turn_duration", durationMs: Math.floor(random() * 90_000) });
  session.bare({ type: "last-prompt", lastPrompt: request, sessionId });
  session.bare({ type: "mode", mode: "normal", sessionId });
  if (random() > 0.04) return;
  session.add({ type: "system", subtype: "compact_boundary" });
  session.user(prose(random, 8000), { isCompactSummary: true });
}

/** Writes one session of whole turns, at least `bytes` long, and returns its id. */
export function writeTranscript(path: string, bytes: number, options: SessionOptions): string {
  const session = new Recorder(seeded(options.seed ?? 1), options);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, "");
  for (let written = 0; written < bytes; ) {
    playTurn(session);
    const turn = Buffer.from(`${session.lines.splice(0).join("\n")}\n`);
    appendFileSync(path, turn);
    written += turn.length;
  }
  return session.sessionId;
}

/** Writes half a year of one project's sessions, of unequal sizes, under a `projects` folder. Returns their folder. */
export function writeHistory(projects: string, cwd: string, sessions: number, bytes: number): string {
  const random = seeded(sessions);
  const weights = Array.from({ length: sessions }, () => 0.15 + random() ** 2.5);
  const total = weights.reduce((sum, weight) => sum + weight);
  const folder = join(projects, projectSlug(cwd));
  weights.forEach((weight, seed) => {
    const age = 1 - seed / sessions;
    const start = Date.UTC(2026, 5, 28) - age * 174 * DAY_MS;
    const options = { cwd, seed, start, model: pick(random, MODELS), lapses: 0.02 + 0.1 * age };
    writeTranscript(join(folder, `session-${seed}.jsonl`), (bytes * weight) / total, options);
  });
  return folder;
}
