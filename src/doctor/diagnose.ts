import { join } from "node:path";
import { loadConfig } from "../config/load.ts";
import { type Config, configSchema } from "../config/schema.ts";
import type { Scope } from "../findings/result.ts";
import { errorMessage } from "../platform/errors.ts";
import { isFile, listFolder, readUtf8 } from "../platform/files.ts";
import { logPath } from "../platform/log.ts";
import { findProject } from "../platform/project.ts";
import { storeFaults } from "../platform/store.ts";
import { Chain, type Rung } from "../routing/chain.ts";
import { siteOf } from "../routing/destination.ts";
import { keptFindingsFolder } from "../routing/destinations/state-folder.ts";
import { endedSessions, isWaiting } from "../routing/ended.ts";
import { readJournal } from "../routing/journal.ts";
import { loadRulebook } from "../rulebook/load.ts";
import type { Rulebook } from "../rulebook/rule.ts";
import { installation, type Part } from "./installation.ts";

const LOG_LINES = 10;

export interface Diagnosis {
  project: string;
  parts: Part[];
  warnings: string[];
  rules: {
    compile_due?: Rulebook["compileDue"];
    on: { id: string; checked_by: string; reason: string }[];
    off: { id: string; reason: string }[];
  };
  /** Each scope's rungs in order: the first without a fault takes the findings. */
  destinations: Record<Scope, Rung[]>;
  exit: Config["exit"];
  /** What has been found and has not reached an issue or a backlog. */
  waiting: string[];
  log: { path: string; lines: string[] };
}

/** A fault in the config or the rules must not stop the command that is there to show it. */
function readSetup(cwd: string): { config: Config; rulebook: Omit<Rulebook, "observed">; part: Part } {
  try {
    const loaded = loadConfig(cwd);
    const detail = loaded.layers.map(({ path }) => path).join(", ") || "no file, so the defaults apply";
    const rulebook = loadRulebook({ cwd, config: loaded });
    return { config: loaded.config, rulebook, part: { name: "config", status: "ok", detail } };
  } catch (error) {
    const part: Part = { name: "config", status: "fault", detail: errorMessage(error) };
    const warnings = ["No audit runs until the config is mended. The destinations below are the defaults"];
    return { config: configSchema.parse({}), rulebook: { rules: [], off: [], warnings }, part };
  }
}

function waiting(cwd: string): string[] {
  const sessions = endedSessions(cwd)
    .filter(isWaiting)
    .map(({ sessionId, time, findings }) => {
      const what = findings ? `${findings.failures.length} unrouted failure(s)` : "could not be audited";
      return `Session of ${time.slice(0, 10)}: ${what}. Run /session-audit ${sessionId}`;
    });
  const open = readJournal(findProject(cwd)).open.map(({ item }) => `Not yet confirmed as filed: ${item.title}`);
  const kept = listFolder(keptFindingsFolder()).map((name) => `No backlog took ${join(keptFindingsFolder(), name)}`);
  return [...sessions, ...open, ...kept];
}

/** Looks at everything that an audit of this project depends on. It writes nothing. */
export async function diagnose(cwd: string): Promise<Diagnosis> {
  const { worktree } = findProject(cwd);
  const { config, rulebook, part } = readSetup(cwd);
  const chain = new Chain(siteOf(cwd, config));
  const log = (isFile(logPath()) && readUtf8(logPath())) || "";
  // Reading what waits is what sets a damaged file aside.
  const unfiled = waiting(cwd);
  return {
    project: worktree,
    parts: [...installation(worktree), part],
    warnings: [...storeFaults(), ...rulebook.warnings],
    rules: {
      compile_due: rulebook.compileDue,
      on: rulebook.rules.map(({ id, checkedBy, reason }) => ({ id, checked_by: checkedBy, reason })),
      off: rulebook.off.map(({ id, reason }) => ({ id, reason })),
    },
    destinations: { configurator: await chain.survey("configurator"), project: await chain.survey("project") },
    exit: config.exit,
    waiting: unfiled,
    log: { path: logPath(), lines: log.split("\n").filter(Boolean).slice(-LOG_LINES) },
  };
}
