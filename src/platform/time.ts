export const DAY_MS = 24 * 60 * 60_000;

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/i;

/** Milliseconds, or NaN. A time that names no zone is UTC, so that a record reads the same on every machine. */
export function timeOf(text: string | undefined): number {
  const [, day, clock = "00:00", zone = "Z"] = ISO_TIME.exec(text?.trim() ?? "") ?? [];
  return day ? Date.parse(`${day}T${clock}${zone.toUpperCase()}`) : Number.NaN;
}

export function isoTime(time: number): string {
  return new Date(time).toISOString().replace(".000Z", "Z");
}

export function isoDay(time: number): string {
  return isoTime(time).slice(0, 10);
}
