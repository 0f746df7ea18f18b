// What stands around a sentence limits it, unless it is known not to.

import { LANGUAGES } from "../../rules/code/file-types.ts";
import type { CheckUse } from "../rule.ts";
import { Atoms, isPath } from "./atoms.ts";
import { type Limits, mergeLimits, readTail } from "./tail.ts";
import { isMadeOf, words } from "./words.ts";

export interface Surroundings {
  leadIns: string[];
  /** The file's title, which names the project whatever its words. */
  title?: string;
  /** Whether it opens a list item, a table row or a line of code, which a lead-in can govern. */
  listed: boolean;
  /** Other words that bear on it as a heading does: a comment, a table's other cells, a notice above. */
  remarks: string[];
  /** The sentences before it in its passage. */
  earlier: string[];
  /** The sentences after it, and the passages that continue it. */
  after: string[];
}

const CONDITIONAL = /^(?:when|whenever|if|during|while|unless|for|in|on|only)\b(?! every| each| all)/i;
const LANGUAGE_HEADING =
  /^(typescript|python|go|rust|ruby|java|kotlin|swift|php|dart|elixir|css|sql)(?: (?:code|style|rules|conventions|guidelines|files|standards|code style))?$/i;

/** A heading made of these says only that rules follow. */
const GENERAL = words(
  "rule guideline guide convention standard instruction policy policies practice principle requirement constraint restriction boundaries guardrail note reminder checklist discipline hygiene etiquette pattern general global core key hard golden ground basic best common important critical mandatory required strict non negotiable prohibited forbidden banned do don't don'ts dont must should not never you run use instead read follow following these project repo repository code coding style quality safety security development dev workflow working work process agent claude ai md command tool tooling git version control item why reason path",
);

const ABOUT_GIT = words("commit committing message format branch branches branching naming name flow protection push");
const ABOUT_TOOLS = words("package manager management dependency dependencies shell");
const ABOUT_CHECKS = words(
  "test testing lint linting formatting build check gate verification validation commit committing",
);

/** What a heading may name, and still not limit a check of this kind. */
const TOPICS: Record<string, Set<string>> = {
  "ai-attribution": words("commit message attribution"),
  "ask-first": ABOUT_TOOLS,
  "branch-name": ABOUT_GIT,
  "commit-authorization": ABOUT_GIT,
  "commit-message": new Set([...ABOUT_GIT, ...words("conventional subject small atomic micro")]),
  "forbidden-command": ABOUT_TOOLS,
  "forbidden-phrase": words("communication tone response"),
  "forbidden-text": words("type typing logging"),
  "protected-branch": ABOUT_GIT,
  "protected-path": words("file generated protected secret"),
  "required-command": ABOUT_CHECKS,
  "tool-choice": ABOUT_TOOLS,
  "unverified-claim": ABOUT_CHECKS,
};

function limitsOfHeading(leadIn: string, atoms: Atoms): Limits {
  const masked = atoms.mask(leadIn.replace(/:$/, ""));
  const language = LANGUAGE_HEADING.exec(masked)?.[1]?.toLowerCase();
  if (language) return { extensions: LANGUAGES[language === "typescript" ? "javascript" : language] };
  const folders = atoms.in(masked).filter((atom) => isPath(atom) && atom.text.endsWith("/"));
  if (folders.length > 0 && masked.length < 40) return { files: folders.map(({ text }) => text) };
  if (/^(?:unit |e2e |writing )?test(?:s|ing)?(?: (?:rules|conventions|guidelines|style))?$/i.test(masked))
    return { underTests: true };
  return CONDITIONAL.test(masked) && !masked.includes(" | ")
    ? readTail(masked.replace(/,? (?:never|do not|don't|always|you must|run)\b.*/i, ""), atoms)
    : {};
}

/** The limits that a rule's headings put on it: "### Python", "When releasing:", "## `web/`". */
export function headingLimits(leadIns: string[], atoms: Atoms): Limits {
  return mergeLimits(...leadIns.map((leadIn) => limitsOfHeading(leadIn, atoms)));
}

/** Whether the check, as it stands, says all that the heading does. */
export function isUnderstoodHeading(heading: string, { check, options }: CheckUse): boolean {
  const own = JSON.stringify(options).toLowerCase();
  if (LANGUAGE_HEADING.test(heading.replace(/:$/, ""))) return own.includes('"extensions"');
  const text = heading.replace(/^when (?=committing:?$|.*\|)/i, "").replace(/`([^`]+)`/g, (span, name: string) => {
    return own.includes(`"${name.toLowerCase()}"`) ? "" : `${span} unread`;
  });
  // "## Docker" does not limit a ban on a docker command.
  const programs = [...own.matchAll(/"(?:commands|use)":\[?"([a-z]+)/g)].map(([, name = ""]) => name);
  const topic = own.includes('"git ') ? ABOUT_GIT : TOPICS[check];
  return isMadeOf(new Atoms().mask(text.replaceAll('"', "")), GENERAL, topic ?? GENERAL, new Set(programs));
}
