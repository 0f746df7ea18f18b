// Taking back breaches that were routed, or that wait to be.
import { logFault } from "../platform/log.ts";
import { findProject } from "../platform/project.ts";
import { DESTINATIONS } from "./destinations.ts";
import { dropWaiting } from "./ended.ts";
import type { Placement } from "./item.ts";
import {
  type DoneDelivery,
  dropOpen,
  keysOfDelivery,
  type OpenDelivery,
  type Retraction,
  readJournal,
  retractionOf,
  saveDone,
  saveOpen,
  withJournal,
} from "./journal.ts";

/** An item that held one of the breaches. */
export interface Affected extends Placement {
  /** `stands`: it holds other breaches too. `unmarked`: only the user can change it, as with any issue. */
  outcome: "marked" | "unmarked" | "stands";
}

/** Brings what was filed in line with the journal. */
export async function markFiled(delivery: DoneDelivery): Promise<boolean> {
  const { key, placement } = delivery;
  const destination = DESTINATIONS.find(({ name }) => name === placement.destination);
  try {
    return (await destination?.mark?.(key, placement, retractionOf(delivery)?.state ?? "Open")) ?? false;
  } catch (error) {
    logFault("mark-item", error);
    return false;
  }
}

function changed<D extends OpenDelivery | DoneDelivery>(deliveries: D[], keys: string[], retraction?: Retraction): D[] {
  return deliveries.flatMap((delivery) => {
    const named = keysOfDelivery(delivery).filter((key) => keys.includes(key));
    const others = Object.entries(delivery.retracted ?? {}).filter(([key]) => !named.includes(key));
    const retracted = Object.fromEntries([...others, ...(retraction ? named.map((key) => [key, retraction]) : [])]);
    return named.length > 0 ? { ...delivery, retracted } : [];
  });
}

/** With no `retraction`, the breaches stand again. `cwd` is the audited session's project, where it has one here. */
export async function retract(cwd: string | undefined, keys: string[], retraction?: Retraction): Promise<Affected[]> {
  if (cwd && retraction) await dropWaiting(cwd, keys);
  const project = cwd ? findProject(cwd) : undefined;
  return withJournal(project, async ({ open, done }) => {
    for (const delivery of changed(open, keys, retraction)) {
      if (retractionOf(delivery) && !delivery.attempt) dropOpen(project, delivery);
      else saveOpen(project, delivery);
    }
    const affected: Affected[] = [];
    for (const delivery of changed(done, keys, retraction)) {
      saveDone(project, delivery);
      const stands = retraction && !retractionOf(delivery);
      const outcome = stands ? "stands" : (await markFiled(delivery)) ? "marked" : "unmarked";
      affected.push({ ...delivery.placement, outcome });
    }
    return affected;
  });
}

/** For breaches that an auditor overturned. Pass every key of each (`keysOf`). */
export function withdraw(cwd: string | undefined, keys: string[], reason: string): Promise<Affected[]> {
  return retract(cwd, keys, { state: "Withdrawn", reason });
}

/** For breaches that are failures again: opens what was withdrawn if an auditor has spoken, and says where it stands. */
export async function reinstate(cwd: string | undefined, keys: string[], isJudged: boolean): Promise<string[]> {
  if (keys.length === 0) return [];
  const { done } = readJournal(cwd ? findProject(cwd) : undefined);
  const withdrawnIn = ({ retracted }: DoneDelivery): string[] =>
    keys.filter((key) => retracted?.[key]?.state === "Withdrawn");
  const held = done.filter((delivery) => withdrawnIn(delivery).length > 0);
  if (held.length === 0) return [];
  if (!isJudged)
    return held
      .filter(retractionOf)
      .map(({ placement }) => `${placement.ref} stays withdrawn: an auditor overturned it`);
  return (await retract(cwd, held.flatMap(withdrawnIn))).map(({ ref, location, outcome }) =>
    outcome === "marked" ? `${ref} is marked Open` : `${ref} was withdrawn, and is yours to reopen: ${location}`,
  );
}

/** What to tell the user of an item that was withdrawn or dismissed. */
export function retractionLine({ ref, location, destination, outcome }: Affected, state: Retraction["state"]): string {
  if (outcome === "marked") return `${ref} is marked ${state}`;
  if (outcome === "stands") return `${ref} stays open, since it holds other breaches too`;
  return destination === "github"
    ? `Issue ${ref} is yours to close: ${location}`
    : `${ref} could not be marked ${state}`;
}
