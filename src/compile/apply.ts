// Takes a model's answer into checks.yml.
import { modelsLine, parseWith } from "../headless/answer-text.ts";
import { asObject, type JsonObject } from "../platform/json.ts";
import { checksPath, type Note, noteSchema, type Owner, parseEntry, sentenceHash } from "../rulebook/checks-file.ts";
import { lineOfQuote } from "../rulebook/cited-line.ts";
import { withEntry } from "../rulebook/compiled-rules.ts";
import type { Rule } from "../rulebook/rule.ts";
import { sectionAt, sectionsOf } from "../rulebook/sections.ts";
import { type CompileAnswer, obligationSchema } from "./answer-format.ts";
import { type Changes, isEdited, sumOf, writeChecks } from "./checks-document.ts";
import { tryOnHistory } from "./history.ts";
import { isDue, type Job, type Known, type Source } from "./job.ts";
import { locate, type VerifiedObligation, verify } from "./verify.ts";
import { writtenFor } from "./written.ts";

const UNREVIEWED_QUESTION = "This check was not confirmed against past sessions. Was the rule really broken here?";

interface Made extends VerifiedObligation {
  replaces?: Known;
}

/** The obligations that could not be tied to a line, and the earlier checks that were let go. */
export type RefusedObligations = string[];

function verifiedIn(job: Job, answer: CompileAnswer, refused: RefusedObligations): Made[] {
  const refuse = (reason: string): [] => {
    refused.push(modelsLine(reason));
    return [];
  };
  return answer.obligations.flatMap((given, index) => {
    const parsed = parseWith(obligationSchema, given);
    if ("problem" in parsed) return refuse(`obligation ${index + 1}: ${parsed.problem}`);
    const { text, file, replaces } = parsed.answer;
    const made = verify(parsed.answer, job.sources);
    if (!made) return refuse(`"${text}": the words that it cites are not in ${file}`);
    const replaced = job.known.find(({ entry, owner }) => entry.id === replaces && owner === made.source.owner);
    if (replaced && !isEdited(replaced.entry)) return { ...made, replaces: replaced };
    const deleted = job.deleted.find(
      (each) => each.source.owner === made.source.owner && sentenceHash(each.text) === sentenceHash(made.base.text),
    );
    return deleted
      ? refuse(`"${text}": you deleted its check. \`compile --again ${deleted.id}\` brings it back`)
      : made;
  });
}

/** Its citations as they stand today, so that the entry is fresh again. */
function retied({ entry, at }: Known, sources: Source[]): JsonObject {
  if (!at || !entry.source) return {};
  const { text, stored } = at.source;
  const stands = lineOfQuote(text, entry.source.quote, at.line) !== undefined;
  const quote = stands ? entry.source.quote : (text.split("\n")[at.line - 1] ?? "").trim();
  const named = sources.map((source) => ({ ...source, path: source.stored }));
  const also = entry.also?.flatMap((each) => locate(each, named)?.citation ?? []);
  const source = { file: stored, line: at.line, quote, passage: sectionAt(text, at.line)?.hash };
  return { source, also: also?.length ? also : undefined };
}

function fateOf(known: Known, job: Job, { keep, drop }: CompileAnswer): { set: JsonObject } | "remove" | undefined {
  const { entry, at, due, owner } = known;
  const isOwn = !isEdited(entry);
  // The user's file also holds the checks of files that only another project has.
  const isElsewhere = owner === "user" && !job.sources.some(({ stored }) => stored === entry.source?.file);
  if (!at) return isOwn && !isElsewhere ? "remove" : undefined;
  const kept = keep.includes(entry.id);
  if (isOwn && (drop.includes(entry.id) || (due && !kept))) return "remove";
  if (due && !kept) return undefined;
  const set = retied(known, job.sources);
  if (job.stage !== "review" || !entry.review) return { set };
  if (kept || !isOwn || entry.kind !== "pattern" || "ask" in entry.written)
    return { set: { ...set, review: undefined } };
  const ask = UNREVIEWED_QUESTION;
  return { set: { ...set, review: undefined, ask, sum: sumOf({ ...entry.written, ask }) } };
}

/** The first check of a sentence takes the sentence's id, and the rest a suffix. */
function named(made: Made[], staying: Known[]): (Made & { entry: JsonObject })[] {
  const taken = new Set([
    ...staying.map(({ entry }) => entry.id),
    ...made.flatMap(({ replaces }) => replaces?.entry.id ?? []),
  ]);
  const said = new Set(staying.map(({ entry }) => sumOf({ ...entry.written, id: undefined })));
  const replaced = new Set<Known>();
  return made.flatMap((each) => {
    const replaces = each.replaces && !replaced.has(each.replaces) ? each.replaces : undefined;
    if (replaces) replaced.add(replaces);
    else if (said.has(sumOf(each.fields))) return [];
    said.add(sumOf(each.fields));
    let id = replaces?.entry.id ?? each.base.id;
    for (let suffix = 2; !replaces && taken.has(id); suffix += 1) id = `${each.base.id}-${suffix}`;
    taken.add(id);
    return { ...each, replaces, entry: { id, ...each.fields } };
  });
}

/** A check that hits in the project's history, or that failed, goes back to the model once. */
function markForReview(fresh: (Made & { entry: JsonObject })[], transcripts: string[]): void {
  const ruleOf = ({ base, entry }: (typeof fresh)[number]): Rule =>
    withEntry(
      base,
      parseEntry(structuredClone(entry), () => ""),
      "fresh",
    );
  const patterns = fresh.filter(({ entry }) => entry.kind === "pattern");
  const { hits } = tryOnHistory(patterns.map(ruleOf), patterns.length > 0 ? transcripts : []);
  for (const { entry } of fresh) if (entry.dropped || hits.has(String(entry.id))) entry.review = "due";
}

const MAX_REWRITE_CHARS = 1500;

function notesFor(owner: Owner, job: Job, answer: CompileAnswer): Note[] {
  const storedSources = job.sources.map((source) => ({ ...source, path: source.stored }));
  const tied = (note: Note, sources: Source[], isNew: boolean): Note[] => {
    const [at, other] = [note, note.other].map((citation) => citation && locate(citation, sources));
    if (!at || (note.other && !other)) return [];
    const home = at.source.owner === "user" || other?.source.owner === "user" ? "user" : "project";
    if (home !== owner || (!isNew && isDue(at.source, at.citation.line))) return [];
    const cited = ({ file, line, quote }: Note | NonNullable<Note["other"]>): NonNullable<Note["other"]> => ({
      file,
      line,
      quote,
    });
    const { kind, why, rewrite } = note;
    return [
      {
        kind,
        ...cited(at.citation),
        other: other && cited(other.citation),
        why: modelsLine(why),
        rewrite: modelsLine(rewrite, MAX_REWRITE_CHARS),
      },
    ];
  };
  const old = (job.checks[owner]?.notes ?? []).flatMap((note) =>
    owner === "user" && !storedSources.some(({ path }) => path === note.file) ? note : tied(note, storedSources, false),
  );
  const given = answer.notes.flatMap((note) => noteSchema.safeParse(note).data ?? []);
  const all = [...old, ...given.flatMap((note) => tied(note, job.sources, true))];
  return [...new Map(all.map((note) => [`${note.kind} ${note.file} ${note.line}`, note])).values()];
}

function compiledFor(owner: Owner, job: Job, cited: Set<unknown>): Changes["compiled"] {
  const read = job.sources.filter(
    (source) => source.owner === owner && (!source.linkedFrom || cited.has(source.stored)),
  );
  const today = read.map(({ stored, text }) => [
    stored,
    sectionsOf(text).map(({ hash, heading }) => `${hash} ${heading}`.trim()),
  ]);
  return { ...(owner === "user" && job.checks.user?.compiled), ...Object.fromEntries(today) };
}

export function applyAnswer(job: Job, answer: CompileAnswer, transcripts: string[]): RefusedObligations {
  const refused: RefusedObligations = [];
  const made = verifiedIn(job, answer, refused);
  const fates = new Map(job.known.map((known) => [known, fateOf(known, job, answer)]));
  const staying = job.known.filter(
    (known) => fates.get(known) !== "remove" && !made.some(({ replaces }) => replaces === known),
  );
  // Of one sentence's obligations, one with a check should have the id that guards and dismissals know.
  const fresh = named(
    made.toSorted(
      (a, b) =>
        job.sources.indexOf(a.source) - job.sources.indexOf(b.source) ||
        a.citation.line - b.citation.line ||
        Number("kind" in b.fields) - Number("kind" in a.fields),
    ),
    staying,
  );
  if (job.stage === "read") markForReview(fresh, transcripts);
  for (const [{ entry, at }, fate] of fates) {
    const isRewritten = fresh.some(({ source, citation }) => source === at?.source && citation.line === at.line);
    if (fate === "remove" && entry.use && at && !isRewritten)
      refused.push(modelsLine(`"${entry.text ?? entry.id}": its earlier check, ${entry.id}, was not kept`));
  }
  for (const owner of ["project", "user"] as const) {
    if (!job.checks[owner] && !job.sources.some((source) => source.owner === owner)) continue;
    const own = fresh.filter(({ source }) => source.owner === owner);
    const old: Changes["old"] = new Map();
    job.known
      .filter((known) => known.owner === owner)
      .forEach((known, index) => {
        const replace = own.find(({ replaces }) => replaces === known)?.entry;
        const fate = replace ? { replace } : fates.get(known);
        if (fate) old.set(index, fate);
      });
    const entries = [
      ...staying.flatMap((known): JsonObject[] => {
        const fate = fates.get(known);
        return known.owner === owner ? [{ ...known.entry.written, ...(fate !== "remove" && fate?.set) }] : [];
      }),
      ...own.map(({ entry }) => entry),
    ];
    const cited = new Set(
      entries.flatMap(({ source, also }) => [source, also].flat().map((each) => asObject(each).file)),
    );
    const added = own.filter(({ replaces }) => !replaces).map(({ entry }) => entry);
    writeChecks(checksPath(owner, job.root), {
      old,
      added,
      notes: notesFor(owner, job, answer),
      compiled: compiledFor(owner, job, cited),
      written: writtenFor(owner, job, entries),
    });
  }
  return refused;
}
