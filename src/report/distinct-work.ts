// A fork repeats its parent's records. Here each piece of work and each breach is taken once.
import { DistinctBreaches, type Wordings } from "../findings/distinct.ts";
import { occasionName } from "../findings/identity.ts";
import { hashNumber } from "../platform/hash.ts";
import { isWithin, type Window } from "./counted.ts";
import { type Breach, countOf, type Stretch } from "./digest.ts";
import type { Session } from "./gather.ts";

export interface Work {
  /** Names it on every machine. */
  key: number;
  session: Session;
  stretch: Stretch;
  /** Each with the session that shows it best. */
  breaches: { wordings: Wordings<Breach>; session: Session }[];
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

/** Older history gave a time to every short id, counted or not. */
function nameOf(stretch: Stretch): string {
  const [type, id = "", ...time] = stretch.id.split(" ");
  return `${type} ${occasionName({ id }, { transcript: time.join(" ") })}`;
}

export function distinctWork(sessions: Session[], window: Window): Work[] {
  const works = new Map<string, Work>();
  const distinct = new DistinctBreaches<Breach>();
  const homes = new Map<Breach, { work: Work; session: Session }>();
  // A session that still has its transcript goes first, since it can show the moment.
  for (const session of sessions.toSorted((a, b) => Number(a.pruned) - Number(b.pruned))) {
    for (const stretch of session.digest.stretches) {
      if (!isWithin(window, stretch.day)) continue;
      const name = nameOf(stretch);
      const { transcript, id = transcript } = session.digest;
      // Runs on two machines may have had the same path.
      const work = works.get(name) ?? { key: hashNumber(name.replace(transcript, id)), session, stretch, breaches: [] };
      if (work.stretch !== stretch) work.stretch = merged(work.stretch, stretch);
      works.set(name, work);
      for (const breach of stretch.breaches) {
        if (distinct.add(breach, session.digest)) homes.set(breach, { work, session });
      }
    }
  }
  for (const wordings of distinct.breaches()) {
    const home = homes.get(wordings[0]);
    home?.work.breaches.push({ wordings, session: home.session });
  }
  return [...works.values()];
}
