import type { Config } from "../config/schema.ts";
import { breachName, namesOf } from "../findings/identity.ts";
import type { Finding, SessionSummary } from "../findings/result.ts";
import { shortHash } from "../platform/hash.ts";
import { deliver } from "./deliver.ts";
import { siteOf } from "./destination.ts";
import { findingItem } from "./finding-item.ts";
import type { Routed } from "./item.ts";
import type { DoneDelivery, Journal, OpenDelivery } from "./journal.ts";
import { eachBreach, type Findings, narrowed, unroutedFindings } from "./narrow.ts";

export interface Routing {
  routed: Routed[];
  /** Where earlier audits sent breaches that this one saw again. */
  already_routed: Routed[];
  /** What an interrupted audit had left open, and this one did not see. */
  recovered: Routed[];
}

const keyOf = (breaches: string[]): string => shortHash(breaches.join("\n"));

/** Sessions only grow, so breaches that went out under a damaged entry lead the finding. They travel by themselves. */
function splitAtDamage(finding: Finding, session: SessionSummary, wasDone: Journal["wasDone"]): Finding[] {
  if (!wasDone) return [finding];
  const breaches = finding.evidence.map((entry) => breachName(finding.rule_id, entry, session));
  const count = breaches.findIndex((_, last) => wasDone(keyOf(breaches.slice(0, last + 1)))) + 1;
  if (count === 0) return [finding];
  const later = narrowed(finding, finding.evidence.slice(count));
  return [
    ...narrowed(finding, finding.evidence.slice(0, count)),
    ...later.flatMap((rest) => splitAtDamage(rest, session, wasDone)),
  ];
}

function deliveryOf(finding: Finding, session: SessionSummary): OpenDelivery {
  const breaches = finding.evidence.map((entry) => breachName(finding.rule_id, entry, session));
  const key = keyOf(breaches);
  return { v: 1, key, rule_id: finding.rule_id, breaches, item: findingItem(key, finding, session) };
}

function asRouted(deliveries: DoneDelivery[]): Routed[] {
  return deliveries.flatMap(({ rule_id, placement }) => (rule_id ? [{ rule_id, ...placement }] : []));
}

/** Sends each breach to exactly one place, however often its session is audited. */
export async function routeFindings(findings: Findings, config: Config): Promise<Routing> {
  const { failures, session } = findings;
  const { now, before } = await deliver(siteOf(session.cwd, config), (journal) =>
    unroutedFindings(findings, journal)
      .flatMap((finding) => splitAtDamage(finding, session, journal.wasDone))
      .flatMap((finding) => (config.routing.split ? eachBreach(finding) : finding))
      .map((finding) => deliveryOf(finding, session)),
  );
  const seen = new Set(
    failures.flatMap((finding) => finding.evidence.flatMap((at) => namesOf(finding.rule_id, at, session))),
  );
  const isSeen = ({ breaches }: DoneDelivery): boolean => breaches.some((breach) => seen.has(breach));
  return {
    routed: asRouted(now.filter(isSeen)),
    already_routed: asRouted(before.filter(isSeen)).sort((a, b) => a.ref.localeCompare(b.ref, "en", { numeric: true })),
    recovered: asRouted(now.filter((delivery) => !isSeen(delivery))),
  };
}
