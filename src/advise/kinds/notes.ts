// What the model noticed in the files as it compiled them. A note holds while the words that it cites still stand.
import { printable, squeeze } from "../../platform/text.ts";
import type { Citation, Note } from "../../rulebook/checks-file.ts";
import { lineOfQuote } from "../../rulebook/cited-line.ts";
import { citedFile } from "../../rulebook/homes.ts";
import type { InstructionFile } from "../../rulebook/rule.ts";
import type { Edit, Opinion, Proposal } from "../advice.ts";
import { loneSentence, markerOf, replaceLine, withoutMarker } from "../edits.ts";
import type { Grounds } from "../grounds.ts";
import { quoted } from "../wording.ts";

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

function standing({ file: path, line: near, quote }: Citation, { files, root }: Grounds): Standing | undefined {
  const file = files.find((each) => citedFile(each.path, root) === citedFile(path, root));
  const line = file && lineOfQuote(file.text, quote, near);
  return line ? { file, line, quote } : undefined;
}

function rewritten({ file, line }: Standing, rewrite: string): Edit[] | undefined {
  const old = loneSentence(file, line);
  return old && rewrite ? replaceLine(file, line, markerOf(old) + withoutMarker(rewrite)) : undefined;
}

function proposalOf(note: Note, grounds: Grounds): Proposal[] {
  const [at, other] = [note, note.other].map((citation) => citation && standing(citation, grounds));
  if (!at || (note.other && !other) || (at.file === other?.file && at.line === other.line)) return [];
  const rewrite = squeeze(printable(note.rewrite));
  const isDone = lineOfQuote(at.file.text, withoutMarker(rewrite), at.line) === at.line;
  if (isDone) return [];
  const cited = [at, other ?? []].flat().map(({ file, line, quote }) => `${file.path}:${line} ${quoted(quote)}`);
  const edits = rewritten(at, rewrite);
  return [
    {
      kind: note.kind,
      path: at.file.path,
      line: at.line,
      text: `${HEADLINES[note.kind]} ${squeeze(note.why)}`,
      evidence: [...cited, `A model's rewrite: ${rewrite}`],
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
