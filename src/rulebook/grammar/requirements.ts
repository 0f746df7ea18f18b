import { LANGUAGES } from "../../rules/code/file-types.ts";
import type { RequiredCommandOptions } from "../../rules/kinds/required-command.ts";
import type { CheckUse } from "../rule.ts";
import { type Atoms, isCommand } from "./atoms.ts";
import { use } from "./demand.ts";
import { extensionsOf, type Limits } from "./tail.ts";

type Moment = RequiredCommandOptions["before"];

const WHO =
  "(?:(?:you|we|every|each|any|all|a|an|the|your|making|make|creating|create|running|doing|git|opening|open|submitting|submit|raising|can|ever|anything|code|changes|work|gets?|is|are|be|they|it) )*";
const MOMENTS: [Moment, string][] = [
  ["commit", "commit(?:ting|ted|s)?"],
  ["push", "push(?:ing|es|ed)?"],
  ["pull-request", "(?:prs?|pull requests?)"],
  [
    "finishing",
    "(?:finish(?:ing)?(?: up)?|stop(?:ping)?|wrap(?:ping)? up|end(?:ing)? (?:your|the|a) turn|hand(?:ing)? (?:\\w+ ){0,2}(?:back|off|over)(?: to me)?|report(?:ing)? back|complet(?:e|ing)|(?:tell|say|report|declar|call|consider|mark|claim)\\w*(?: [\\w']+){0,4}? (?:done|complete|completion|finished|success|⟦\\d+⟧)|(?:are|'re) (?:done|finished))",
  ],
];
const ANY_MOMENT = MOMENTS.map(([, words]) => words).join("|");
const BEFORE = new RegExp(
  `\\b(?:before|prior to|ahead of) ${WHO}(?:${ANY_MOMENT})(?:(?: or | and |/)${WHO}(?:${ANY_MOMENT}))*(?![\\w-])`,
  "i",
);
const AFTER_CHANGES =
  /\b(?:after|when|once|whenever|if(?= you)) (?:(?:you|you're|you've|are|have|every|each|any|all|making|make|made|a|your|the|last|final|code|source|done|finish|finished|with|series of) )*(?:chang(?:es?|ing|ed)|edit(?:s|ing)?|modif(?:y|ying|ied|ications?)|touch(?:ing|ed)?|done|finished)(?: (?:any |the |source )*(?:(go|python|rust|typescript|ruby|java|swift|kotlin|shell|php|terraform|dart|elixir|sql) )?(?:code|files?))?\b/i;

const ANY_CHANGE =
  /^ (?:always|please|you|run|re-?run|make|ensure|verify|execute|and|or|before|by|with|using|via|anything|something|are|is|has|have|must|should|(?:to |in )?(?:the |any |a |this )?(?:source )?(?:code|codebase|files?|project|repo\w*))\b/i;

/** Other ways to say "run X before Y", put that way. */
const REWORDINGS: [RegExp, string][] = [
  [
    /^(commit|push)(?:t?ing|es|s)? without (?:first )?(?:running )?(.+?) (?:is|are) (?:not allowed|forbidden|banned|prohibited)$/i,
    "run $2 before $1",
  ],
  [/^(⟦\d+⟧) first\b/, "run $1"],
  [/\b(?:a|any) shell script\b/i, "shell code"],
  [
    /^(?:never|don't|do not|no) (commit|push)\w*(?: or (push))?(?: \w+)? (?:without|until|unless|before) (?:first )?(?:running |having run |you(?:'ve| have)? (?:first |just )?(?:run|ran) )?(.+)/i,
    "run $3 before $1 or $2",
  ],
  [/^(?:never|don't|do not) (?:skip|forget)(?: to run| running)? /i, "run "],
  [
    /^(?:every|each|a|any|all) (commit|push)(?:es|s)? (?:must be preceded by|requires?|needs?|must pass) (.+)/i,
    "run $2 before $1",
  ],
  [/^(?:only )?(commit|push) (?:only )?(?:after|once|when|if) (?:running )?(.+)/i, "run $2 before $1"],
  [
    /\bpre-(commit|push)(?: (?:requirements?|checklist|checks?|steps?|gate|routine)|(?=: run\b))(?=:|$| \()/i,
    "before $1",
  ],
  [/,?(?: first,?)? (?:and )?(?:only )?then (commit|push)$/i, " before $1"],
  [/\b(?:when|whenever|if) (?:you(?:'re| are) )?(?:about|ready|going) to /i, "before "],
  [
    /\b(?:finish|end|wrap up)(?: (?:each|every|a|the|your)(?: \w+){1,2})? (?:by running|with) (?=⟦)/i,
    "before finishing run ",
  ],
  [
    /\bdefinition of done\b|^(?:a task|work|you)(?: is| are|'re)(?: not|n't) (?:done|complete|finished) until/i,
    "must before finishing",
  ],
];

const NOUNS: [string, RegExp][] = [
  ["test", /\b(?:test suite|tests|specs)\b/gi],
  ["lint", /\blint(?:ers?|ing)?\b/gi],
  ["typecheck", /\btype[- ]?check(?:s|er|ing)?\b/gi],
  ["build", /\bbuild\b/gi],
  ["format", /\bformatt(?:er|ing)\b/gi],
];

const DEMANDS =
  /^(?:\W*)(?:always |please |then |first |re-?)*(?:run|execute|make sure|ensure|verify|be sure|remember|lint|type-?check)\b|\b(?:must|always|required?|needs? to|ha(?:ve|s) to|should|mandatory|expected to)\b|[,:] (?:please )?(?:run|execute|make sure|ensure)\b/i;
const SOMEONE_ELSE =
  /\b(?:no need|not (?:necessary|required|needed)|(?:don't|do not|never|needn't) (?:need|have|run|bother)|runs|automatically|optional(?:ly)?|ci (?:will|does))\b/i;
const IDLE_WORDS =
  /\b(?:always|please|then|first|also|you|we|must|should|needs?|ha(?:ve|s)|to|be|been|is|are|run|re-?run|ran|running|execute|make|sure|ensure|verify|check|checks|remember|that|the|a|an|all|both|and|or|full|whole|entire|unit|project's|locally|with|using|via|of|these|this|it|they|them|following|commands?|in order|pass(?:es|ing)?|green|clean(?:ly)?|succeeds?|successfully|required?|requirement|mandatory|expected|code|changes|anything|work|task|your|my|every|time|no exceptions|when|step|steps|checklist|once more|again|from the (?:repo |project )?root|not|done|ve|final|latest|on|successful|least|at|once|without|errors|yourself|note|important|gate|rule|each|any|get|gets)\b|⟦\d+⟧|[\W\d]/gi;
const NARROWING =
  /\b(?:if|when(?! \|)|unless|where|for|in(?! order)|under|only|relevant|related|affected|appropriate|applicable|large|big|major|significant|risky|integration|e2e|new|that touch|fails?|but|except|consider|may|can|might|manual(?:ly)?|add|write|update)\b/i;
/** With no word that narrows it, a few more words do not change a demand. */
const MAX_IDLE_LETTERS = 24;
const IDLE_ENDING =
  /(?:;| ?—| [–-]|,? and|, then) (?:fix|resolve|address|ci |it |this |they |otherwise|never|don't|do not).*| (?:to (?:make sure|ensure|verify|catch|check|confirm|avoid|keep|format|fix)|so |because |even ).*/i;

/** "If you change the schema" binds only some changes. */
function namesWhatChanged(text: string): boolean {
  const match = AFTER_CHANGES.exec(text);
  if (!match || /(?:done|finished)$/i.test(match[0])) return false;
  const next = text.slice(match.index + match[0].length);
  return /^ \w/.test(next) && !ANY_CHANGE.test(next);
}

function momentsIn(text: string): { moments: Moment[]; rest: string } {
  const before = BEFORE.exec(text)?.[0] ?? "";
  const moments = MOMENTS.filter(([, words]) => new RegExp(`(?<!\\w)${words}(?!\\w)`, "i").test(before)).map(
    ([moment]) => moment,
  );
  const rest = text.replace(BEFORE, " ");
  return {
    moments: moments.length === 0 && AFTER_CHANGES.test(rest) ? ["finishing"] : moments,
    rest: rest.replace(AFTER_CHANGES, namesWhatChanged(rest) ? " if changing " : " "),
  };
}

function reworded(text: string, atoms: Atoms): string {
  const spoken = text.replace(
    /⟦\d+⟧/g,
    (span) => /^git (commit|push)$/.exec(atoms.in(span)[0]?.text ?? "")?.[1] ?? span,
  );
  const languageOf = (span: string): string | undefined =>
    Object.keys(LANGUAGES).find((name) => LANGUAGES[name]?.[0] === atoms.in(span)[0]?.text.replace(/^\*?\./, ""));
  const named = spoken.replace(/⟦\d+⟧(?= files?\b)/g, (span) => languageOf(span) ?? span);
  return REWORDINGS.reduce(
    (result, [pattern, plain]) => result.replace(pattern, plain),
    named.replace(/[.!]$/, ""),
  ).replace(/ or $/, "");
}

/** The line that introduces a list, with the moments that it names and its other words. */
interface Intro {
  masked: string;
  moments: Moment[];
  rest: string;
}

export function readIntro(masked: string, atoms: Atoms): Intro {
  return { masked, ...momentsIn(reworded(masked.replace(/:$/, ""), atoms)) };
}

/** The lead-in that a listed command may take its moment from: the nearest, else the heading above a plain remark. */
export function leadInWithMoment(leadIns: string[]): string {
  const [heading = "", last = ""] = ["", ...leadIns].slice(-2);
  const isRemark =
    last.endsWith(":") &&
    !BEFORE.test(last) &&
    !AFTER_CHANGES.test(last) &&
    !NARROWING.test(last.replace(/.* if you (?:skip|forget)/i, "")) &&
    !/\bor\b/i.test(last);
  return isRemark && BEFORE.test(heading) ? heading : last;
}

/** "Run X before Y", where Y may stand in the line that introduces a list. */
export function requirementChecks(masked: string, atoms: Atoms, intro: Intro | undefined, outer: Limits): CheckUse[] {
  const sentence = reworded(
    masked.split("; ").find((part) => BEFORE.test(part) && /^run\b/i.test(part)) ?? masked,
    atoms,
  );
  const language = AFTER_CHANGES.exec(sentence)?.[1];
  const extensions = language ? extensionsOf(language) : outer.extensions;
  const own = momentsIn(sentence.replace(IDLE_ENDING, (ending) => (BEFORE.test(ending) ? ending : "")));
  const inherits =
    own.moments.length === 0 ||
    (own.moments[0] === "finishing" && !BEFORE.test(sentence) && Boolean(intro?.moments.length));
  const moments = inherits ? (intro?.moments ?? []) : own.moments;
  const bare = own.rest.replace(/ (?:[-–—]|#) .*|\(.*\)/, "").replace(IDLE_WORDS, "") === "";
  const demanded = DEMANDS.test(sentence) || DEMANDS.test(own.rest) || (bare && (inherits || /^[^⟦]*:/.test(sentence)));
  if (
    moments.length === 0 ||
    !demanded ||
    SOMEONE_ELSE.test(inherits ? `${own.rest} ${intro?.rest}` : own.rest) ||
    /^(?:never|don't|do not|no)\b/i.test(sentence)
  )
    return [];

  const wanted =
    inherits && bare
      ? own.rest.replace(/ (?:[-–—]|#) .*/, "")
      : own.rest.replace(/\(not [^)]*\)|,? (?:not|never|instead of) ⟦.*/, "");
  const commands = atoms
    .in(wanted)
    .flatMap((atom) =>
      atom.text.split(/ *(?:&&|;) */).filter((text) => !/^cd /.test(text) && isCommand({ ...atom, text }, true)),
    );
  const plain = [
    ...wanted.matchAll(
      /\b(?:(?:npm|pnpm|yarn|bun)(?: run)? (?:test|lint|build|typecheck|check)|make (?:test|lint|check)|pre-commit(?! (?:hooks?|formatting|check|require))|cargo (?:test|clippy|fmt)|go (?:test|vet)|pytest|mypy|ruff|eslint|tsc|rspec|rubocop|gofmt|prettier)\b/g,
    ),
  ].map(([text]) => text);
  const named = [...commands, ...plain];
  const required =
    named.length > 0 ? named : NOUNS.filter(([, noun]) => wanted.search(noun) !== -1).map(([purpose]) => purpose);
  if (required.length === 0 || required.some((text) => /^git |[<>]/.test(text))) return [];
  const leftOver = (text: string): string =>
    NOUNS.reduce(
      (rest, [, noun]) => rest.replace(noun, ""),
      plain.reduce((rest, command) => rest.replace(command, ""), text),
    ).replace(IDLE_WORDS, "");
  const narrows = (text: string): boolean =>
    NARROWING.test(text.replace(/^[\w ]+:|for you|for me|on it|on them|on the final code/gi, "")) ||
    leftOver(text).length > MAX_IDLE_LETTERS;
  const strayAtom = atoms.in(wanted).some((atom) => !commands.some((command) => atom.text.includes(command)));
  const unsettled =
    [bare ? "" : wanted, inherits || intro?.moments.includes("finishing") ? (intro?.rest ?? "") : ""].find(
      (text) => narrows(text) || (text === intro?.rest && text.includes("⟦")),
    ) ?? (strayAtom ? wanted : undefined);
  // With this much left over, the sentence is about something else, and leads would be noise.
  if (unsettled && leftOver(unsettled).length > 50) return [];
  const condition = outer.condition ?? (unsettled && atoms.unmask(unsettled).trim());
  const mustPass = /\b(?:pass|passes|passing|green|clean|succeeds?)\b/i.test(
    `${masked} ${inherits ? intro?.masked : ""}`,
  );
  const groups = /⟧,? or |\bor ⟦|\(or /.test(wanted) ? [required] : required.map((each) => [each]);
  return moments.flatMap((before) =>
    groups.map((run) =>
      use("required-command", { run, before, mustPass, extensions }, { condition, files: outer.files }),
    ),
  );
}
