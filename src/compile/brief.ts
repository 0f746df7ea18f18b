// All that the compiling model is given.
import { fileHeading, numberedText } from "../auditor/brief/file-text.ts";
import { citing, fileAliases, indented, stepLine, stepText } from "../auditor/brief/step-text.ts";
import { type DigestStep, readSteps } from "../auditor/brief/steps.ts";
import { memoized } from "../platform/memoized.ts";
import { redact } from "../platform/redact.ts";
import { clip, counted, estimateTokens, printable, squeeze } from "../platform/text.ts";
import { sectionsOf } from "../rulebook/sections.ts";
import { isEdited } from "./checks-document.ts";
import { type PastHit, type Trial, tryOnHistory } from "./history.ts";
import { type Job, type Known, ruleOf, type Source } from "./job.ts";
import { scriptFiles } from "./surroundings.ts";
import { LANGUAGE, READ_ANSWER, READ_TASK, REVIEW_ANSWER, REVIEW_TASK } from "./task.ts";

const DOCUMENT_TOKENS = 50_000;
const SAMPLES = { findings: 4, doubts: 2 };
const STEPS_BEFORE = { findings: 10, doubts: 3 };

function dueRemark({ due, text }: Source, job: Job): string | undefined {
  if (job.stage !== "read" || job.known.length === 0) return undefined;
  if (due.length === 0) return "already compiled; here for its exceptions";
  if (due.length === sectionsOf(text).length) return "compile all of it";
  return `compile only lines ${due.map(({ first, last }) => `${first}-${last}`).join(", ")}`;
}

function filesText(job: Job): string {
  const reviewed = new Set(job.known.flatMap(({ entry, at }) => (entry.review && at?.source) || []));
  let room = DOCUMENT_TOKENS;
  const texts = job.sources.flatMap((source) => {
    const { linkedFrom, text } = source;
    const twin = job.sources.find((each) => each.text === text);
    if (twin !== source) return fileHeading(source, `the same as ${twin?.path}; cite that one`);
    if (!linkedFrom) return `${fileHeading(source, dueRemark(source, job))}\n\n${numberedText(text)}`;
    if (job.stage === "read" ? source.due.length === 0 : !reviewed.has(source)) return [];
    const origin = `a document that ${linkedFrom.path}:${linkedFrom.line} points to`;
    const numbered = numberedText(text);
    if (estimateTokens(numbered) > room)
      return fileHeading(source, `${origin}; too long to show, so open it if it holds rules`);
    room -= estimateTokens(numbered);
    return `${fileHeading(source, [origin, dueRemark(source, job)].filter(Boolean).join("; "))}\n\n${numbered}`;
  });
  const documents =
    "A document binds the agent only where an instruction file tells it to follow that document. One that is offered for reference holds no obligation.";
  return [`## The files\n\nThe project is at ${job.root}. ${documents}`, ...texts].join("\n\n");
}

function scriptsText(root: string): string {
  const files = scriptFiles(root).map(({ path, text }) => `${path}:\n  ${indented(printable(redact(text)))}`);
  return `## The project's scripts and hooks\n\n${files.join("\n\n") || "None were found."}`;
}

function entryText({ entry, at }: Known): string {
  const { id, source: _source, sum: _sum, review: _review, kind: _kind, dropped: _dropped, ...rest } = entry.written;
  const where = at ? `${at.source.path}:${at.line}` : "";
  const edited = isEdited(entry) ? " (edited by its owner: it can be kept, and not replaced)" : "";
  const fault = entry.dropped && `\nIt FAILED: ${entry.dropped.why}. It was: ${entry.dropped.check}`;
  return `### ${id}, from ${where}${edited}\n${indented(redact(`It cited: ${entry.source?.quote}\n${JSON.stringify(rest)}${fault ?? ""}`))}`;
}

function earlierText({ known }: Job): string[] {
  const tied = known.filter(({ at }) => at);
  if (tied.length === 0) return [];
  const settled = tied
    .filter(({ due }) => !due)
    .map(({ entry, at }) => `- ${entry.id} (${at?.source.path}:${at?.line}): ${entry.text}`);
  return [
    "## Earlier checks whose passages are compiled again\n\nName under `keep` each one that is still right as it stands. The others are removed.",
    tied
      .filter(({ due }) => due)
      .map(entryText)
      .join("\n\n") || "None.",
    "## Earlier checks that stay\n\nDo not write these again. Where a changed passage limits one, name it under `drop` and write it anew.",
    settled.join("\n") || "None.",
  ];
}

function deletedText({ deleted }: Job): string[] {
  const sentences = deleted.map(({ source, line, text }) => `- ${source.path}:${line}: ${redact(squeeze(text))}`);
  if (sentences.length === 0) return [];
  return [
    "## Sentences whose check the owner deleted\n\nWrite nothing new for these. Where one still has an earlier check, keep it, or give it again with its id under `replaces`.",
    [...new Set(sentences)].join("\n"),
  ];
}

function hitText(hit: PastHit, steps: DigestStep[]): string {
  const cite = citing(fileAliases(steps));
  const index = steps.findIndex(({ line, file }) => line === hit.line && file === hit.file);
  const before = steps.slice(0, Math.max(index, 0));
  const telling = before.filter(({ kind }) => !/^(?:prose|todo|closing|notice|look|read|user|handed)$/.test(kind));
  const shown = new Set([
    before.findLast(({ kind }) => kind === "user"),
    ...telling.slice(-STEPS_BEFORE[hit.doubt ? "doubts" : "findings"]),
  ]);
  const lines = before
    .filter((step) => shown.has(step))
    .map((step) => stepLine(step, cite, step.kind === "user" ? 400 : 160));
  const at = steps[index];
  const verdict = hit.doubt ? `DOUBT (${hit.doubt})` : `FINDING (${hit.description})`;
  const edited = new Set(before.flatMap(({ kind, paths = [] }) => (kind === "read" ? [] : paths)));
  return indented(
    [
      `- ${verdict}: ${squeeze(hit.quote)}`,
      ...(edited.size > 0 ? [clip(`Changed so far: ${[...edited].reverse().join(", ")}`, 300)] : []),
      ...lines,
      ...(at ? [`HIT ${stepText(at, cite, hit.doubt ? 0.15 : 0.3)}`] : []),
    ].join("\n"),
  );
}

function spread(hits: PastHit[], count: number): PastHit[] {
  return hits.length <= count
    ? hits
    : Array.from({ length: count }, (_, index) => hits[Math.floor((index * hits.length) / count)] ?? []).flat();
}

function reviewText({ known }: Job, { hits, sessions }: Trial): string[] {
  const stepsOf = memoized((transcript: string) => memoized((root: string) => readSteps(transcript, root).steps));
  const doubts = [...hits.values()].flat().filter(({ doubt }) => doubt).length;
  const entries = known
    .filter(({ entry, at }) => entry.review && at)
    .map((each) => {
      const own = hits.get(each.entry.id) ?? [];
      const [found, doubted] = [own.filter(({ doubt }) => !doubt), own.filter(({ doubt }) => doubt)];
      const sample = [...spread(found, SAMPLES.findings), ...spread(doubted, SAMPLES.doubts)];
      const counts = each.entry.use
        ? [`Of ${sessions} sessions, ${found.length} have a finding and ${doubted.length} a doubt or question.`]
        : [];
      return [entryText(each), ...counts, ...sample.map((hit) => hitText(hit, stepsOf(hit.transcript)(hit.root)))].join(
        "\n",
      );
    });
  const total = `Over ${counted(sessions, "session")}, all entries together raise ${(doubts / (sessions || 1)).toFixed(1)} questions a session.`;
  return [
    `## To review\n\n${total} Before each hit stand the files changed so far, the user's last words, and the last few commands and edits.`,
    ...entries,
  ];
}

export function writeCompileBrief(job: Job, transcripts: string[]): string {
  const material = [LANGUAGE, filesText(job), scriptsText(job.root)];
  const parts =
    job.stage === "review"
      ? [
          REVIEW_TASK,
          ...material,
          ...reviewText(
            job,
            tryOnHistory(
              job.known.flatMap((each) => ruleOf(each) ?? []),
              transcripts,
            ),
          ),
          REVIEW_ANSWER,
        ]
      : [READ_TASK, ...material, ...earlierText(job), ...deletedText(job), READ_ANSWER];
  return `${parts.join("\n\n")}\n`;
}
