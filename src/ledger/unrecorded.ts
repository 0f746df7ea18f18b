import { asString } from "../platform/json.ts";
import { timeOf } from "../platform/time.ts";
import type { LedgerEvent } from "./event.ts";
import { plainName } from "./names.ts";
import type { Use } from "./uses.ts";

/** A use that a transcript shows. A fork repeats it under another session's id. */
export interface PastUse extends Pick<Use, "type" | "name" | "tool" | "unfinished"> {
  id: string;
  ts: string;
  sessions: string[];
}

const keyOf = (idOrSession: string, name: string): string => `${idOrSession} ${plainName(name)}`;

function nearestInTime(uses: PastUse[], { ts }: LedgerEvent): PastUse | undefined {
  const distance = (use: PastUse): number => Math.abs(timeOf(use.ts) - timeOf(ts));
  return uses.reduce<PastUse | undefined>(
    (best, use) => (best && distance(best) <= distance(use) ? best : use),
    undefined,
  );
}

/**
 * The uses that the ledger lacks. Each event accounts for one use: the one with its id or, since the hook
 * gets no id for a typed command, the nearest in time with its name and session.
 */
export function unrecorded(uses: PastUse[], ledger: LedgerEvent[]): PastUse[] {
  const candidates = new Map<string, PastUse[]>();
  for (const use of uses) {
    for (const key of [use.id, ...use.sessions].map((part) => keyOf(part, use.name))) {
      candidates.set(key, [...(candidates.get(key) ?? []), use]);
    }
  }
  const missing = new Set(uses);
  const idOf = (event: LedgerEvent): string | undefined => asString(event.detail?.id);
  const invocations = ledger.filter(({ event_type }) => event_type === "invocation");
  for (const event of [...invocations.filter(idOf), ...invocations.filter((other) => !idOf(other))]) {
    const open = candidates
      .get(keyOf(idOf(event) ?? event.session_id, event.item_name))
      ?.filter((use) => missing.has(use));
    const use = nearestInTime(open ?? [], event);
    if (use) missing.delete(use);
  }
  return [...missing];
}
