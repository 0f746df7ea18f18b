import { writeStored } from "../platform/store.ts";
import { recentBreaks } from "../report/recent-breaks.ts";
import { loadRulebook } from "../rulebook/load.ts";
import { REMINDERS, remindersPath } from "./reminders.ts";

const KEPT = 10;

/** Stores the most broken of the rules that still stand, for the next session start to restate. */
export async function countReminders(folder: string, now: number): Promise<void> {
  const off = new Set(loadRulebook({ cwd: folder }).off.map(({ id }) => id));
  const rules = (await recentBreaks(folder, now)).flatMap(({ id, text }) => (off.has(id) ? [] : { id, text }));
  writeStored(remindersPath(folder), REMINDERS, { rules: rules.slice(0, KEPT) });
}
