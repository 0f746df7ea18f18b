import type { Row, Time } from "./measure.ts";

const ratio = (ours: number, theirs: number, unit: string): string =>
  `${(ours / theirs).toFixed(2)} x (${ours.toFixed(0)} ${unit} against ${theirs.toFixed(0)})`;

export function timeRatios(ours: Time, theirs: Time): string {
  return `${ratio(ours.wall, theirs.wall, "ms")}; CPU ${ratio(ours.cpu, theirs.cpu, "ms")}`;
}

/** The goal is for wall time. On a busy machine, CPU time is the steadier figure. */
export function timeRow(work: string, limit: number, base: string, ours: Time, theirs: Time): Row {
  const holds = ours.wall <= limit * theirs.wall;
  return { work, goal: `at most ${limit} x ${base}`, measured: timeRatios(ours, theirs), holds };
}

export function memoryRow(work: string, limit: number, megabytes: number): Row {
  return { work, goal: `under ${limit} MB`, measured: `${megabytes.toFixed(0)} MB`, holds: megabytes < limit };
}

export function growthRow(work: string, megabytes: number, ofATenth: number): Row {
  const measured = ratio(megabytes, ofATenth, "MB");
  return { work, goal: "under 2 x the memory", measured, holds: megabytes < 2 * ofATenth };
}
