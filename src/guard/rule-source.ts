import { basename, dirname, join } from "node:path";
import { configFiles, spellingsOf } from "../config/files.ts";
import { RulesInForce } from "../engine/rules-in-force.ts";
import type { RuleSource } from "../engine/session-checks.ts";
import { choicesPath, findProject } from "../platform/project.ts";
import { fileStamp, type Stamps } from "../platform/stamps.ts";
import { citedFile } from "../rulebook/homes.ts";
import type { Rulebook } from "../rulebook/rule.ts";
import { DISK, type Tree } from "../rulebook/tree.ts";
import { guardsOf } from "./standing.ts";

export interface GuardedSource extends RuleSource {
  /** Every file that the rules depend on, as it was when it was looked at. A missing one counts too. */
  sources: Stamps;
}

function settingsFiles(folder: string): string[] {
  return configFiles(folder).flatMap(({ path, onlyKeys }) =>
    onlyKeys ? path : [path, ...spellingsOf(join(dirname(path), "checks.yml"))],
  );
}

function watchedDisk(watch: (path: string) => string): Tree {
  return {
    ...DISK,
    has: (path) => DISK.has(watch(path)),
    read: (path) => DISK.read(watch(path)),
    // Any other folder changes with the agent's own work.
    filesUnder: (folder, ...rest) => DISK.filesUnder(basename(folder) === "rules" ? watch(folder) : folder, ...rest),
  };
}

/** The session's rules that are guarded. It loads the compiler and the config parser, which most calls do without. */
export function guardedSource(folder: string, sessionCwd: string | undefined): GuardedSource {
  const sources: Stamps = {};
  const watch = (path: string): string => {
    sources[path] ??= fileStamp(path);
    return path;
  };
  const project = findProject(folder);
  for (const path of [choicesPath(project), ...settingsFiles(folder)]) watch(path);
  const session = { cwd: sessionCwd, format: "claude-transcript" };
  const all = new RulesInForce({ cwd: folder, tree: watchedDisk(watch) }, session);
  return {
    sessionRoot: all.sessionRoot,
    sources,
    note: (loaded): boolean => all.note(loaded),
    rulebook(): Rulebook {
      // The file on disk lends its pins and mutes to the transcript's record of it.
      for (const { path } of all.files()) watch(citedFile(path, project.worktree));
      const { rules } = guardsOf(folder, all.rulebook(), all.config.config, all.choices);
      return { rules: rules.filter(({ mode }) => mode !== "off"), observed: [], off: [], warnings: [] };
    },
  };
}
