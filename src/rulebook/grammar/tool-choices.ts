import type { CheckUse } from "../rule.ts";
import { type Atom, type Atoms, takeObjects } from "./atoms.ts";
import type { Clause } from "./clauses.ts";
import { use } from "./demand.ts";
import { RIVALS } from "./programs.ts";
import { type Limits, mergeLimits, readTail } from "./tail.ts";
import { isMadeOf, words } from "./words.ts";

/** What a clause says to use, and the words after it. */
export interface Choice {
  objects: Atom[];
  tail: string;
  /** False for "prefer", and for a bare name, which orders nothing by itself. */
  firm: boolean;
  soft: boolean;
  /** Whether it names something, and every word before that was understood. */
  understood: boolean;
}

/** One for each clause. */
export type StatedChoices = (Choice | undefined)[];

const CHOICE_WORDS = words(
  "we you must should only just exclusively instead for use uses run call invoke execute stick with go through reach switch using via on this repo repository project it's install search manage managed manager format lint build test add stage log find delete remove package dependencies deps file code text",
);

const CHOOSES =
  /^(?:(?:to|for) (?:delet|remov|install|search|find|format|lint)\w* (?:files|packages|dependencies|deps|code|text),? )?(?:(?:we|you|i) )?(?:(?:must|should|always|only|just|exclusively|please|instead,?) )*(?:(use|run(?! tests? (?:with|using|via|through) )|call|invoke|execute|stick (?:to|with)|go through|reach for|switch to|(?:install|run|search|manage|format|lint|build|test|add|stage|log|execute|declare|write|create|start|check|fetch|make|do|find|delete|remove|deploy|invoke|compare|get|connect|query)(?: [\w-]+){0,3}? (?:with|using|via|through)|(?<=always )(?=⟦))|(prefer|favou?r|try)|this (?:repo(?:sitory)?|project) uses|it's|(?:\w+ ){1,3}(?:go(?:es)? through|(?:is|are) \w+ed with|runs? (?:on|via|with)|manager is))(?:\s|(?=⟦))/i;

export function choiceIn(
  { polarity, text: written }: Pick<Clause, "polarity" | "text">,
  atoms: Atoms,
): Choice | undefined {
  if (polarity !== "plain") return undefined;
  const text = written.replace(/^(\S+) is the only (?:supported )?package manager\b/i, "use $1");
  const match = CHOOSES.exec(text);
  const { objects, rest } = takeObjects(text.slice(match?.[0].length), atoms);
  const onlyName = /^(?:[ -]only|)$/i.test(rest);
  if (match && !match[1] && !match[2] && objects.length === 0) return undefined;
  if (!match && (objects.length === 0 || !onlyName)) return undefined;
  // "Use the logger" names nothing that code can find, but still makes a choice.
  const tail = objects.length > 0 ? rest.replace(/^-only/i, "") : "";
  const firm = match ? match[1] !== undefined && !/^(?:we|i) /i.test(text) : rest !== "";
  const understood = objects.length > 0 && isMadeOf(match?.[0] ?? "", CHOICE_WORDS);
  return { objects, tail, firm, soft: match?.[2] !== undefined, understood };
}

/** "Always use yarn": to install with one of its rivals breaks it. */
export function rivalChecks({ objects, firm, tail }: Choice, atoms: Atoms, shared: Limits): CheckUse[] {
  const limits = mergeLimits(readTail(tail, atoms), shared);
  const [only, ...others] = objects;
  const isOwn = (command: string): boolean => command.split(" ")[0] === only?.text;
  const family = RIVALS.find((commands) => commands.some(isOwn));
  if (!firm || !only || others.length > 0 || !family || limits.condition) return [];
  const instead = family.filter((command) => !isOwn(command) && command !== "uv");
  return [use("tool-choice", { use: only.text, instead }, limits)];
}
