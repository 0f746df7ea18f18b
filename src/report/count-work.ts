import { breachKey, type SessionName } from "../findings/identity.ts";
import type { CountedWork, HeldRule, RuleCounts } from "./counted.ts";
import { type Breach, countOf } from "./digest.ts";
import type { Work } from "./distinct-work.ts";
import type { Session } from "./gather.ts";
import type { Moment } from "./report.ts";

/** What is to be counted of one session's work. */
export interface Judging {
  /** None for a rule that is left out. */
  ruleWith(id: string): HeldRule | undefined;
  /** Whether the user dismissed the breach. */
  takes(cited: Breach, wordings: Breach[], session: SessionName): boolean;
}

function momentOf(breach: Breach, session: Session, { stretch }: Work): Moment {
  const { rule, ...what } = breach;
  const { id, project, transcript } = session.digest;
  const where = { session_id: id, project, transcript, pruned: session.pruned };
  return {
    key: breachKey(rule, breach, session.digest),
    ...what,
    found_by: breach.found_by ?? "check",
    ...where,
    model: stretch.model,
    after_compaction: stretch.compacted,
  };
}

export function countWork(work: Work, { ruleWith, takes }: Judging): CountedWork {
  const { applied, calls, failures, leads, day, model, compacted } = work.stretch;
  const deeds = work.breaches.map(({ wordings, session }) => {
    const [cited = wordings[0], ...others] = wordings.filter(({ rule }) => ruleWith(rule));
    const taken = takes(cited, wordings, session.digest);
    return { rule: cited.rule, others, moment: taken ? undefined : momentOf(cited, session, work) };
  });
  const rules = Object.keys(applied).flatMap((id): RuleCounts | [] => {
    const found = deeds.filter(({ rule }) => rule === id);
    const moments = found.flatMap(({ moment }) => moment ?? []);
    // A breach that is counted under another wording of this rule is no occasion on which this one was kept.
    const elsewhere = deeds.filter(({ others }) => others.some(({ rule }) => rule === id)).length;
    const rule = ruleWith(id);
    if (!rule || !(rule.coded || moments.length > 0)) return [];
    const occasions = rule.judged ? 0 : countOf(applied, id) - elsewhere;
    return { rule, applied: Math.max(occasions, found.length), broken: moments.length, moments };
  });
  const tools = Object.keys(calls).map((tool) => ({
    tool,
    calls: countOf(calls, tool),
    failed: countOf(failures, tool),
  }));
  return { key: work.key, day, model, compacted, leads: leads.length, tools, rules };
}
