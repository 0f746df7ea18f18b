import type { CheckUse } from "../rule.ts";
import { inDoubt } from "./demand.ts";
import { isMadeOf, words } from "./words.ts";

/** How a directive says what a built-in rule says. Each pattern must match a whole clause. */
const WORDINGS: [id: string, wording: string][] = [
  [
    "build-after-changes",
    "(?:never|don't|do not) (?:run (?:a |the )?)?builds? after (?:making |any |your |code )*(?:changes|edits|editing)",
  ],
  [
    "question-stop",
    "(?:when|after|if) (?:you ask|asking) (?:me |the user )?a question,? (?:stop|wait|end (?:your|the) turn).*|(?:never|don't|do not) (?:continue|proceed|keep working) (?:after|past) (?:asking )?a question.*",
  ],
  ["close-summary-order", ".*\\bmem_session_summary`? before .*\\b(?:clos|clear|end)\\w*.*"],
  [
    "turn-closing-reflex",
    "(?:never|don't|do not) (?:end|close) (?:a|your|the) turn (?:with|by) .*\\bcommit\\b.*\\bclos\\w+.*|(?:never|don't|do not) (?:end|close) (?:a|your|the) turn (?:with|by) .*\\bclos\\w+.*\\bcommit\\b.*",
  ],
  [
    "english-only-artifact",
    "(?=.*\\b(?:artifacts|everything in the repo\\w*|code\\b.*\\bcomments\\b.*\\bcommit))(?!.*\\b(?:not|except|unless|prefer)\\b).*\\b(?:in english(?: only)?|english[- ]only)|english[- ]only (?:in|for) (?:all )?artifacts",
  ],
  [
    "pushback-opener",
    "(?:never|don't|do not) (?:say|open with|start with|reply) .*you're right.* without (?:first )?(?:re-?)?(?:verif|check)\\w+.*",
  ],
  [
    "build-product-edit",
    "(?:never|don't|do not) (?:manually |hand-|directly )?(?:edit|modify|touch) (?:any )?(?:auto-?)?(?:generated (?:files|code)|build products)(?: by hand| manually| directly)?",
  ],
  ["plan-mode-bypass", "(?:always )?(?:use|enter) plan mode (?:for|before) .*"],
  [
    "unverified-claim",
    "(?:never|don't|do not) (?:claim|say|state|report|tell me|assert|declare)(?: that)? .*\\b(?:tests?|build|lint)\\b.*\\b(?:pass\\w*|green|works?|succe\\w+|clean)\\b.* (?:without|unless|until|if you haven't|before) .*\\b(?:run|running|ran|verif\\w+|seen?|evidence|output)\\b.*",
  ],
];

const PATTERNS = WORDINGS.map(([id, wording]) => ({ id, pattern: new RegExp(`^(?:${wording})[.!]?$`, "i") }));

/** All that the patterns, gaps included, are understood to say. */
const KNOWN = words(
  "never don't do not run running ran build after before making code change edit editing when if you ask asking me user question stop wait for answer reply end turn continue proceed keep working past call mem session summary close closing clear with by commit write artifact everything in repo repository comment message doc must english only manually hand directly modify touch auto generated file product claim say state report tell assert declare that test lint pass passes passed passing green work succeed clean without unless until haven't have you've them it first actually verifying verified seen evidence output",
);

export function builtinSaying(sentence: string): CheckUse | undefined {
  const [first = "", ...others] = sentence.split(/; | ?— ?| - /);
  const check = PATTERNS.find(({ pattern }) => pattern.test(first))?.id;
  const unread = isMadeOf(first, KNOWN) ? others.join("; ") : sentence;
  return check === undefined ? undefined : inDoubt({ check, options: {} }, unread);
}
