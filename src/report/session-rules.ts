// The rules that each past session had. Most sessions share theirs, so each set is compiled once.

import { dirname } from "node:path";
import { loadConfig } from "../config/load.ts";
import { RulesInForce, sessionRootOf } from "../engine/rules-in-force.ts";
import type { RuleSource } from "../engine/session-checks.ts";
import { isFolder } from "../platform/files.ts";
import { shortHash } from "../platform/hash.ts";
import { memoized } from "../platform/memoized.ts";
import { findProject, folderNow } from "../platform/project.ts";
import { timeOf } from "../platform/time.ts";
import { citedFile } from "../rulebook/homes.ts";
import type { RuleFlags } from "../rulebook/load.ts";
import { PastChecks } from "../rulebook/past-checks.ts";
import { GitPast, PastTree } from "../rulebook/past-tree.ts";
import { recordedFile } from "../rulebook/recorded.ts";
import type { InstructionFile, Rulebook } from "../rulebook/rule.ts";
import type { InstructionsEvent } from "../session/events.ts";
import { sentenceMarks } from "./audited.ts";
import type { Digest } from "./digest.ts";

type Loaded = Pick<InstructionsEvent, "complete" | "files">;

export interface RuleChoice extends RuleFlags {
  /** Judge every session by this project's rules, in place of its own. */
  rulesOf?: string;
}

/** What decides a session's rules, besides its own record of them. */
export interface Setting {
  sessionCwd?: string;
  format: string;
  started?: string;
}

interface InForce {
  rulebook: Rulebook;
  files: InstructionFile[];
}

/** A span of time in which one folder's rules stood still. */
interface Era {
  span: PastTree["span"];
  cwd?: string;
  basis: Digest["basis"];
  fingerprint: string;
  warnings: string[];
  /** Whether a file, as rules cite it, is read as it is today for want of its past. */
  assumes(path: string): boolean;
  inForce(loaded: Loaded[], sessionCwd: string | undefined): InForce;
}

const MAX_RULEBOOKS = 20;

/** The folder itself, or for a removed worktree or subfolder, the repository that held it. */
export function survivingFolder(named: string): string | undefined {
  const folder = folderNow(named);
  if (isFolder(folder)) return folder;
  let parent = dirname(folder);
  while (!isFolder(parent) && dirname(parent) !== parent) parent = dirname(parent);
  const project = parent === "." ? undefined : findProject(parent);
  return project?.gitFolder && project.worktree;
}

export class SessionRules implements RuleSource {
  private readonly loaded: Loaded[] = [];
  private inForce: InForce | undefined;

  constructor(
    readonly era: Era,
    readonly sessionRoot: string,
    private readonly sessionCwd: string | undefined,
  ) {}

  get basis(): Digest["basis"] {
    return this.loaded.some(({ complete }) => complete) ? "recorded" : this.era.basis;
  }

  assumes(path: string): boolean {
    return this.basis === "today" && this.era.assumes(path);
  }

  note(loaded: Loaded): boolean {
    this.inForce = undefined;
    return this.era.basis !== "given" && this.loaded.push(loaded) > 0;
  }

  rulebook(): Rulebook {
    return this.current().rulebook;
  }

  get sentences(): string[] {
    return sentenceMarks(this.current().files);
  }

  private current(): InForce {
    this.inForce ??= this.era.inForce(this.loaded, this.sessionCwd);
    return this.inForce;
  }
}

export class RuleArchive {
  readonly warnings = new Set<string>();
  private readonly past = new GitPast();
  private readonly eras = memoized((_folder: string): Era[] => []);
  private readonly survivor = memoized(survivingFolder);
  private readonly rootOf = memoized(sessionRootOf);
  private readonly todaysFile = memoized((key: string) => {
    const [path = "", sessionRoot = "", cwd] = key.split("\0");
    const places = { sessionRoot, root: cwd ? findProject(cwd).worktree : undefined };
    return shortHash(recordedFile({ path, origin: "Project", content: "" }, false, places)[0]?.onDisk ?? "");
  });

  constructor(private readonly choice: RuleChoice) {}

  rulesFor(setting: Setting): SessionRules {
    const era = this.eraOf(setting);
    return new SessionRules(era, this.rootOf(setting.sessionCwd ?? era.cwd ?? ""), setting.sessionCwd);
  }

  /** It changes whenever the session would be judged differently. Today's files lend pins and mutes to a record. */
  fingerprint(setting: Setting, recordedPaths: string[]): string {
    const { era, sessionRoot } = this.rulesFor(setting);
    const lent = recordedPaths.map((path) => this.todaysFile(`${path}\0${sessionRoot}\0${era.cwd ?? ""}`));
    return [era.fingerprint, shortHash(sessionRoot), ...lent].join("");
  }

  private eraOf({ sessionCwd, format, started }: Setting): Era {
    const time = timeOf(started) || 0;
    const cwd = this.choice.rulesOf ?? (sessionCwd === undefined ? undefined : this.survivor(sessionCwd));
    const eras = this.eras(`${format} ${cwd}`);
    const known = eras.find(({ span }) => span.from <= time && time < span.until);
    if (known) return known;
    const era = this.newEra(cwd, format, time);
    for (const warning of era.warnings) this.warnings.add(warning);
    eras.push(era);
    return era;
  }

  private newEra(cwd: string | undefined, format: string, time: number): Era {
    const { rulesOf: _, ...flags } = this.choice;
    const tree = new PastTree(this.past, time);
    const root = cwd === undefined ? "" : findProject(cwd).worktree;
    const checks = new PastChecks(tree, root);
    const config = loadConfig(cwd);
    const compile = (loaded: Loaded[], sessionCwd?: string): InForce => {
      let files: InstructionFile[] = [];
      const rulebook = checks.rulebook((past) => {
        const source = new RulesInForce({ ...flags, cwd, config, tree: past }, { cwd: sessionCwd, format });
        // Dismissals are applied to the counts, so that making or undoing one needs no new reading.
        source.choices.dismissals = [];
        for (const each of loaded) source.note(each);
        files = source.files();
        return source.rulebook();
      });
      return { rulebook, files };
    };
    const unrecorded = compile([]);
    const { rulebook } = unrecorded;
    const given = Boolean(flags.ruleFiles?.length);
    const basis = given ? "given" : cwd && tree.covers(cwd) && tree.assumed.size === 0 ? "git" : "today";
    const recorded = new Map<string, InForce>();
    return {
      span: tree.span,
      cwd,
      basis,
      fingerprint: shortHash(JSON.stringify([rulebook.rules, config.config, checks.stamp, cwd, basis])),
      warnings: rulebook.warnings,
      assumes: (path): boolean => tree.assumed.has(citedFile(path, root)),
      inForce(loaded, sessionCwd): InForce {
        if (loaded.length === 0) return unrecorded;
        const key = JSON.stringify([sessionCwd, loaded]);
        const book = recorded.get(key) ?? compile(loaded, sessionCwd);
        if (recorded.size >= MAX_RULEBOOKS) recorded.clear();
        recorded.set(key, book);
        return book;
      },
    };
  }
}
