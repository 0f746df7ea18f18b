// A fork repeats its parent's records. Here each piece of work and each breach is taken once.
import { type Breach, countOf, type Stretch, uniqueId } from "./digest.ts";
import type { Session } from "./gather.ts";

export interface Work {
  session: Session;
  stretch: Stretch;
  /** Each with the session that shows it best. */
  breaches: { breach: Breach; session: Session }[];
}

function larger(a: Record<string, number>, b: Record<string, number>): Record<string, number> {
  const names = Object.keys({ ...a, ...b });
  return Object.fromEntries(names.map((name) => [name, Math.max(countOf(a, name), countOf(b, name))]));
}

/** A fork may have left its parent in the middle of a stretch, so either may hold more of it. */
function merged(a: Stretch, b: Stretch): Stretch {
  return {
    ...a,
    applied: larger(a.applied, b.applied),
    calls: larger(a.calls, b.calls),
    failures: larger(a.failures, b.failures),
    leads: a.leads.length < b.leads.length ? b.leads : a.leads,
    used: [...new Set([...a.used, ...b.used])],
  };
}

export function distinctWork(sessions: Session[], since: string = ""): Work[] {
  const works = new Map<string, Work>();
  const seen = new Set<string>();
  // A session that still has its transcript goes first, since it can show the moment.
  for (const session of sessions.toSorted((a, b) => Number(a.pruned) - Number(b.pruned))) {
    for (const stretch of session.digest.stretches) {
      if (stretch.day < since) continue;
      const work = works.get(stretch.id) ?? { session, stretch, breaches: [] };
      if (work.stretch !== stretch) work.stretch = merged(work.stretch, stretch);
      works.set(stretch.id, work);
      for (const breach of stretch.breaches) {
        const key = `${breach.rule} ${uniqueId(breach, session.digest.transcript)}`;
        if (!seen.has(key)) work.breaches.push({ breach, session });
        seen.add(key);
      }
    }
  }
  return [...works.values()];
}
