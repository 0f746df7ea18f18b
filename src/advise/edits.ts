// Changes to one sentence of an instruction file. Where the sentence cannot be cut out cleanly, there is none.
import { statementsOf } from "../rulebook/directives.ts";
import type { InstructionFile } from "../rulebook/rule.ts";
import { sectionsOf } from "../rulebook/sections.ts";
import type { Edit } from "./advice.ts";

const MARKER = /^\s*(?:>\s*)*(?:(?:[-*+]|\d+[.)])\s+(?:\[[ x]\]\s+)?)?/;
const ADDED_UNDER = "Corrections";

export const linesOf = ({ text }: InstructionFile): string[] => text.replace(/\n$/, "").split("\n");
export const markerOf = (line: string): string => MARKER.exec(line)?.[0] ?? "";
export const withoutMarker = (line: string): string => line.slice(markerOf(line).length);

export function replaceLine({ path }: InstructionFile, line: number, ...lines: string[]): Edit[] {
  return [{ path, first: line, last: line, lines }];
}

export const isLeadIn = (text: string): boolean => /:[*_\s]*$/.test(text);
const isItem = (text: string): boolean => /[^\s>]/.test(markerOf(text));
const isApart = (text: string): boolean => /^\s*(?:$|#|```)/.test(text);

export function beginsPassage(file: InstructionFile, line: number): boolean {
  const [before = "", own = ""] = ["", ...linesOf(file)].slice(line - 1);
  return isItem(own) || isApart(before);
}

/** The line, where it holds a whole paragraph or item with nothing beneath it. */
export function wholeLine(file: InstructionFile, line: number): string | undefined {
  const [own = "", after = ""] = linesOf(file).slice(line - 1);
  const ends = isApart(after) || (isItem(own) && isItem(after) && after.search(/\S/) <= own.search(/\S/));
  return beginsPassage(file, line) && ends && !/^\s*[|#]/.test(own) && !isLeadIn(own) ? own : undefined;
}

/** The line, where it is whole and is one sentence. */
export function loneSentence(file: InstructionFile, line: number): string | undefined {
  const sentences = statementsOf(file.text).filter((each) => each.line === line);
  return sentences.length === 1 ? wholeLine(file, line) : undefined;
}

/** A new item, at the end of the file. */
export function addRule(file: InstructionFile, rule: string): Edit[] {
  const count = file.text === "" ? 0 : linesOf(file).length;
  const hasHeading = sectionsOf(file.text).at(-1)?.heading === ADDED_UNDER;
  const opening = hasHeading ? [] : [...(count > 0 ? [""] : []), `## ${ADDED_UNDER}`, ""];
  return [{ path: file.path, first: count + 1, last: count, lines: [...opening, `- ${rule}`] }];
}
