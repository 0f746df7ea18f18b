import { readChoices } from "../config/choices.ts";
import { keyOf, keysOf } from "../findings/identity.ts";
import { shownKeys } from "../findings/shown.ts";
import { UserError } from "../platform/errors.ts";
import { findProject } from "../platform/project.ts";
import { readJournal } from "../routing/journal.ts";
import { gather } from "./gather.ts";
import { withVerdicts } from "./verdicts.ts";

function storedKeys(cwd: string): string[] {
  const { open, done } = readJournal(findProject(cwd));
  const routed = [...open, ...done].flatMap(({ breaches }) => breaches.map(keyOf));
  return [...shownKeys(), ...routed, ...readChoices(cwd).dismissals.flatMap(({ finding }) => finding ?? [])];
}

async function keysInSessions(cwd: string): Promise<string[]> {
  const { sessions } = await gather({ cwd });
  return [...sessions, ...withVerdicts(sessions, {})].flatMap(({ digest }) =>
    digest.stretches
      .flatMap(({ breaches, leads }) => [...breaches, ...leads])
      .flatMap((seen) => keysOf(seen.rule, seen, digest)),
  );
}

/** Throws for a key that no command has shown and none of the project's sessions holds. */
export async function verifyKey(key: string, cwd: string): Promise<void> {
  if (storedKeys(cwd).includes(key) || (await keysInSessions(cwd)).includes(key)) return;
  throw new UserError(
    `No finding has the key ${key}`,
    "`session-audit check` on its session shows the key. For one from another machine, add --force",
  );
}
