import { type Choices, readChoices } from "../config/choices.ts";
import { type LoadedConfig, loadConfig } from "../config/load.ts";
import { isFolder } from "../platform/files.ts";
import { resolvePortable } from "../platform/portable-path.ts";
import { findProject, realPath } from "../platform/project.ts";
import type { Agent } from "../rulebook/discover.ts";
import { within } from "../rulebook/homes.ts";
import { instructionFiles, loadRulebook, type RuleFlags } from "../rulebook/load.ts";
import { recordedFile } from "../rulebook/recorded.ts";
import { splitRecord } from "../rulebook/recorded-codex.ts";
import type { InstructionFile, Rulebook } from "../rulebook/rule.ts";
import type { Tree } from "../rulebook/tree.ts";
import type { InstructionsEvent } from "../session/events.ts";

export interface RulesRequest extends RuleFlags {
  /** The project whose rules and config apply. Default: the session's own, where it exists. */
  cwd?: string;
  /** Where to look for instruction files when the transcript records none. */
  tree?: Tree;
  /** Take the rules from `tree` alone, whatever the transcript says was loaded. */
  ignoreRecorded?: boolean;
  /** In place of the config on disk. */
  config?: LoadedConfig;
}

/** The top of the project, as the transcript spells it. */
export function sessionRootOf(sessionCwd: string): string {
  const depth = isFolder(sessionCwd) ? within(findProject(sessionCwd).worktree, realPath(sessionCwd)) : undefined;
  return resolvePortable(sessionCwd, depth ? depth.replace(/[^/]+/g, "..") : ".");
}

/** The rules that a session had. A transcript's record of them beats what is on disk today. */
export class RulesInForce {
  readonly cwd: string | undefined;
  readonly sessionRoot: string;
  readonly config: LoadedConfig;
  readonly choices: Choices;
  /** Whether the transcript said which files were loaded. */
  recorded = false;
  private readonly agent: Agent;
  private found: { files: InstructionFile[]; warnings: string[] } | undefined;

  constructor(
    private readonly request: RulesRequest,
    session: { cwd?: string; format: string },
  ) {
    const sessionCwd = session.cwd ?? request.cwd ?? "";
    this.cwd = request.cwd ?? (isFolder(sessionCwd) ? sessionCwd : undefined);
    this.sessionRoot = sessionRootOf(sessionCwd);
    this.config = request.config ?? loadConfig(this.cwd);
    this.choices = readChoices(this.cwd);
    this.agent = session.format.startsWith("codex") ? "codex" : session.format.startsWith("pi") ? "pi" : "claude";
  }

  /** Takes in what the host loaded. False where that changes nothing. */
  note({ complete, files }: Pick<InstructionsEvent, "complete" | "files">): boolean {
    if (this.request.ruleFiles?.length || this.request.ignoreRecorded) return false;
    const root = this.cwd && findProject(this.cwd).worktree;
    const places = { sessionRoot: this.sessionRoot, root, configuratorPath: this.config.config.configurator.path };
    const loaded = files.flatMap((record) =>
      recordedFile(record, !complete, places).flatMap((file) =>
        this.agent === "codex" ? this.codexFilesIn(file, record.origin, files.length === 1) : file,
      ),
    );
    const known = complete ? (this.recorded ? this.files().filter(({ binding }) => binding) : []) : this.files();
    if (!complete && loaded.every((file) => known.some(({ path, text }) => path === file.path && text === file.text)))
      return false;
    this.found = {
      files: [...known.filter((old) => !loaded.some(({ path }) => path === old.path)), ...loaded],
      warnings: [],
    };
    this.recorded ||= complete;
    return true;
  }

  rulebook(tree: Tree | undefined = this.request.tree): Rulebook {
    const { cwd, config, choices } = this;
    const book = loadRulebook({
      ...this.request,
      cwd,
      config,
      choices,
      tree,
      agent: this.agent,
      ruleFiles: undefined,
      files: this.files(),
    });
    return { ...book, warnings: [...book.warnings, ...(this.found?.warnings ?? [])] };
  }

  /** Older versions do not mark the user's part where it stands `alone`. */
  private codexFilesIn(record: InstructionFile, origin: string, alone: boolean): InstructionFile[] {
    const search = (cwd?: string): InstructionFile[] =>
      instructionFiles({ ...this.request, cwd, config: this.config, agent: "codex" }).files;
    const users = search();
    if (origin === "User") return splitRecord(record.text, users, users[0] ?? record);
    const projects = search(this.cwd)
      .slice(users.length)
      .filter(({ binding }) => !binding);
    return splitRecord(record.text, alone ? [...users, ...projects] : projects, projects[0] ?? record);
  }

  /** The instruction files in force, whole: as the transcript recorded them, or else as the tree has them. */
  files(): InstructionFile[] {
    this.found ??= instructionFiles({ ...this.request, cwd: this.cwd, config: this.config, agent: this.agent });
    return this.found.files;
  }
}
