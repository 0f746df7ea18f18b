// What a check need not be told. Most of a session's calls concern few of its checks.
import { memoizedWeakly } from "../../platform/memoized.ts";
import type { Happenings } from "../check.ts";
import { listOf } from "./moment.ts";
import type { MomentKind, PatternOptions, Selector } from "./schema.ts";
import { needsOf } from "./words.ts";

interface Concerns {
  /** The kinds of selector that may match it. */
  selected: MomentKind[];
  /** The kinds of need that it may stand for. */
  needed?: MomentKind[];
  /** The kinds of occasion for which something of it is remembered. */
  noted?: MomentKind[];
}

/** What is not listed is rare, and every check hears it. */
const CONCERNS: Partial<Record<keyof Happenings, Concerns>> = {
  call: { selected: ["tool", "search", "skill", "agent"], needed: ["command", "read"] },
  command: { selected: ["command"], needed: ["edit", "read"] },
  change: { selected: ["edit"], needed: ["read"], noted: ["commit", "pull-request"] },
  read: { selected: ["read", "skill"], noted: ["edit"] },
  shown: { selected: ["read"] },
  prose: { selected: ["reply"] },
  result: { selected: [], noted: ["finish", "end"] },
};

const kindsIn = memoizedWeakly((options: PatternOptions): Required<Concerns> => {
  const { when, unless, since } = options;
  const kinds = (...all: (Selector | Selector[] | undefined)[]): MomentKind[] =>
    all.flatMap(listOf).map(({ is }) => is);
  const [needed, noted] = [kinds(...needsOf(options)), kinds(when)];
  const others = kinds(options.if, unless, typeof since === "object" ? since.after : undefined);
  return { selected: [...needed, ...noted, ...others], needed, noted };
});

export function patternHears(options: PatternOptions, name: keyof Happenings): boolean {
  const concerns = CONCERNS[name];
  if (!concerns) return true;
  const own = kindsIn(options);
  const shares = (role: keyof Concerns): boolean => concerns[role]?.some((kind) => own[role].includes(kind)) ?? false;
  return shares("selected") || shares("needed") || shares("noted");
}
