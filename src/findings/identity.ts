// What a breach is called. Keys, the journal, dismissals and the history all take their names from here.
import { shortHash } from "../platform/hash.ts";

/** A call or a record. Its id and time stay the same when its session is resumed or forked. */
export interface Occasion {
  id: string;
  time?: string;
}

export interface SessionName {
  id?: string;
  transcript: string;
}

/** An id such as `line-7`, `item_3.2` or `functions.bash:0` is counted afresh in each session. */
const COUNTED_ID = /^[a-z_.:-]*\d{1,7}(?:\.\d+)?$/i;
const KEY_CHARS = 8;

/** Names one call or record among all sessions. */
export function occasionName({ id, time }: Occasion, session: SessionName): string {
  return COUNTED_ID.test(id) ? `${id} ${time ?? session.id ?? session.transcript}` : id;
}

/** Names one breach of one rule among all sessions. */
export function breachName(ruleId: string, at: Occasion, session: SessionName): string {
  return `${ruleId} ${occasionName(at, session)}`;
}

/** A breach's name without its session. Earlier versions stored it, and it still covers every breach that has it. */
export function broadName(ruleId: string, { id }: Occasion): string {
  return `${ruleId} ${id}`;
}

/** By a rule's id: the others under which its breaches may have been stored. */
export type Aliases = Record<string, string[]>;

/** Every name under which a breach may have been stored, its own first. */
export function namesOf(ruleId: string, at: Occasion, session: SessionName, aliases: Aliases = {}): string[] {
  const former = Object.hasOwn(aliases, ruleId) ? aliases[ruleId] : undefined;
  return [ruleId, ...(former ?? [])].flatMap((id) => [breachName(id, at, session), broadName(id, at)]);
}

/** The short form of a name, which `check` shows and `dismiss` takes. */
export function keyOf(name: string): string {
  return shortHash(name).slice(-KEY_CHARS);
}

export function breachKey(ruleId: string, at: Occasion, session: SessionName): string {
  return keyOf(breachName(ruleId, at, session));
}

/** Every key that stands for a breach, its own first. */
export function keysOf(ruleId: string, at: Occasion, session: SessionName, aliases?: Aliases): string[] {
  return namesOf(ruleId, at, session, aliases).map(keyOf);
}

export function isBreachKey(word: string): boolean {
  return word.length === KEY_CHARS && /^[0-9a-z]+$/.test(word);
}

/** The rule's id and the occasion in a breach's name. */
export function splitName(name: string): [ruleId: string, occasion: string] {
  const gap = name.indexOf(" ");
  return [name.slice(0, gap), name.slice(gap + 1)];
}
