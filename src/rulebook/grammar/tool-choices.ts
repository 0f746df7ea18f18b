import type { CheckUse } from "../rule.ts";
import { type Atom, type Atoms, isCommand, takeObjects } from "./atoms.ts";
import type { Clause } from "./clauses.ts";
import { use } from "./demand.ts";
import { RIVALS } from "./programs.ts";
import type { Limits } from "./tail.ts";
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

const CHOICE_WORDS = words(
  "we you must should only just exclusively instead for use uses run call invoke execute stick with go through reach switch using via on this repo repository project it's install search manage managed manager format lint build test add stage log find delete remove package dependencies deps file code text",
);

const CHOOSES =
  /^(?:(?:to|for) (?:delet|remov|install|search|find|format|lint)\w* (?:files|packages|dependencies|deps|code|text),? )?(?:(?:we|you|i) )?(?:(?:must|should|always|only|just|exclusively|please|instead,?) )*(?:(use|run|call|invoke|execute|stick (?:to|with)|go through|reach for|switch to|(?:install|run|search|manage|format|lint|build|test|add|stage|log|execute|declare|write|create|start|check|fetch|make|do|find|delete|remove|deploy|invoke|compare|get|connect|query)(?: [\w-]+){0,3}? (?:with|using|via|through)|(?<=always )(?=⟦))|(prefer|favou?r|try)|this (?:repo(?:sitory)?|project) uses|it's)(?:\s|(?=⟦))/i;

/** It orders nothing by itself, but ", not B" after it does. */
const DESCRIBES =
  /^((?:[\w-]+ ){1,3}(?:go(?:es)? through|(?:is|are) (?:\w+ed|run) (?:with|by|via)|runs? (?:on|through|via|with)|manager is)) (.+)/i;

export function choiceIn({ polarity, text }: Pick<Clause, "polarity" | "text">, atoms: Atoms): Choice | undefined {
  if (polarity !== "plain") return undefined;
  const sole = takeObjects(
    /^(.+?) is (?:the only|our) (?:supported |allowed )?package manager(?: allowed)?(?: here| in this (?:repo|project))?$/i.exec(
      text,
    )?.[1] ?? "",
    atoms,
  );
  if (sole.objects.length === 1 && /\bonly\b/.test(text))
    return { objects: sole.objects, tail: sole.rest, firm: true, soft: false, understood: true };
  const [, subject = "", thing = ""] = DESCRIBES.exec(text) ?? [];
  const described = takeObjects(thing, atoms);
  if (described.objects.some((atom) => isCommand(atom)))
    return {
      objects: described.objects,
      tail: described.rest,
      firm: false,
      soft: false,
      understood: isMadeOf(subject, CHOICE_WORDS),
    };
  const match = CHOOSES.exec(text);
  const { objects, rest } = takeObjects(text.slice(match?.[0].length), atoms);
  const onlyName = /^(?:[ -]only|)$/i.test(rest);
  if (!match && (objects.length === 0 || !onlyName)) return undefined;
  // "Use the logger" names nothing that code can find, but still makes a choice.
  const tail = objects.length > 0 ? rest.replace(/^-only/i, "") : "";
  return {
    objects,
    tail,
    firm: (match?.[1] !== undefined && !/^(?:we|i) /i.test(text)) || (!match && rest !== ""),
    soft: match?.[2] !== undefined,
    understood: objects.length > 0 && isMadeOf(match?.[0] ?? "", CHOICE_WORDS),
  };
}

/** "Always use yarn": to install with one of its rivals breaks it. */
export function rivalChecks({ objects, firm }: Choice, limits: Limits): CheckUse[] {
  const [only, ...others] = objects;
  const family = RIVALS.find((each) => only && Object.hasOwn(each, only.text));
  if (!firm || !only || others.length > 0 || !family || limits.condition) return [];
  const instead = Object.entries(family).flatMap(([name, commands]) => (name === only.text ? [] : commands));
  return [use("tool-choice", { use: only.text, instead }, limits)];
}
