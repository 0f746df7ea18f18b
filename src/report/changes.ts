// Did it help? One rule's sessions, sorted by the wording and the guard that they had.
import type { GuardMode } from "../config/guard-log.ts";
import { DAY_MS, isoDay } from "../platform/time.ts";
import { wordingOf } from "../rulebook/likeness.ts";
import type { HeldRule } from "./counted.ts";
import type { Change, Counts, RuleReport, Version } from "./report.ts";
import { compare, measureOf, Sample, Samples } from "./sample.ts";

const MIN_SESSIONS = 5;

/** The sessions that began on one day, with the rule in one state. Times are in seconds. */
interface Cell {
  rule: HeldRule;
  first: number;
  last: number;
  sessions: number;
  samples: Samples;
}

/** A time through which the wording and the guard stood still. */
interface Phase {
  wording: string;
  guard: GuardMode;
  first: number;
  last: number;
  cells: Cell[];
}

const dayOf = (seconds: number): string => (seconds > 0 ? isoDay(seconds * 1000) : "");
const sampleOf = (cells: Cell[], measure: "occasions" | "calls"): Sample =>
  Sample.of(cells.map(({ samples }) => samples[measure]));
const isAlike = (a: Phase, b: Phase): boolean => a.wording === b.wording && a.guard === b.guard;

function phaseOf(cell: Cell): Phase {
  const { rule, first, last } = cell;
  return { wording: wordingOf(rule), guard: rule.guard ?? "off", first, last, cells: [cell] };
}

function joined(parts: Phase[], mayJoin: (earlier: Phase, later: Phase) => boolean): Phase[] {
  const phases: Phase[] = [];
  for (const part of parts) {
    const known = phases.findLast((phase) => isAlike(phase, part));
    if (!known || !mayJoin(known, part)) phases.push({ ...part, cells: [...part.cells] });
    else {
      known.last = Math.max(known.last, part.last);
      known.cells.push(...part.cells);
    }
  }
  return phases;
}

/** Branches and machines mix their states. One counts as having come back only where another came and went between. */
function phasesOf(cells: Cell[]): Phase[] {
  const parts = cells.map(phaseOf);
  const states = joined(parts, () => true);
  return joined(parts, (a, b) => !states.some(({ first, last }) => a.last < first && last < b.first));
}

/** The phase just before, or one beside it that differs in one thing only. */
function baselineOf(phase: Phase, earlier: Phase[], previous: Phase): Phase {
  const differsOnce = (other: Phase): boolean => (other.wording === phase.wording) !== (other.guard === phase.guard);
  return earlier.findLast((other) => other.last >= previous.first && differsOnce(other)) ?? previous;
}

function changeOf(before: Phase, after: Phase, wordings: string[]): Change {
  // The auditor's occasions are sessions, and cannot be set against code's.
  const isCoded = [...before.cells, ...after.cells].some(({ rule }) => rule.coded);
  const measured = ({ cells }: Phase): Cell[] => cells.filter(({ rule }) => rule.coded === isCoded);
  const both = [before, after].flatMap(measured);
  const of = measureOf(
    both.map(({ samples }) => samples.occasions),
    both.map(({ rule }) => rule),
  );
  const isEdit = before.wording !== after.wording;
  const checks = new Set(both.flatMap(({ rule }) => (rule.coded && rule.checks) || []));
  return {
    kind: isEdit ? "edit" : "guard",
    day: dayOf(after.first),
    version: wordings.indexOf(after.wording),
    guard: before.guard === after.guard ? undefined : after.guard,
    same_check: checks.size < 2,
    of,
    ...compare(sampleOf(measured(before), of), sampleOf(measured(after), of), MIN_SESSIONS),
  };
}

function versionOf(rule: HeldRule, cells: Cell[]): Version {
  const { id, text, path, line } = rule;
  const { applied, broken } = sampleOf(cells, "occasions");
  const from = dayOf((cells.find((cell) => !cell.rule.assumed) ?? cells[0])?.first ?? 0);
  const sessions = cells.reduce((sum, cell) => sum + cell.sessions, 0);
  return { id, text, path, line, from, sessions, applied, broken, coded: cells.some((cell) => cell.rule.coded) };
}

export class RuleHistory {
  private readonly cells = new Map<HeldRule, Map<number, Cell>>();

  addSession(rule: HeldRule, started: number, counts: Counts, calls: number): void {
    const days = this.cells.get(rule) ?? new Map<number, Cell>();
    const day = Math.floor((started * 1000) / DAY_MS);
    const cell = days.get(day) ?? { rule, first: started, last: started, sessions: 0, samples: new Samples() };
    if (cell.sessions === 0) this.cells.set(rule, days.set(day, cell));
    cell.first = Math.min(cell.first, started);
    cell.last = Math.max(cell.last, started);
    cell.sessions += 1;
    cell.samples.addSession(counts, calls);
  }

  get wordings(): HeldRule[] {
    return [...this.cells.keys()];
  }

  /** `today` is the rule as a report found it, which no session may have had yet. */
  told(today: { rule: HeldRule; time: number } | undefined): Pick<RuleReport, "versions" | "changes"> {
    const order = ({ rule }: Cell): string => `${rule.dropped ? 0 : 1} ${rule.id} ${rule.guard}`;
    const cells = [...this.cells.values()].flatMap((days) => [...days.values()]);
    cells.sort((a, b) => a.first - b.first || order(a).localeCompare(order(b)));
    if (today) {
      const time = cells.reduce((latest, { last }) => Math.max(latest, last + 1), today.time);
      // Exports say nothing of today's guards, since each machine has its own.
      const rule = { ...today.rule, assumed: false, guard: today.rule.guard ?? cells.at(-1)?.rule.guard };
      const isKnown = !today.rule.guard && cells.some((cell) => wordingOf(cell.rule) === wordingOf(rule));
      if (!isKnown) cells.push({ rule, first: time, last: time, sessions: 0, samples: new Samples() });
    }
    // A session that was judged by today's words, for want of its own, says nothing of when they came.
    const isReworded = new Set(cells.map(({ rule }) => wordingOf(rule))).size > 1;
    const dated = cells.filter(({ rule, first }) => first > 0 && !(rule.assumed && isReworded));
    const wordings = [...new Set([...dated, ...cells].map(({ rule }) => wordingOf(rule)))];
    const versions = wordings.flatMap((wording) => {
      const own = cells.filter(({ rule }) => wordingOf(rule) === wording);
      const cited = own.findLast(({ rule }) => rule.coded) ?? own.at(-1);
      return cited ? versionOf(today && wordingOf(today.rule) === wording ? today.rule : cited.rule, own) : [];
    });
    const changes = phasesOf(dated).flatMap((phase, index, phases) => {
      const previous = phases[index - 1];
      return previous ? changeOf(baselineOf(phase, phases.slice(0, index), previous), phase, wordings) : [];
    });
    return { versions, changes };
  }
}
