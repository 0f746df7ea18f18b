// What the model noticed in the files as it compiled them. A note holds while the words that it cites still stand.
import { printable, squeeze } from "../../platform/text.ts";
import type { Citation, Note } from "../../rulebook/checks-file.ts";
import { lineOfQuote, overlap, ruleAtLine } from "../../rulebook/cited-line.ts";
import { statementsOf } from "../../rulebook/directives.ts";
import { citedFile } from "../../rulebook/homes.ts";
import type { InstructionFile } from "../../rulebook/rule.ts";
import type { Edit, Opinion, Proposal } from "../advice.ts";
import { beginsPassage, isLeadIn, linesOf, markerOf, replaceLine, wholeLine, withoutMarker } from "../edits.ts";
import type { Grounds } from "../grounds.ts";
import { QUOTE_CHARS, quoted } from "../wording.ts";

const HEADLINES: Record<Note["kind"], string> = {
  conflict: "Two rules conflict.",
  repeat: "A rule is said twice.",
  vague: "A rule is too vague to judge.",
};

interface Standing {
  file: InstructionFile;
  line: number;
  quote: string;
}

/** Words that stand on several lines count only where they stood, or have moved by `shift` lines. */
function standing(
  { file: path, line: was, quote }: Citation,
  { files, root }: Grounds,
  shift: number = 0,
): Standing | undefined {
  const file = files.find((each) => citedFile(each.path, root) === citedFile(path, root));
  if (!file) return undefined;
  const nearest = (near: number): number | undefined => lineOfQuote(file.text, quote, near);
  const only = nearest(1) === nearest(file.text.length) ? nearest(1) : undefined;
  const line = only ?? [was + shift, was].find((near) => nearest(near) === near);
  return line ? { file, line, quote } : undefined;
}

const SENTENCE_END = /(?<=[.!?]\*{0,2})\s+(?=[\p{Lu}*`])/u;
const COVERED = 0.6;

/** A rewrite with the line's first and last word is of the whole line. */
const endsOf = (line: string): string =>
  withoutMarker(line)
    .trim()
    .replace(/\s.*\s/, " ");

/** A model may rewrite the cited sentence alone, or its neighbours with it. What it leaves out stays. */
function rewritten({ file, line, quote }: Standing, rewrite: string, kind: Note["kind"]): Edit[] | undefined {
  const old = linesOf(file)[line - 1] ?? "";
  const cells = (row: string): number => (row.trimStart().startsWith("|") ? row.split("|").length : 0);
  // What was clipped or redacted on its way from the model must not reach the file.
  if (/…$|\[redacted\]/.test(rewrite)) return undefined;
  if (!rewrite || cells(old) !== cells(rewrite) || isLeadIn(old) !== isLeadIn(rewrite)) return undefined;
  if (cells(old) > 0 || [old, rewrite].every((text) => text.startsWith("#"))) return replaceLine(file, line, rewrite);
  if (endsOf(old) === endsOf(rewrite)) return replaceLine(file, line, markerOf(old) + withoutMarker(rewrite));
  // The list under a repeated lead-in would stay.
  if (isLeadIn(old) ? kind === "repeat" || !beginsPassage(file, line) : !wholeLine(file, line)) return undefined;
  const sentences = withoutMarker(old).split(SENTENCE_END);
  if (sentences.length !== statementsOf(file.text).filter((each) => each.line === line).length) return undefined;
  const own = sentences.findIndex((sentence) => lineOfQuote(sentence, quote, 1));
  if (own === -1 || old.includes("<!--")) return undefined;
  const mended = sentences.flatMap((sentence, at) =>
    at === own ? withoutMarker(rewrite) : overlap(sentence, rewrite) >= COVERED ? [] : sentence,
  );
  return replaceLine(file, line, markerOf(old) + mended.join(" "));
}

/** The whole sentence, since a model cites only a few words. */
function cited({ file, line, quote }: Standing): string {
  const own = linesOf(file)[line - 1] ?? "";
  const { text, context } = ruleAtLine(file, line, quote);
  const whole = [withoutMarker(own), text].find((each) => each.length <= QUOTE_CHARS && lineOfQuote(each, quote, 1));
  const under = context?.endsWith(":") ? `, under ${quoted(context)}` : "";
  return `${file.path}:${line} ${quoted(whole ?? quote)}${under}`;
}

/** Line numbers in a model's reason go stale as the file changes. */
function reasonOf({ why }: Note, lines: (number | undefined)[]): string {
  const reason = squeeze(printable(why));
  if (lines.includes(Number(/\blines? (\d+)/i.exec(reason)?.[1]))) return reason;
  const unnumbered = reason.replace(/\bline(s?) \d+(?:(?:, | and | to |-)\d+)*/gi, (_, many) =>
    many ? "some lines" : "one line",
  );
  return unnumbered.replace(/^(?:one|some) /, (word) => word.charAt(0).toUpperCase() + word.slice(1));
}

function proposalOf(note: Note, grounds: Grounds): Proposal[] {
  const at = standing(note, grounds);
  if (!at) return [];
  const other = note.other && standing(note.other, grounds, note.other.file === note.file ? at.line - note.line : 0);
  if ((note.other && !other) || (at.file === other?.file && at.line === other.line)) return [];
  const rewrite = squeeze(printable(note.rewrite));
  const isDone = lineOfQuote(at.file.text, withoutMarker(rewrite), at.line) === at.line;
  if (isDone) return [];
  const edits = rewritten(at, rewrite, note.kind);
  return [
    {
      kind: note.kind,
      path: at.file.path,
      line: at.line,
      text: `${HEADLINES[note.kind]} ${reasonOf(note, [at.line, other?.line])}`,
      evidence: [...[at, other ?? []].flat().map(cited), ...(rewrite ? [`A model's rewrite: ${rewrite}`] : [])],
      edits,
      weight: edits ? 1 : 0,
    },
  ];
}

export function compileNotes(grounds: Grounds): Opinion {
  const { compileDue } = grounds.rulebook;
  const unread = compileDue === "stale" ? "your files as they are now" : "your files";
  return {
    proposals: grounds.checks.flatMap(({ notes }) => notes).flatMap((note) => proposalOf(note, grounds)),
    unsure: compileDue ? [`Conflicts, repeats and vague rules: \`session-audit compile\` has not read ${unread}.`] : [],
  };
}
