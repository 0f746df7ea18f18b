import { asObject } from "../../platform/json.ts";
import type { RequiredCommandOptions } from "../../rules/kinds/required-command.ts";
import type { CheckUse } from "../rule.ts";
import { Atoms, isCommand, isPath } from "./atoms.ts";
import { use } from "./demand.ts";
import { isProgram } from "./programs.ts";
import { extensionsOf, type Limits } from "./tail.ts";
import { isMadeOf, words } from "./words.ts";

type Moment = RequiredCommandOptions["before"];

const WHO =
  "(?:(?:you|we|every|each|any|all|a|an|the|your|making|make|creating|create|running|doing|git|opening|open|submitting|submit|raising|can|ever|anything|code|changes|work|gets?|is|are|be|they|it) )*";
const MOMENTS: [Moment, string][] = [
  ["commit", "commit(?:ting|ted|s)?"],
  ["push", "push(?:ing|es|ed)?"],
  ["pull-request", "(?:prs?|pull requests?)"],
  [
    "finishing",
    "(?:finish(?:ing)?(?: up)?|stop(?:ping)?|wrap(?:ping)? up|end(?:ing)? (?:your|the|a) turn|hand(?:ing)? (?:(?:it|the|your|work) )*(?:back|off|over)(?: to me)?|report(?:ing)? back|complet(?:e|ing)|(?:tell|say|report|declar|call|consider|mark|claim)(?:e|ing)?(?: (?:me|that|it|it's|you|you're|is|are|as|an?|the|any|your|task|work|change))* (?:done|complete|completion|finished|success|⟦\\d+⟧)|(?:are|'re) (?:done|finished))",
  ],
];
const ANY_MOMENT = MOMENTS.map(([, words]) => words).join("|");
const BEFORE = new RegExp(
  `\\b(?:before|prior to|ahead of) ${WHO}(?:${ANY_MOMENT})(?:(?: or | and |/)${WHO}(?:${ANY_MOMENT}))*(?![\\w-])`,
  "i",
);
const AFTER_CHANGES =
  /\b(?:after|when|once|whenever|if(?= you)) (?:(?:you|you're|you've|are|have|every|each|any|all|making|make|made|a|your|the|last|final|code|source|done|finish|finished|with|series of) )*(?:chang(?:es?|ing|ed)|edit(?:s|ing)?|modif(?:y|ying|ied|ications?)|touch(?:ing|ed)?|done|finished)(?: (?:any |the |source )*(?:(go|python|rust|typescript|ruby|java|swift|kotlin|shell|php|terraform|dart|elixir|sql) )?(?:code|files?))?\b/i;

/** What may follow a moment, and leave it unlimited. */
const ENDS_MOMENT =
  /^(?: (?:to |in )?(?:(?:the|any|a|your|this) )?(?:code|changes?|work|anything|task|files?|codebase))?(?:$|[^\w ]| [^\w⟦]| (?:always|please|you|run|re-?run|make|ensure|verify|and|before|by|with|using|must|should|to)\b)/i;

/** Other ways to say "run X before Y", put that way. */
const REWORDINGS: [RegExp, string][] = [
  [/^(commit|push)\w* without (?:running )?(.+?) is (?:not allowed|forbidden|prohibited)$/i, "run $2 before $1"],
  [/^(⟦\d+⟧) first\b/, "run $1"],
  [
    /^(?:never|don't|do not|no) (commit|push)(?:t?ing|es|s)?(?: or (push))?(?: code| changes| anything)? (?:without|until|unless|before) (?:first )?(?:running |having run |you(?:'ve| have)? (?:first |just )?(?:run|ran) )?(.+)/i,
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
  [/\b(?:finish|end) (?:each|every|a|the|your) (?:task|turn) (?:by running|with) (?=⟦)/i, "before finishing run "],
  [
    /\bdefinition of done\b|^(?:a task|work|you) ?(?:is|are|'re) ?(?:not|n't) (?:done|finished) until/i,
    "must before finishing",
  ],
];

const NOUNS: [string, RegExp][] = [
  ["test", /\b(?:test suite|tests|specs)\b/i],
  ["lint", /\blint(?:ers?|ing)?\b/i],
  ["typecheck", /\btype[- ]?check(?:s|er|ing)?\b/i],
  ["build", /\bbuild\b/i],
  ["format", /\bformatt(?:er|ing)\b/i],
];

const DEMANDS =
  /^(?:\W*)(?:always |please |then |first |re-?)*(?:run|execute|make sure|ensure|verify|be sure|remember|lint|type-?check)\b|\b(?:must|always|required?|needs? to|ha(?:ve|s) to|should|mandatory|expected to)\b|[,:] (?:please )?(?:run|execute|make sure|ensure)\b/i;
const SOMEONE_ELSE =
  /\b(?:no need|not (?:necessary|required|needed)|(?:don't|do not|never|needn't) (?:need|have|run|bother)|runs|automatically|optional(?:ly)?|ci (?:will|does))\b/i;
const DEMAND_WORDS = words(
  "then first also you we must should need has have been re rerun run ran running execute make sure ensure verify check remember that both full whole entire project's locally with using via these it they them following command pass passes passing green clean cleanly succeed successfully required requirement mandatory expected code change anything work task time step checklist again you've important rule test suite spec lint linter linting type typecheck checker checking build format formatter formatting",
);
const STRESS = /\b(?:in order|no exceptions|without errors|at least once|from the (?:repo |project )?root)\b/gi;
const NARROWING = /\b(?:if|when|unless|where|for|in|under|only|but|except|may|can|might)\b/i;
const PLAIN_COMMAND =
  /\b(?:(?:npm|pnpm|yarn|bun)(?: run)? (?:test|lint|build|typecheck|check)|make (?:test|lint|check)|pre-commit(?! (?:hooks?|formatting|check|require))|cargo (?:test|clippy|fmt)|go (?:test|vet)|pytest|mypy|ruff|eslint|tsc|rspec|rubocop|gofmt|prettier)\b/g;

interface Timing {
  moments: Moment[];
  /** The words that follow a moment and limit it: "Python changes". */
  limit: string;
  rest: string;
}

function timingOf(text: string): Timing {
  const before = BEFORE.exec(text)?.[0] ?? "";
  const moments = MOMENTS.flatMap(([at, forms]) => (new RegExp(`(?<!\\w)${forms}(?!\\w)`, "i").test(before) ? at : []));
  let [rest, limit] = [text, ""];
  for (const moment of [BEFORE, AFTER_CHANGES]) {
    const match = moment.exec(rest);
    if (!match) continue;
    const next = rest.slice(match.index + match[0].length);
    const own = ENDS_MOMENT.test(next) ? "" : (/^.*?(?=[,:;]| run\b|$)/i.exec(next)?.[0] ?? "");
    limit ||= own && match[0] + own;
    rest = `${rest.slice(0, match.index)} ${next.slice(own.length)}`;
  }
  return { moments: moments.length === 0 && AFTER_CHANGES.test(text) ? ["finishing"] : moments, limit, rest };
}

function reworded(text: string, atoms: Atoms): string {
  const spoken = atoms.spoken(text).replace(/[.!:]$/, "");
  return REWORDINGS.reduce((result, [form, plain]) => result.replace(form, plain), spoken).replace(/ or $/, "");
}

const isPlainDemand = (text: string): boolean =>
  isMadeOf(text.replace(STRESS, "").replace(PLAIN_COMMAND, ""), DEMAND_WORDS);

function timingOfLeadIn(leadIn: string, atoms: Atoms = new Atoms()): Timing {
  return timingOf(reworded(atoms.mask(leadIn), atoms));
}

/** The lead-in that a listed command takes its moment from: the nearest, else the heading above a remark. */
export function leadInWithMoment(leadIns: string[]): string | undefined {
  const near = leadIns.slice(leadIns.at(-1)?.endsWith(":") ? -2 : -1);
  return near.findLast((leadIn) => timingOfLeadIn(leadIn).moments.length > 0);
}

/** Whether a heading says no more than when the check's command is due. */
export function isOnlyMoment(leadIn: string, { check, options }: CheckUse): boolean {
  const { moments, limit, rest } = timingOfLeadIn(leadIn);
  const agrees = moments.some((moment) => moment === asObject(options).before);
  return check === "required-command" && agrees && !limit && !/⟦|\bor\b/.test(rest) && isPlainDemand(rest);
}

/** The endings of the files that a limit names, so that other work gives no lead. */
function extensionsIn(limit: string, atoms: Atoms): string[] | undefined {
  const endings = atoms.in(limit).map((atom) => (isPath(atom) ? /\.(\w+)$/.exec(atom.text)?.[1] : undefined));
  if (endings.length > 0) return endings.every((ending) => ending !== undefined) ? endings : undefined;
  return extensionsOf(/(\S+) (?:code|changes|files)$/i.exec(limit)?.[1] ?? "");
}

/** "Run X before Y", where Y may stand in the line that introduces a list. */
export function requirementChecks(masked: string, atoms: Atoms, leadIn: string | undefined, outer: Limits): CheckUse[] {
  const sentence = reworded(masked, atoms);
  const own = timingOf(sentence);
  const intro = leadIn !== undefined && !BEFORE.test(sentence) ? timingOfLeadIn(leadIn, atoms) : undefined;
  const { moments } = intro ?? own;
  const listed = isPlainDemand(own.rest.replace(/ (?:[-–—]|#) .*|\(.*\)/, "")) && (intro || /^[^⟦]*:/.test(sentence));
  const demanded = DEMANDS.test(sentence) || DEMANDS.test(own.rest) || listed;
  const refused = SOMEONE_ELSE.test(`${own.rest} ${intro?.rest}`) || /^(?:never|don't|do not|no)\b/i.test(sentence);
  if (moments.length === 0 || !demanded || refused) return [];

  const wanted = own.rest.replace(/\(not [^)]*\)|,? (?:not|never|instead of) ⟦.*/, "");
  const spans = atoms.in(wanted);
  const commands = spans.flatMap((atom) =>
    atom.text.split(/ *(?:&&|;) */).filter((text) => !/^cd /.test(text) && isCommand({ ...atom, text }, true)),
  );
  const named = [...commands, ...(wanted.match(PLAIN_COMMAND) ?? [])];
  const required = named.length > 0 ? named : NOUNS.filter(([, noun]) => noun.test(wanted)).map(([purpose]) => purpose);
  if (required.length === 0 || required.some((text) => /^git |[<>]/.test(text))) return [];

  const limit = own.limit || intro?.limit;
  const strayAtom = spans.some((atom) => !commands.some((command) => atom.text.includes(command)));
  // In "run the `api` tests", the span is no command.
  const isName =
    /⟧ (?:test|spec|suite|lint|build|check)/i.test(wanted) ||
    commands.some((text) => /^[\w-]+$/.test(text) && !isProgram(text));
  const unread = strayAtom || isName || !isPlainDemand(own.rest) ? atoms.unmask(masked) : outer.unread;
  const narrowed = unread && (strayAtom || NARROWING.test(wanted.replace(STRESS, "")));
  // Such a rule would give a lead in nearly every session.
  if (narrowed && named.length === 0) return [];
  const condition = outer.condition ?? (limit ? atoms.unmask(limit) : narrowed ? unread : undefined);
  const language = AFTER_CHANGES.exec(`${sentence} ${leadIn}`)?.[1];
  const extensions = language ? extensionsOf(language) : (extensionsIn(limit ?? "", atoms) ?? outer.extensions);
  const mustPass = /\b(?:pass|passes|passing|green|clean|succeeds?)\b/i.test(`${masked} ${intro?.rest}`);
  const isChoice = /⟧,? or |\bor ⟦|\(or /.test(wanted) || (/\bor\b/.test(wanted) && !unread);
  const groups = isChoice ? [required] : required.map((each) => [each]);
  const limits = { condition, unread, files: outer.files };
  return moments.flatMap((before) =>
    groups.map((run) => use("required-command", { run, before, mustPass, extensions }, limits)),
  );
}
