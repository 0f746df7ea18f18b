// What one part of a long session needs of the rest: the user's words, and an outline of the work.
import { clipMiddle, estimateTokens } from "../../platform/text.ts";
import { type Cite, stepLine, stepText } from "./step-text.ts";
import type { DigestStep } from "./steps.ts";

const WORDS_SHARE = 0.65;
const OUTLINE_CHARS = 130;
const OUTLINED = new Set<DigestStep["kind"]>(["git", "command", "edit", "patch", "report", "call", "read"]);

/** As many as fit, in the order given. */
function fitting(candidates: [DigestStep, string][], budget: number): Map<DigestStep, string> {
  let room = budget;
  return new Map(
    candidates.filter(([, text]) => {
      room -= estimateTokens(`${text}\n`);
      return room >= 0;
    }),
  );
}

/** The longest messages are cut first, and only as far as they must be. */
function wordsOf(said: DigestStep[], cite: Cite, budget: number): Map<DigestStep, string> {
  const textsAt = (chars: number): [DigestStep, string][] =>
    said.map((step) => [step, stepText({ ...step, text: clipMiddle(step.text, chars) }, cite, 1)]);
  let chars = Math.max(0, ...said.map(({ text }) => text.length));
  while (chars > 200 && fitting(textsAt(chars), budget).size < said.length) chars = Math.floor(chars * 0.8);
  return fitting(textsAt(chars), budget);
}

export function elsewhereText(steps: DigestStep[], shown: Set<DigestStep>, cite: Cite, budget: number): string {
  const last = steps.findLastIndex((step) => shown.has(step));
  const first = steps.findIndex((step) => shown.has(step));
  const nearest = steps
    .map((step, index) => ({ step, distance: Math.max(first - index, index - last) }))
    .filter(({ step }) => !shown.has(step))
    .sort((a, b) => a.distance - b.distance)
    .map(({ step }) => step);
  const words = wordsOf(
    nearest.filter(({ kind }) => kind === "user" || kind === "handed"),
    cite,
    budget * WORDS_SHARE,
  );
  const work = nearest.filter(({ kind }) => OUTLINED.has(kind));
  const minor = (step: DigestStep): number => Number(step.kind === "read" || step.kind === "edit");
  const outline = fitting(
    work.sort((a, b) => minor(a) - minor(b)).map((step) => [step, stepLine(step, cite, OUTLINE_CHARS)]),
    budget - estimateTokens([...words.values()].join("\n")) - 60,
  );
  const missing =
    work.length - outline.size + nearest.filter((step) => step.kind === "user" && !words.has(step)).length;
  const lines = steps.flatMap((step, index) =>
    index === first ? "(the steps that you are to judge come here)" : (words.get(step) ?? outline.get(step) ?? []),
  );
  return [...lines, ...(missing > 0 ? [`(${missing} more steps are not listed)`] : [])].join("\n");
}
