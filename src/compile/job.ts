// What there is to compile: the files, what is already known of them, and the sections that are new or changed.
import { join } from "node:path";
import { loadConfig } from "../config/load.ts";
import { UserError } from "../platform/errors.ts";
import { nearest } from "../platform/nearest.ts";
import { findProject } from "../platform/project.ts";
import {
  type ChecksFile,
  compiledHashes,
  deletedChecks,
  type Entry,
  type Owner,
  ownerOf,
  sentenceHash,
} from "../rulebook/checks-file.ts";
import { ruleAtLine } from "../rulebook/cited-line.ts";
import { readChecksFile, tieOf, withEntry } from "../rulebook/compiled-rules.ts";
import { sentencesOf } from "../rulebook/directives.ts";
import { type LinkedDocument, linkedDocuments } from "../rulebook/documents.ts";
import { instructionFiles } from "../rulebook/load.ts";
import type { InstructionFile, Rule } from "../rulebook/rule.ts";
import { type Section, sectionAt, sectionsOf } from "../rulebook/sections.ts";

export interface Source extends InstructionFile, Partial<Pick<LinkedDocument, "linkedFrom">> {
  owner: Owner;
  /** Its name in checks.yml. The user's file serves every project, so there a name says which. */
  stored: string;
  due: Section[];
}

export interface Known {
  entry: Entry;
  owner: Owner;
  /** Where its sentence stands today. */
  at?: { source: Source; line: number };
  /** Whether its passage is to be compiled again. */
  due: boolean;
}

/** A sentence whose check a person deleted. */
interface Deleted {
  id: string;
  source: Source;
  line: number;
  text: string;
}

export interface Job {
  root: string;
  sources: Source[];
  checks: Record<Owner, ChecksFile | undefined>;
  known: Known[];
  deleted: Deleted[];
  /** Deleted, and asked for with `--again`. */
  restored: Deleted[];
  /** `read` the sections that are due, or `review` what code found when it tried the checks. */
  stage: "read" | "review" | "done";
  warnings: string[];
}

export interface JobRequest {
  cwd: string;
  /** Ids of checks whose passages are compiled although they have not changed, or `all`. */
  again?: string[];
}

export function allInstructionFiles(root: string): { files: InstructionFile[]; warnings: string[] } {
  const config = loadConfig(root);
  const found = (["claude", "codex", "pi"] as const).map((agent) => instructionFiles({ cwd: root, config, agent }));
  const files = new Map(found.flatMap((each) => each.files).map((file) => [file.path, file]));
  // A file that one agent loads for a folder may be one that another is told to follow everywhere.
  for (const { path, binding } of found.flatMap((each) => linkedDocuments(each.files, root))) {
    const file = files.get(path);
    if (file && !binding) files.set(path, { ...file, binding });
  }
  return { files: [...files.values()], warnings: [...new Set(found.flatMap(({ warnings }) => warnings))] };
}

function readChecks(owner: Owner, root: string): ChecksFile | undefined {
  const checks = readChecksFile(owner, root);
  // Writing over an entry that cannot be read would lose someone's edit.
  if (checks?.faults[0]) throw new UserError(checks.faults[0], "Mend or delete it, then compile again");
  return checks;
}

function knownIn(checks: ChecksFile | undefined, owner: Owner, sources: Source[]): Known[] {
  const own = sources.filter((source) => source.owner === owner);
  const named = own.map((source) => ({ ...source, path: source.stored }));
  return (checks?.entries ?? []).map((entry) => {
    const tie = tieOf(entry, named);
    const source = tie && own.find(({ stored }) => stored === tie.file.path);
    return {
      entry,
      owner,
      at: source && { source, line: tie.line },
      due: tie !== undefined && tie.standing !== "fresh",
    };
  });
}

/** Where the sentences of the deleted checks stand today. A model can also cite a line that is no sentence. */
function findDeleted(checks: Job["checks"], sources: Source[]): Deleted[] {
  return sources.flatMap((source) => {
    const file = checks[source.owner];
    const gone = file ? deletedChecks(file) : [];
    if (gone.length === 0) return [];
    const lines = source.text.split("\n").map((text, index) => ({ text, line: index + 1 }));
    const places = new Map([...lines, ...sentencesOf(source.text)].map((each) => [sentenceHash(each.text), each]));
    return gone.flatMap(({ id, sentences }) =>
      sentences.flatMap((hash) => places.get(hash) ?? []).map(({ text, line }) => ({ id, source, line, text })),
    );
  });
}

function hashesAskedFor(again: string[], known: Known[], deleted: Deleted[]): Set<string | undefined> {
  const checks = [...known.map(({ entry, at }) => ({ id: entry.id, at })), ...deleted.map((at) => ({ id: at.id, at }))];
  const ids = checks.map(({ id }) => id);
  const unknown = again.find((id) => id !== "all" && !ids.includes(id));
  if (unknown)
    throw new UserError(`No compiled check is called ${unknown}`, ids[0] && `Did you mean ${nearest(unknown, ids)}?`);
  const asked = checks.filter(({ id }) => again.includes(id));
  return new Set(asked.map(({ at }) => at && sectionAt(at.source.text, at.line)?.hash));
}

export function planJob({ cwd, again = [] }: JobRequest): Job {
  const root = findProject(cwd).worktree;
  const { files, warnings } = allInstructionFiles(root);
  const checks = { project: readChecks("project", root), user: readChecks("user", root) };
  const shared = files.filter((file) => ownerOf(file) === "project");
  const linked = linkedDocuments(shared, root).filter((document) => ownerOf(document) === "project");
  const sources = [...files, ...linked].map((file): Source => {
    const owner = ownerOf(file);
    const stored = owner === "user" && !/^[~/]|^[A-Za-z]:/.test(file.path) ? join(root, file.path) : file.path;
    return { ...file, owner, stored, due: [] };
  });
  const known = [...knownIn(checks.project, "project", sources), ...knownIn(checks.user, "user", sources)];
  const gone = findDeleted(checks, sources);
  const restored = gone.filter(({ id }) => again.includes(id) || again.includes("all"));
  const deleted = gone.filter((each) => !restored.includes(each));
  const asked = hashesAskedFor(again, known, gone);
  for (const source of sources) {
    const stored = checks[source.owner];
    const read = stored && !again.includes("all") ? compiledHashes(stored) : new Set<string>();
    source.due = sectionsOf(source.text).filter(({ hash }) => !read.has(hash) || asked.has(hash));
    // A document with no rule in it is read again only when the passage that points to it changes.
    const { linkedFrom } = source;
    const pointer = linkedFrom && sources.find(({ path }) => path === linkedFrom.path);
    if (pointer && !(source.stored in (stored?.compiled ?? {})) && !isDue(pointer, linkedFrom.line)) source.due = [];
  }
  for (const each of known) each.due ||= each.at !== undefined && isDue(each.at.source, each.at.line);
  const reviews = known.some(({ entry, at }) => entry.review && at);
  const stage = sources.some(({ due }) => due.length > 0) ? "read" : reviews ? "review" : "done";
  return { root, sources, checks, known, deleted, restored, stage, warnings };
}

export function isDue({ due }: Source, line: number): boolean {
  return due.some(({ first, last }) => first <= line && line <= last);
}

/** An entry as the rule that it will be once it has been reviewed. */
export function ruleOf({ entry, at }: Known): Rule | undefined {
  if (!at || !entry.use) return undefined;
  const { muted, ...base } = ruleAtLine(at.source, at.line, entry.source?.quote);
  return muted ? undefined : { ...withEntry(base, { ...entry, review: undefined }, "fresh"), id: entry.id };
}

/** Why an owner's checks are not up to date, a line for each cause. */
export function dueReasons({ sources, known }: Job, owner: Owner): string[] {
  const unread = sources.filter((source) => source.owner === owner && source.due.length > 0);
  const unreviewed = known.filter((each) => each.owner === owner && each.at && each.entry.review && each.entry.use);
  return [
    ...unread.map(
      ({ path, due }) => `${path}: not compiled as it stands at line ${due.map(({ first }) => first).join(", ")}`,
    ),
    ...unreviewed.map(({ entry }) => `${entry.id}: its hits in past sessions have not been reviewed`),
  ];
}

export function requireSources(job: Job): Job {
  if (job.sources.length > 0) return job;
  throw new UserError(`There is no instruction file for ${job.root}`, "Write your rules in CLAUDE.md or AGENTS.md");
}
