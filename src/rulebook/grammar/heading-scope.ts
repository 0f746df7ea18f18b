// What a heading limits depends on the rule: "## Database" leaves a banned command banned everywhere,
// but a command to run is owed only by work on the database.

import type { CheckUse } from "../rule.ts";
import type { Surroundings } from "./surroundings.ts";

const MAX_HEADING_CHARS = 40;

/** A role or a setting that the session may not have been in. */
const MODE = /\b(?:code reviews?|reviewing|plan(?:ning)? mode|sandbox(?:es)?|dependabot|renovate|sub-?agents?)\b/i;

/** What is planned, withdrawn, one of several ways, or meant for one agent. */
const NOT_IN_FORCE =
  /^(?:to-?do|roadmap|planned|future (?:work|plans))$|\bno longer\b|^option \w\b|\b(?:codex|cursor|copilot|gemini)[- ](?:specific|only)\b/i;
const ONLY_APPLIES = /\b(?:appl(?:y|ies) only|only appl(?:y|ies))\b.*/i;
const SETS_A_CASE = /^(?:if|when|whenever) (?!in doubt).*/i;

const TASK =
  /^(?:how to |to )?(?:add|updat|creat|chang|modify|remov|upgrad|deploy|publish|migrat|renam|(?:re)?generat|edit|bump)(?:e|ing)? (?!(?:an? |the |your |new )*(?:code|files?|changes?|commits?|prs?|pull requests?|branch(?:es)?|features?)$)/i;

const LIMITING: Record<string, RegExp> = {
  "required-command":
    /\b(?:front-?end|back-?end|docs|documentation|database|migrations?|schemas?|api|ui|mobile|ios|android|infra\w*|terraform|i18n|translations?|dependencies|protobuf|codegen|benchmarks?)\b/i,
  "forbidden-text":
    /\b(?:front-?end|back-?end|server|client|components?|handlers?|controllers?|services|models|routes|endpoints|middleware|migrations|library(?: code)?)\b/i,
  "forbidden-phrase": /\b(?:copy|ui|error messages|docs|documentation|readme|changelog|comments|marketing|commits?)\b/i,
  "tool-choice": /^(?:ci(?:\/cd)?|github actions|docker(?:files?)?|containers?|changelog|mobile)$/i,
};

function limits(heading: string, isTitle: boolean, { check, options }: CheckUse): boolean {
  if (check === "required-command" && TASK.test(heading)) return true;
  // The title names the project, whatever its words.
  if (isTitle || heading.length >= MAX_HEADING_CHARS || /\b(?:is|are)\b/.test(heading)) return false;
  if (NOT_IN_FORCE.test(heading)) return true;
  const subject = JSON.stringify(options).toLowerCase();
  // A bare flag is banned for the program that the heading is about, which code does not know.
  if (check === "forbidden-command" && subject.includes('"-') && /^deploy/i.test(heading)) return true;
  // Under "## Docker", a choice between Docker's own commands holds everywhere.
  if (check === "tool-choice" && /docker|podman/.test(subject)) return MODE.test(heading);
  return MODE.test(heading) || (LIMITING[check]?.test(heading) ?? false);
}

/** A check only gives leads where a heading, its sentence's label or the words before it limit it to some of the work. */
export function withinHeadings(use: CheckUse, text: string, { leadIns, earlier }: Surroundings): CheckUse {
  const label = /^[\w -]+(?=: )/.exec(text)?.[0];
  const condition =
    leadIns.find((leadIn, index) => limits(leadIn.replace(/:$/, ""), index === 0, use)) ??
    (label && limits(label, false, use) ? label : undefined) ??
    ONLY_APPLIES.exec(earlier)?.[0] ??
    (use.check === "required-command" ? SETS_A_CASE.exec(earlier)?.[0] : undefined);
  return condition && !use.condition ? { ...use, condition } : use;
}
