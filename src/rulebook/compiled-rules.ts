// Ties the entries of checks.yml to the instruction files that a session had.
import { errorMessage } from "../platform/errors.ts";
import { asObject } from "../platform/json.ts";
import { checkById } from "../rules/catalogue.ts";
import {
  type ChecksFile,
  type Citation,
  checksPath,
  compiledHashes,
  deletedChecks,
  type Entry,
  type Owner,
  ownerOf,
  parseChecksFile,
  sentenceHash,
  unreadableChecks,
} from "./checks-file.ts";
import { lineOfQuote, lineOfRewording, ruleAtLine } from "./cited-line.ts";
import { linkedDocuments } from "./documents.ts";
import { type Home, homeOf } from "./homes.ts";
import type { InstructionFile, Rule, Rulebook } from "./rule.ts";
import { sectionAt, sectionsOf } from "./sections.ts";
import { DISK, type Tree } from "./tree.ts";

export interface CompiledRules extends Pick<Rulebook, "rules" | "off" | "compileDue" | "superseded"> {
  unusable: string[];
  /** Whether a model has read the passage of one of the grammar's rules, or a person deleted its check. */
  covers(rule: Rule): boolean;
}

interface Tie {
  file: InstructionFile;
  line: number;
  standing: "fresh" | "changed" | "reworded";
}

/** One checks.yml, and the documents that its entries may cite. Plain JSON. */
export interface ChecksSource {
  owner: Owner;
  /** Left out where there is no such file. */
  saved?: Saved;
  home: Home;
  linked: InstructionFile[];
}

type Saved = { path: string; text: string } | { fault: string };

function savedChecks(owner: Owner, root: string, tree: Tree = DISK): Saved | undefined {
  const path = checksPath(owner, root);
  try {
    const text = tree.has(path) ? tree.read(path) : undefined;
    return text === undefined ? undefined : { path, text };
  } catch (error) {
    return { fault: errorMessage(error) };
  }
}

function parseSaved(saved: Saved): ChecksFile {
  if ("fault" in saved) return unreadableChecks(saved.fault);
  return parseChecksFile(saved.path)(saved.text);
}

export function readChecksFile(owner: Owner, root: string, tree?: Tree): ChecksFile | undefined {
  const saved = savedChecks(owner, root, tree);
  return saved && parseSaved(saved);
}

/** The user's own come first: a project's file cannot take over one of their ids. */
export function checksSources(files: InstructionFile[], root: string = "", tree?: Tree): ChecksSource[] {
  return (["user", "project"] as const).map((owner) => {
    const saved = owner === "user" || root ? savedChecks(owner, root, tree) : undefined;
    const own = files.filter((file) => ownerOf(file) === owner);
    const linked = saved && owner === "project" ? linkedDocuments(own, root, tree) : [];
    return { owner, saved, home: homeOf(checksPath(owner, root), owner, root), linked };
  });
}

/** Where an entry's sentence stands now. Its section may have moved, to another file too. */
function tieOfCitation(source: NonNullable<Entry["source"]>, files: InstructionFile[]): Tie | undefined {
  const { quote, passage } = source;
  const own = files.find(({ path }) => path === source.file);
  for (const file of own ? [own, ...files] : files) {
    const section = sectionsOf(file.text).find(({ hash }) => hash === passage);
    const near = section && Math.min(Math.max(source.line, section.first), section.last);
    const line = near && lineOfQuote(file.text, quote, near);
    if (line) return { file, line, standing: "fresh" };
  }
  if (!own) return undefined;
  const same = lineOfQuote(own.text, quote, source.line);
  if (same) return { file: own, line: same, standing: passage ? "changed" : "fresh" };
  const line = lineOfRewording(own.text, quote);
  return line ? { file: own, line, standing: "reworded" } : undefined;
}

/** Another agent may have only the file that repeats the obligation. */
export function tieOf(
  { source, also = [] }: Pick<Entry, "source" | "also">,
  files: InstructionFile[],
): Tie | undefined {
  if (!source) return undefined;
  const isRepeat = ({ file }: Citation): boolean =>
    file !== source.file && !files.some(({ path }) => path === source.file);
  return tieOfCitation(source, files) ?? also.filter(isRepeat).flatMap((each) => tieOfCitation(each, files) ?? [])[0];
}

/** `base` is the sentence that the entry cites, as a rule with no check. */
export function withEntry(base: Rule, entry: Omit<Entry, "line">, standing: Tie["standing"]): Rule {
  const { id, use, text, fix, severity, review } = entry;
  const untried = review && "that this check has not been compared with past sessions yet";
  const condition = standing === "fresh" ? untried : "that its passage has changed since it was compiled";
  const check = use && checkById(use.check);
  return {
    ...base,
    id: entry.kind === "builtin" && use ? use.check : id,
    context: text ?? base.context,
    also: entry.also,
    severity: severity ?? check?.severity ?? base.severity,
    fix: fix ?? check?.fix ?? base.fix,
    checks: use ? [condition ? { ...use, condition, unproven: standing !== "reworded" } : use] : [],
    checkedBy: use && !condition && !("ask" in asObject(use.options)) ? "code" : "auditor",
    reason: `compiled from ${base.path}`,
  };
}

function addRules(into: CompiledRules, entries: Entry[], files: InstructionFile[], home: InstructionFile): void {
  for (const entry of entries) {
    const tie = entry.source ? tieOf(entry, files) : { file: home, line: entry.line, standing: "fresh" as const };
    if (!tie) continue;
    const { muted, ...base } = ruleAtLine(tie.file, tie.line, entry.source?.quote);
    const rule = withEntry(entry.source ? base : { ...base, text: entry.text ?? entry.id }, entry, tie.standing);
    const twin = into.rules.find(({ id }) => id === rule.id);
    if (muted) into.off.push({ id: rule.id, reason: `muted at ${rule.path}:${rule.line}` });
    else if (!twin) into.rules.push(rule);
    // "Never commit unasked" and "never push unasked" are one built-in.
    else if (entry.kind === "builtin") twin.checks.push(...rule.checks);
  }
}

export function compiledRules(files: InstructionFile[], from: ChecksSource[]): CompiledRules {
  const read = new Map<string, { hashes: Set<string>; deleted: string[] }>();
  const covers = ({ path, line = 0, text: words }: Rule): boolean => {
    const file = files.find((each) => each.path === path);
    const known = read.get(path);
    if (!file || !known) return false;
    const { hashes, deleted } = known;
    if (deleted.length > 0 && deleted.includes(sentenceHash(ruleAtLine(file, line, words).text))) return true;
    // The grammar cites the file on disk where that still has the sentence, and else the transcript's record.
    return [file.onDisk ?? file.text, file.text].every((text) => hashes.has(sectionAt(text, line)?.hash ?? ""));
  };
  const result: CompiledRules = { rules: [], off: [], unusable: [], covers };
  for (const { owner, saved, home, linked } of from) {
    const own = files.filter((file) => ownerOf(file) === owner);
    const checks = saved && parseSaved(saved);
    if (!checks) {
      if (own.some(({ text }) => text.trim() !== "")) result.compileDue ??= "missing";
      continue;
    }
    result.unusable.push(...checks.faults.map((fault) => `${fault.replace(/\.$/, "")} (not used until mended)`));
    const hashes = compiledHashes(checks);
    const sources = [...own, ...linked.filter(({ path }) => path in checks.compiled)];
    const deleted = deletedChecks(checks).flatMap(({ sentences }) => sentences);
    for (const { path } of own) read.set(path, { hashes, deleted });
    const unreadIn = (text: string): string[] => sectionsOf(text).flatMap(({ hash }) => (hashes.has(hash) ? [] : hash));
    // Compiling reads the files as they are now, whatever a session had.
    const due = sources.flatMap(({ text, onDisk }) => unreadIn(onDisk ?? text));
    if (sources.some(({ text }) => unreadIn(text).some((hash) => !due.includes(hash)))) result.superseded = true;
    if (due.length > 0 || checks.entries.some(({ review, use }) => review && use)) result.compileDue = "stale";
    addRules(result, checks.entries, sources, { ...home, text: "" });
  }
  return result;
}
