import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { configFiles, configMentions } from "../config/files.ts";
import { errorMessage } from "../platform/errors.ts";
import { listFolder } from "../platform/files.ts";
import { stateFolder, statePath } from "../platform/folders.ts";
import type { HookInput, HookOutput } from "../platform/hook.ts";
import { rememberProject } from "../platform/known-projects.ts";
import { logFault } from "../platform/log.ts";
import { memoizedWeakly } from "../platform/memoized.ts";
import { prunePointers, writePointer } from "../platform/pointer.ts";
import { choicesPath, findProject } from "../platform/project.ts";
import { readAllStored, storedFiles, takeAnnouncements } from "../platform/store.ts";
import { JOURNAL_HOLDS, journalPath } from "../routing/journal-paths.ts";
import { takeNotice } from "../routing/notices.ts";
import { isHeadless, projectFolder } from "./host.ts";
import { exitsFolder, handoffFiles } from "./paths.ts";

/** What one step has to say: `message` to the user, `context` to the agent. */
interface Greeting {
  message?: string;
  context?: string;
}

type Step = (input: HookInput) => Greeting | undefined | Promise<Greeting | undefined>;

const projectOf = memoizedWeakly((input: HookInput) => findProject(projectFolder(input)));
const configsOf = memoizedWeakly((input: HookInput) =>
  configFiles(projectFolder(input)).filter(({ path }) => existsSync(path)),
);

function pointToSession(input: HookInput): undefined {
  prunePointers();
  writePointer(input, Date.now());
}

/** A compaction comes in the middle of work, where a message would interrupt. */
function canGreet(input: HookInput): boolean {
  return !isHeadless() && input.fields.source !== "compact";
}

function announceFindings(input: HookInput): Greeting | undefined {
  return canGreet(input) ? { message: takeNotice(projectOf(input)) } : undefined;
}

async function resumeInterrupted(input: HookInput): Promise<undefined> {
  const folder = projectFolder(input);
  const unfinished = [handoffFiles(), storedFiles(exitsFolder()), listFolder(journalPath(projectOf(input), "open"))];
  if (unfinished.flat().length === 0) return;
  (await import("../platform/bundled.ts")).startDetached("worker-exit-audit", [folder]);
}

/** A plugin's command is not on the user's PATH, so they are told once where to find it. */
function introduce(input: HookInput): Greeting | undefined {
  if (!canGreet(input) || existsSync(statePath("introduced"))) return undefined;
  writeFileSync(join(stateFolder(), "introduced"), "");
  return {
    message:
      "session-audit is on. /session-audit audits this session; /audit-tools has report, rules, doctor, guard, show and dismiss.",
  };
}

/** Hooks fail open, so a broken config would otherwise turn the guard and the audit off in silence. */
async function warnOfConfig(input: HookInput): Promise<Greeting | undefined> {
  const folder = projectFolder(input);
  if (configsOf(input).length === 0) return undefined;
  const { loadConfig } = await import("../config/load.ts");
  try {
    loadConfig(folder);
    return undefined;
  } catch (error) {
    return { message: `session-audit cannot audit or guard: ${errorMessage(error)}` };
  }
}

function markProject(input: HookInput): undefined {
  rememberProject(projectOf(input));
}

/** Hooks fail open, so nothing else would tell the user that a stored file is damaged. */
async function warnOfDamage(input: HookInput): Promise<Greeting | undefined> {
  if (!canGreet(input)) return undefined;
  const project = projectOf(input);
  // The journal's schemas are too slow to load here. What only they would find is announced once it is used.
  const parser = (fields: object): object => fields;
  for (const part of ["open", "done"] as const)
    readAllStored(journalPath(project, part), { holds: JOURNAL_HOLDS, parser });
  if (existsSync(choicesPath(project))) (await import("../config/choices.ts")).setAsideDamagedChoices(project.worktree);
  return {
    message: takeAnnouncements()
      .map((line) => `session-audit: ${line}`)
      .join("\n"),
  };
}

async function remind(input: HookInput): Promise<Greeting | undefined> {
  const folder = projectFolder(input);
  if (configsOf(input).length === 0 || !configMentions(folder, "reminders")) return undefined;
  return { context: (await import("../guard/reminders.ts")).takeReminder(folder) };
}

const STEPS: Step[] = [
  pointToSession,
  markProject,
  introduce,
  warnOfConfig,
  warnOfDamage,
  announceFindings,
  resumeInterrupted,
  remind,
];

/** Runs every step. One that fails costs only its own greeting. */
export async function startSession(input: HookInput): Promise<HookOutput | undefined> {
  const greetings: Greeting[] = [];
  for (const step of STEPS) {
    try {
      greetings.push((await step(input)) ?? {});
    } catch (error) {
      logFault("session-start", error);
    }
  }
  const joined = (part: keyof Greeting): string | undefined =>
    greetings.flatMap((greeting) => greeting[part] || []).join("\n") || undefined;
  const [systemMessage, additionalContext] = [joined("message"), joined("context")];
  if (!additionalContext) return systemMessage ? { systemMessage } : undefined;
  return { systemMessage, hookSpecificOutput: { hookEventName: "SessionStart", additionalContext } };
}
