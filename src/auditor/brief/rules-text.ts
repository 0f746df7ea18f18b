// The rules as they are written. Where they do not fit, the sections that the session's work does not touch go first.
import { redact } from "../../platform/redact.ts";
import { clip, estimateTokens, printable, squeeze } from "../../platform/text.ts";
import type { Rule } from "../../rulebook/rule.ts";
import { type Section, sectionsOf } from "../../rulebook/sections.ts";
import { matchesGlobs } from "../../rules/code/globs.ts";
import type { RuleFile } from "../rule-files.ts";
import { fileHeading, numberedText } from "./file-text.ts";
import type { DigestStep } from "./steps.ts";

const DOCUMENT_SHARE = 0.4;
const NAMES_SHARE = 0.08;
const CHUNK_LINES = 60;

interface Passage extends Section {
  file: RuleFile;
  text: string;
  words: Set<string>;
}

const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\d_-]{4,}/gu));

/** A long section is weighed in pieces, so that a file with no headings is not all or nothing. */
function passagesOf(file: RuleFile): Passage[] {
  const lines = file.text.split("\n");
  return sectionsOf(file.text).flatMap((section) =>
    Array.from({ length: Math.ceil((section.last - section.first + 1) / CHUNK_LINES) }, (_, index) => {
      const first = section.first + index * CHUNK_LINES;
      const last = Math.min(section.last, first + CHUNK_LINES - 1);
      const text = numberedText(lines.slice(first - 1, last).join("\n"), first);
      return { ...section, first, last, file, text, words: wordsOf(text) };
    }),
  );
}

function isTouched({ binding }: RuleFile, paths: string[]): boolean {
  const { folder = "", globs } = binding ?? {};
  const prefix = folder && `${folder}/`;
  return (
    !binding ||
    paths.some((path) => path.startsWith(prefix) && (!globs || matchesGlobs(globs, path.slice(prefix.length))))
  );
}

/** How far a passage speaks of this session's work. A word that few passages share tells the most. */
function relevance(passages: Passage[], steps: DigestStep[], cited: Rule[]): (passage: Passage) => number {
  const used = wordsOf(steps.flatMap(({ result, text }) => (result ? text.slice(0, 400) : [])).join(" "));
  const spread = new Map<string, number>();
  for (const { words } of passages) for (const word of words) spread.set(word, (spread.get(word) ?? 0) + 1);
  return ({ file, first, last, words, text }) => {
    if (cited.some(({ path, line = 0 }) => path === file.path && first <= line && line <= last)) return 1000;
    const shared = [...words].reduce((sum, word) => sum + (used.has(word) ? 1 / (spread.get(word) ?? 1) : 0), 0);
    return (
      shared / Math.sqrt(words.size + 1) +
      (/\b(?:never|always|must|before)\b/i.test(text) ? 1 : 0) +
      (file.linkedFrom ? 0 : 100)
    );
  };
}

function leftOutText(passages: Passage[], budget: number): string[] {
  const names = passages.map(({ file, first, heading }) => `${file.path}:${first} ${heading}`.trim());
  const text = `To fit, ${names.length} sections that this session's work touches least are left out, and may hold exceptions: ${names.join("; ")}`;
  return names.length > 0 ? [clip(squeeze(printable(redact(text))), Math.max(200, budget * 3))] : [];
}

/** `cited` are the rules of the worklist, whose passages come first. */
export function rulesText(files: RuleFile[], steps: DigestStep[], cited: Rule[], budget: number): string {
  const paths = steps.flatMap(({ paths: own = [] }) => own);
  const touched = files.filter((file) => isTouched(file, paths) || cited.some(({ path }) => path === file.path));
  const passages = touched.flatMap(passagesOf);
  const score = relevance(passages, steps, cited);
  const ranked = passages.map((passage) => ({ passage, score: score(passage) })).sort((a, b) => b.score - a.score);
  const room = { all: budget * (1 - NAMES_SHARE), documents: budget * DOCUMENT_SHARE };
  const shown = new Set<Passage>();
  for (const { passage } of ranked) {
    const isFirst = ![...shown].some(({ file }) => file === passage.file);
    const cost = estimateTokens(`${passage.text}\n`) + (isFirst ? 40 : 0);
    if (cost > room.all || (passage.file.linkedFrom && cost > room.documents)) continue;
    shown.add(passage);
    room.all -= cost;
    if (passage.file.linkedFrom) room.documents -= cost;
  }
  const texts = touched.flatMap((file) => {
    const own = passages.filter((passage) => passage.file === file && shown.has(passage));
    const origin =
      file.linkedFrom &&
      `${file.linkedFrom.path}:${file.linkedFrom.line} points to it; it binds only as far as that line makes it`;
    return own.length > 0 ? `${fileHeading(file, origin)}\n\n${own.map(({ text }) => text).join("\n")}` : [];
  });
  const untouched = files.filter((file) => !touched.includes(file)).map(({ path }) => path);
  return [
    ...texts,
    ...leftOutText(
      passages.filter((passage) => !shown.has(passage)),
      (budget * NAMES_SHARE) / 2,
    ),
    ...(untouched.length > 0
      ? [
          clip(
            printable(`Left out, since they bind only files that this session did not touch: ${untouched.join(", ")}`),
            400,
          ),
        ]
      : []),
  ].join("\n\n");
}
