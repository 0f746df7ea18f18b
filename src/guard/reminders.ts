import * as z from "zod/mini";
import { readChoices } from "../config/choices.ts";
import { loadConfig } from "../config/load.ts";
import { startDetached } from "../platform/bundled.ts";
import { findProject, projectStatePath } from "../platform/project.ts";
import { type Format, readStored } from "../platform/store.ts";
import { clip, estimateTokens, squeeze } from "../platform/text.ts";

const MAX_TOKENS = 99;
const MAX_RULES = 3;
const OPENING = "session-audit: rules broken lately, so take care:";

export const REMINDERS: Format<{ rules: { id: string; text: string }[] }> = {
  holds: "the rules broken lately",
  parser: z.object({ rules: z.array(z.object({ id: z.string(), text: z.string() })) }),
  cache: true,
};

export function remindersPath(folder: string): string {
  return projectStatePath(findProject(folder), "reminders.json");
}

/** The first few rules that fit in under 100 tokens; nothing where there are none. */
export function reminderText(rules: string[]): string | undefined {
  const lines: string[] = [];
  for (const rule of rules) {
    const line = `- ${clip(squeeze(rule), 200)}`;
    if (lines.length < MAX_RULES && estimateTokens([OPENING, ...lines, line].join("\n")) <= MAX_TOKENS)
      lines.push(line);
  }
  return lines.length > 0 ? [OPENING, ...lines].join("\n") : undefined;
}

/** Counting the breaks reads history, which no hook may wait for. False where reminders are off. */
export function refreshReminders(folder: string): boolean {
  const { reminders } = loadConfig(folder).config;
  if (reminders) startDetached("worker-reminders", [folder]);
  return reminders;
}

export function takeReminder(folder: string): string | undefined {
  const stored = readStored(remindersPath(folder), REMINDERS)?.rules ?? [];
  if (!refreshReminders(folder)) return undefined;
  const { dismissals } = readChoices(folder);
  const isMuted = (id: string): boolean => dismissals.some(({ rule_id, finding }) => rule_id === id && !finding);
  return reminderText(stored.filter(({ id }) => !isMuted(id)).map(({ text }) => text));
}
