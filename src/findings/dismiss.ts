import { type Choices, changeChoices } from "../config/choices.ts";
import { UserError } from "../platform/errors.ts";
import { findRule } from "../rulebook/explain.ts";
import { loadRulebook } from "../rulebook/load.ts";

export type StoredDismissal = Choices["dismissals"][number];

/** A finding's key has no dash, and every rule's id but one has. */
const isFindingKey = (target: string): boolean => /^[0-9a-z]{8}$/.test(target);

const targetOf = ({ finding, rule_id }: StoredDismissal): string | undefined => finding ?? rule_id;

/** Marks one finding as wrong, or mutes a whole rule, in this project. `verify` throws for a key that names nothing. */
export async function dismiss(
  cwd: string,
  target: string,
  reason: string,
  now: Date,
  verify: (key: string) => Promise<void>,
): Promise<StoredDismissal> {
  if (reason.trim() === "") throw new UserError("A dismissal needs a reason", 'Add --reason "why"');
  const rulebook = loadRulebook({ cwd, choices: { v: 1, dismissals: [], guard: {} } });
  const isFinding = isFindingKey(target) && !rulebook.rules.some(({ id }) => id === target);
  if (isFinding) await verify(target);
  const dismissal = {
    ...(isFinding ? { finding: target } : { rule_id: findRule(rulebook, target).id }),
    reason,
    time: now.toISOString(),
  };
  await changeChoices(cwd, (choices) => {
    choices.dismissals = [...choices.dismissals.filter((old) => targetOf(old) !== targetOf(dismissal)), dismissal];
  });
  return dismissal;
}

export async function undoDismissal(cwd: string, target: string): Promise<void> {
  await changeChoices(cwd, (choices) => {
    const starting = choices.dismissals.filter((old) => targetOf(old)?.startsWith(target));
    const undone =
      starting.find((old) => targetOf(old) === target) ?? (starting.length === 1 ? starting[0] : undefined);
    if (!undone) throw new UserError(`${target} is not dismissed`, "`session-audit dismiss` lists what is");
    choices.dismissals = choices.dismissals.filter((old) => old !== undone);
  });
}
