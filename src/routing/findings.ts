import type { Config } from "../config/schema.ts";
import { breachName, namesOf } from "../findings/identity.ts";
import type { Finding, SessionSummary } from "../findings/result.ts";
import { shortHash } from "../platform/hash.ts";
import { ownerOf } from "../rulebook/checks-file.ts";
import { deliver } from "./deliver.ts";
import { siteOf } from "./destination.ts";
import { findingItem, type Parcel } from "./finding-item.ts";
import type { Routed } from "./item.ts";
import type { DoneDelivery, Journal, OpenDelivery } from "./journal.ts";
import { eachBreach, type Findings, narrowed, type Routable, unroutedFindings } from "./narrow.ts";

export interface Routing {
  routed: Routed[];
  /** Where earlier audits sent breaches that this one saw again. */
  already_routed: Routed[];
  /** What an interrupted audit had left open, and this one did not see. */
  recovered: Routed[];
}

/** The refs of the items that hold a finding's breaches. */
export interface Whereabouts {
  finding: Finding;
  now: string[];
  earlier: string[];
}

const keyOf = (breaches: string[]): string => shortHash(breaches.join("\n"));

/** A checklist's breaches go by their lines, so that those of a longer session only add to the end. */
function breachesOf(parcel: Parcel, session: SessionSummary): string[] {
  const all = parcel.flatMap(({ rule_id, evidence }) => evidence.map((at) => ({ rule_id, at })));
  if (parcel.length > 1) all.sort((a, b) => a.at.line - b.at.line);
  return all.map(({ rule_id, at }) => breachName(rule_id, at, session));
}

function parcelOf([first, ...rest]: Routable[]): Parcel[] {
  return first ? [[first, ...rest]] : [];
}

/** Sessions only grow, so breaches that went out under a damaged entry lead the parcel. They travel by themselves. */
function splitAtDamage(parcel: Parcel, session: SessionSummary, wasDone: Journal["wasDone"]): Parcel[] {
  if (!wasDone) return [parcel];
  const breaches = breachesOf(parcel, session);
  const count = breaches.findIndex((_, last) => wasDone(keyOf(breaches.slice(0, last + 1)))) + 1;
  if (count === 0) return [parcel];
  const part = (names: string[]): Parcel[] =>
    parcelOf(
      parcel.flatMap((finding) =>
        narrowed(
          finding,
          finding.evidence.filter((at) => names.includes(breachName(finding.rule_id, at, session))),
        ),
      ),
    );
  const later = part(breaches.slice(count)).flatMap((rest) => splitAtDamage(rest, session, wasDone));
  return [...part(breaches.slice(0, count)), ...later];
}

/** Steps that one file asks for, and that were left out at the same moment. */
function isSameChecklist(a: Routable, b: Routable): boolean {
  const isSameMoment = a.evidence.some(({ id }) => b.evidence.some((at) => at.id === id));
  return a.skipped === true && b.skipped === true && a.rule_path === b.rule_path && isSameMoment;
}

function packed(findings: Routable[], session: SessionSummary, { wasDone }: Journal, split: boolean): Parcel[] {
  const apart = findings.flatMap((finding) => splitAtDamage([finding], session, wasDone)).flat();
  if (split) return apart.flatMap(eachBreach).map((finding) => [finding]);
  const hasGone = (finding: Routable): boolean => wasDone?.(keyOf(breachesOf([finding], session))) ?? false;
  const parcels: Parcel[] = [];
  for (const finding of apart) {
    const belongs = (other: Routable): boolean =>
      isSameChecklist(finding, other) && !hasGone(finding) && !hasGone(other);
    const checklist = parcels.find((parcel) => parcel.some(belongs));
    if (checklist) checklist.push(finding);
    else parcels.push([finding]);
  }
  return parcels.flatMap((parcel) => splitAtDamage(parcel, session, wasDone));
}

function deliveryOf(parcel: Parcel, session: SessionSummary): OpenDelivery {
  const breaches = breachesOf(parcel, session);
  const key = keyOf(breaches);
  const [{ rule_id }, ...rest] = parcel;
  const also = rest.length > 0 ? rest.map((finding) => finding.rule_id) : undefined;
  return { v: 1, key, rule_id, also, breaches, item: findingItem(key, parcel, session) };
}

function asRouted(deliveries: DoneDelivery[]): Routed[] {
  return deliveries.flatMap(({ rule_id, also = [], placement }) =>
    rule_id ? [rule_id, ...also].map((id) => ({ rule_id: id, ...placement })) : [],
  );
}

const byRef = (a: DoneDelivery, b: DoneDelivery): number =>
  a.placement.ref.localeCompare(b.placement.ref, "en", { numeric: true });

/** Sends each breach to exactly one place, however often its session is audited. */
export async function routeFindings(
  findings: Findings,
  config: Config,
): Promise<Routing & { whereabouts: Whereabouts[] }> {
  const { failures, session, aliases } = findings;
  const { split, personalRules } = config.routing;
  const { now, before } = await deliver(siteOf(session.cwd, config), (journal) => {
    const fresh = unroutedFindings(findings, journal);
    // Findings that an earlier version left waiting do not say whether their rule is personal.
    const isPersonal = ({ personal, rule_path }: Routable): boolean =>
      personal ?? ownerOf({ path: rule_path }) === "user";
    const allowed = fresh.map((finding) => ({ ...finding, personal: !personalRules && isPersonal(finding) }));
    return packed(allowed, session, journal, split).map((parcel) => deliveryOf(parcel, session));
  });
  const holding = (deliveries: DoneDelivery[], sought: Finding[]): DoneDelivery[] => {
    const names = new Set(
      sought.flatMap(({ rule_id, evidence }) => evidence.flatMap((at) => namesOf(rule_id, at, session, aliases))),
    );
    return deliveries.filter(({ breaches }) => breaches.some((breach) => names.has(breach)));
  };
  const [routed, earlier] = [holding(now, failures), holding(before, failures).sort(byRef)];
  const refs = (deliveries: DoneDelivery[], finding: Finding): string[] =>
    holding(deliveries, [finding]).map(({ placement }) => placement.ref);
  return {
    routed: asRouted(routed),
    already_routed: asRouted(earlier),
    recovered: asRouted(now.filter((delivery) => !routed.includes(delivery))),
    whereabouts: failures.map((finding) => ({ finding, now: refs(routed, finding), earlier: refs(earlier, finding) })),
  };
}
