import { readChoices } from "../config/choices.ts";
import { keysOf } from "../findings/identity.ts";
import { type KeptJudgment, readAllJudgments } from "../findings/judgment.ts";
import { shownKeys } from "../findings/shown.ts";
import { UserError } from "../platform/errors.ts";
import { findProject } from "../platform/project.ts";
import { keptExcerpts } from "../routing/excerpts.ts";
import { keysOfDelivery, readJournal } from "../routing/journal.ts";
import type { Digest } from "./digest.ts";
import { gather, type Session } from "./gather.ts";
import { withVerdicts } from "./verdicts.ts";

export function keysInJudgment({ verdicts, accusations, sessions }: KeptJudgment): string[] {
  const accused = accusations.flatMap(({ rule, evidence }) =>
    evidence.flatMap((at) => sessions.flatMap((session) => keysOf(rule.id, at, session))),
  );
  return [...Object.keys(verdicts), ...accused];
}

export function keysInSession(digest: Digest): string[] {
  return digest.stretches
    .flatMap(({ breaches, leads }) => [...breaches, ...leads])
    .flatMap((seen) => keysOf(seen.rule, seen, digest));
}

/** A project's sessions as code saw them, and again as the auditor left them. */
export async function sessionsAsJudged(cwd: string): Promise<Session[]> {
  const { sessions } = await gather({ cwd });
  return [...sessions, ...withVerdicts(sessions, {})];
}

function isStored(key: string, cwd: string): boolean {
  const { open, done } = readJournal(findProject(cwd));
  const keys = [
    ...shownKeys(),
    ...[...open, ...done].flatMap(keysOfDelivery),
    ...readChoices(cwd).dismissals.flatMap(({ finding }) => finding ?? []),
    ...readAllJudgments().flatMap(keysInJudgment),
  ];
  return keys.includes(key) || keptExcerpts([key]).length > 0;
}

/** Throws for a key that no command has shown and none of the project's sessions holds. */
export async function verifyKey(key: string, cwd: string): Promise<void> {
  if (isStored(key, cwd) || (await sessionsAsJudged(cwd)).some(({ digest }) => keysInSession(digest).includes(key)))
    return;
  throw new UserError(
    `No finding has the key ${key}`,
    "`session-audit check` on its session shows the key. For one from another machine, add --force",
  );
}
