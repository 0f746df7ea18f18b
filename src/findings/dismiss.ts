import { type Choices, changeChoices } from "../config/choices.ts";
import { UserError } from "../platform/errors.ts";
import { findRule } from "../rulebook/explain.ts";
import { loadRulebook } from "../rulebook/load.ts";
import type { Rulebook } from "../rulebook/rule.ts";

export type StoredDismissal = Choices["dismissals"][number];

const targetOf = ({ finding, rule_id }: StoredDismissal): string | undefined => finding ?? rule_id;

export const unmuted = (cwd: string): Rulebook => loadRulebook({ cwd, choices: { v: 1, dismissals: [], guard: {} } });

export function isRuleId(cwd: string, word: string): boolean {
  return unmuted(cwd).rules.some(({ id }) => id === word);
}

async function keep(cwd: string, dismissals: StoredDismissal[]): Promise<StoredDismissal[]> {
  if (dismissals.some(({ reason }) => reason.trim() === ""))
    throw new UserError("A dismissal needs a reason", 'Add --reason "why"');
  const targets = dismissals.map(targetOf);
  await changeChoices(cwd, (choices) => {
    choices.dismissals = [...choices.dismissals.filter((old) => !targets.includes(targetOf(old))), ...dismissals];
  });
  return dismissals;
}

/** Marks breaches as wrong in this project. With its rule's id, a dismissal outlasts a rewording. */
export function dismissBreaches(
  cwd: string,
  breaches: Pick<StoredDismissal, "finding" | "rule_id">[],
  reason: string,
  now: Date,
): Promise<StoredDismissal[]> {
  return keep(
    cwd,
    breaches.map((breach) => ({ ...breach, reason, time: now.toISOString() })),
  );
}

export function muteRule(cwd: string, id: string, reason: string, now: Date): Promise<StoredDismissal[]> {
  return keep(cwd, [{ rule_id: findRule(unmuted(cwd), id).id, reason, time: now.toISOString() }]);
}

/** Takes back the dismissals of these keys or rules, and gives them. The start of one will do. */
export async function undoDismissals(cwd: string, targets: string[]): Promise<StoredDismissal[]> {
  let undone: StoredDismissal[] = [];
  await changeChoices(cwd, (choices) => {
    undone = targets.flatMap((target) => {
      const starting = choices.dismissals.filter((old) => targetOf(old)?.startsWith(target));
      return starting.find((old) => targetOf(old) === target) ?? (starting.length === 1 ? starting : []);
    });
    choices.dismissals = choices.dismissals.filter((old) => !undone.includes(old));
  });
  return undone;
}
