// A session may be in several exports, as it was at different times, and a fork may lie on another machine.
import { NumberSet } from "../../session/number-set.ts";
import { type CountedSession, type CountedWork, callsIn, type HeldRule } from "../counted.ts";

const PRINT_RANGE = 2 ** 48;

/** The same for two copies that hold the same counts. */
function printOf({ key, works, audited }: CountedSession): number {
  let print = (key % PRINT_RANGE) + (audited ? 1 : 0);
  for (const work of works) {
    print = (print * 7 + (work.key % PRINT_RANGE) + callsIn(work)) % PRINT_RANGE;
    for (const { applied, broken } of work.rules) print = (print * 13 + applied * 4099 + broken) % PRINT_RANGE;
  }
  return print * 32 + (key % 31);
}

/** A filter that passes each exact copy once. */
export function firstCopies(): (session: CountedSession) => boolean {
  const prints = new NumberSet();
  return (session) => {
    const print = printOf(session);
    if (prints.has(print)) return false;
    prints.add(print);
    return true;
  };
}

export const keysOf = ({ key, works }: CountedSession): number[] => [key, ...works.map((work) => work.key)];

/** Sorting takes a fraction of the memory that a set of millions would. It empties `batches`. */
export function repeatedKeys(batches: Float64Array[]): Set<number> {
  const keys = new Float64Array(batches.reduce((sum, { length }) => sum + length, 0));
  let filled = 0;
  for (const batch of batches.splice(0)) {
    keys.set(batch, filled);
    filled += batch.length;
  }
  keys.sort();
  const repeated = new Set<number>();
  keys.forEach((key, at) => {
    if (key === keys[at - 1]) repeated.add(key);
  });
  return repeated;
}

/** Each session and each piece of work once, at its fullest. Of equals, the earlier in the list wins. */
export function united(copies: CountedSession[]): CountedSession[] {
  const fullest = new Map<number, CountedWork>();
  for (const work of copies.flatMap(({ works }) => works)) {
    const known = fullest.get(work.key);
    if (!known || callsIn(work) > callsIn(known)) fullest.set(work.key, work);
  }
  const sessions = new Map<number, CountedSession>();
  for (const copy of copies) {
    const known = sessions.get(copy.key) ?? { ...copy, works: [] };
    const works = copy.works.filter((work) => fullest.get(work.key) === work);
    const used = works.flatMap(({ rules }) => rules.map(({ rule }): HeldRule => rule));
    const rules = used.every((rule) => known.rules.includes(rule))
      ? known.rules
      : [...new Set([...known.rules, ...used])];
    sessions.set(copy.key, { ...known, rules, works: [...known.works, ...works] });
  }
  return [...sessions.values()];
}
