// Which guards stand. A rule's id comes from its words, so a guard follows what the rule checks when they change.
import * as z from "zod/mini";
import { type Choices, changeChoices, readChoices } from "../config/choices.ts";
import { type GuardMode, noteGuards } from "../config/guard-log.ts";
import { loadConfig } from "../config/load.ts";
import type { Config } from "../config/schema.ts";
import { shortHash } from "../platform/hash.ts";
import { asObject } from "../platform/json.ts";
import { findProject, projectStatePath } from "../platform/project.ts";
import { type Format, readStored, writeStored } from "../platform/store.ts";
import { loadRulebook } from "../rulebook/load.ts";
import type { Rule, Rulebook } from "../rulebook/rule.ts";
import { type GuardedRule, guardable } from "./modes.ts";

const seenSchema = z.object({
  /** What each rule with a mode checked when it was last seen. The latest is last. */
  rules: z.array(z.object({ id: z.string(), checks: z.string() })),
  /** The guards that the user has been told are lost. */
  told: z.array(z.string()),
});

type Seen = z.output<typeof seenSchema>;

// Without it a guard does not follow its rule, and the next start says so.
const SEEN: Format<Seen> = { holds: "what guarded rules check", parser: seenSchema, cache: true };

export interface Guards {
  /** Every rule that can be guarded. */
  rules: GuardedRule[];
  /** The ids that have a guard and no rule to hold it. */
  stale: string[];
}

const seenPath = (folder: string): string => projectStatePath(findProject(folder), "guarded.json");
const readSeen = (folder: string): Seen => readStored(seenPath(folder), SEEN) ?? { rules: [], told: [] };
const checksOf = ({ checks, binding }: Rule): string => shortHash(JSON.stringify([checks, binding]));

/** Muted or disabled, as against a built-in rule that no file asks for. */
function isSilenced(id: string, { off }: Rulebook): boolean {
  return off.some((each) => each.id === id && !each.reason.startsWith("no "));
}

/** The user's own choice beats config, and a rule's own mode beats that of its former wording. */
export function guardsOf(
  folder: string,
  rulebook: Rulebook,
  config: Pick<Config, "guard">,
  choices: Pick<Choices, "guard">,
): Guards {
  const modes = new Map(Object.entries({ ...config.guard, ...choices.guard }));
  const gone = readSeen(folder).rules.filter(
    ({ id }) => modes.has(id) && !isSilenced(id, rulebook) && !rulebook.rules.some((rule) => rule.id === id),
  );
  const held = new Set<string>();
  const rules = guardable(rulebook.rules).map((rule): GuardedRule => {
    const former = gone.filter(({ checks }) => checks === checksOf(rule)).map(({ id }) => id);
    for (const id of [rule.id, ...former]) held.add(id);
    return { ...rule, mode: modes.get(rule.id) ?? modes.get(former.at(-1) ?? "") ?? "off" };
  });
  return { rules, stale: [...modes].filter(([id, mode]) => mode !== "off" && !held.has(id)).map(([id]) => id) };
}

/** The guards by today's files. `lost` are the stale ones that the user did not silence, and that held here once. */
export function guardsToday(folder: string): Guards & { rulebook: Rulebook; set: string[]; lost: string[] } {
  const [config, choices] = [loadConfig(folder), readChoices(folder)];
  const rulebook = loadRulebook({ cwd: folder, config, choices });
  const guards = guardsOf(folder, rulebook, config.config, choices);
  // The user's own config may guard a rule that only some of their projects have.
  const ours = new Set([
    ...Object.keys(choices.guard),
    ...config.layers.flatMap(({ owner, values }) => (owner === "project" ? Object.keys(asObject(values.guard)) : [])),
    ...readSeen(folder).rules.map(({ id }) => id),
  ]);
  const lost = guards.stale.filter((id) => ours.has(id) && !isSilenced(id, rulebook));
  return { ...guards, rulebook, lost, set: Object.keys({ ...config.config.guard, ...choices.guard }) };
}

/** Notes what the guarded rules check today. With `tell`, it gives a message on each guard that is newly lost. */
export async function reviewGuards(
  folder: string,
  tell: boolean,
  now: number,
  justSet?: string,
): Promise<string | undefined> {
  const { rules, set, lost } = guardsToday(folder);
  const chosen = readChoices(folder).guard;
  // A choice is logged as it is made, so one that the log lacks is older than the log.
  const standing = rules.map(({ id, mode }) => ({ id, mode, time: id in chosen && id !== justSet ? 0 : now }));
  await noteGuards(folder, standing, now);
  const seen = readSeen(folder);
  const today = rules.filter(({ id }) => set.includes(id)).map((rule) => ({ id: rule.id, checks: checksOf(rule) }));
  const former = seen.rules.filter(({ id }) => set.includes(id) && !today.some((rule) => rule.id === id));
  const news = tell ? lost.filter((id) => !seen.told.includes(id)) : [];
  const next = { rules: [...former, ...today], told: tell ? lost : seen.told };
  if (JSON.stringify(next) !== JSON.stringify(seen)) writeStored(seenPath(folder), SEEN, next);
  if (news.length === 0) return undefined;
  return `session-audit no longer guards ${news.join(", ")}: the rule is gone, or is worded so that it checks something else. \`session-audit guard\` lists the rules that can be guarded.`;
}

export async function setGuard(folder: string, id: string, mode: GuardMode, now: number): Promise<void> {
  await reviewGuards(folder, false, now);
  await changeChoices(folder, ({ guard }) => Object.assign(guard, { [id]: mode }));
  await reviewGuards(folder, false, now, id);
}
