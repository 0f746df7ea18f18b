import { timeOf } from "../../platform/time.ts";
import { type LedgerSummary, TOP_ITEMS } from "../query.ts";
import type { Snapshot } from "./snapshot.ts";

interface MergedProject {
  project: string;
  /** Null where no machine has a ledger for it. */
  events: number | null;
  last_ts: string | null;
  /** Summed over each machine's own top items, so a count can be too low. */
  top: LedgerSummary["top"];
  machines: { machine: string; ledger: LedgerSummary | null }[];
}

export interface Fleet {
  machines: Pick<Snapshot, "machine" | "ts">[];
  /** The lengths in days of the windows that were added up. */
  days: number[];
  projects: MergedProject[];
}

const byTime = (a: string, b: string): number => timeOf(a) - timeOf(b);

function mergeProject(project: string, machines: MergedProject["machines"]): MergedProject {
  const ledgers = machines.flatMap(({ ledger }) => ledger ?? []);
  const counts = new Map<string, number>();
  for (const { name, count } of ledgers.flatMap(({ top }) => top)) counts.set(name, (counts.get(name) ?? 0) + count);
  const top = [...counts].map(([name, count]) => ({ name, count })).sort((a, b) => b.count - a.count);
  const times = ledgers.flatMap(({ last_ts }) => last_ts ?? []).sort(byTime);
  const events = ledgers.length > 0 ? ledgers.reduce((sum, ledger) => sum + ledger.events, 0) : null;
  return { project, events, last_ts: times.at(-1) ?? null, top: top.slice(0, TOP_ITEMS), machines };
}

/** One entry for each project, busiest first. Only a machine's newest snapshot counts. */
export function mergeSnapshots(snapshots: Snapshot[]): Fleet {
  const byMachine = new Map(snapshots.toSorted((a, b) => byTime(a.ts, b.ts)).map((one) => [one.machine, one]));
  const newest = [...byMachine.values()].sort((a, b) => a.machine.localeCompare(b.machine));
  const byProject = new Map<string, MergedProject["machines"]>();
  const days = new Set<number>();
  for (const { machine, projects } of newest) {
    for (const { project, ledger } of projects) {
      byProject.set(project, [...(byProject.get(project) ?? []), { machine, ledger }]);
      if (ledger) days.add(ledger.days);
    }
  }
  return {
    machines: newest.map(({ machine, ts }) => ({ machine, ts })),
    days: [...days].sort((a, b) => a - b),
    projects: [...byProject]
      .map(([project, machines]) => mergeProject(project, machines))
      .sort((a, b) => (b.events ?? -1) - (a.events ?? -1) || a.project.localeCompare(b.project)),
  };
}
