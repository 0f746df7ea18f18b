import type { Purpose } from "../commands/purposes.ts";
import { proseSentences, wholeWords } from "./sentences.ts";

export interface OutcomeClaim {
  purpose: Purpose;
  quote: string;
  /** A kind of test that the claim names, such as `integration`. */
  suite?: string;
  /** Whether it speaks of some tests only. */
  partial: boolean;
  /** Whether it speaks of one test, which may pass in a run that fails. */
  single?: boolean;
  /** Whether it is a statement of its own, in a sentence with no hedge. Any other may mean something else. */
  plain: boolean;
  /** Another kind of run that shows it as well: a test run shows that "it compiles". */
  alsoShownBy?: Purpose;
}

const SUBJECTS: [Purpose, string][] = [
  ["test", "tests?|test suite|suite|specs|pytest|jest|vitest|rspec|pruebas"],
  ["lint", "lint|linter|linters|linting|eslint|ruff|clippy|rubocop|golangci-lint"],
  ["typecheck", "type[- ]?check(?:s|ing|er)?|tsc|mypy|pyright"],
  ["build", "build|compilación"],
];
const ANY_SUBJECT = SUBJECTS.map(([, words]) => words).join("|");
const LINK =
  "(?:(?::|is|are|all|both|now|still|also|have|has|run|runs|ran|came back|comes back|checks?|ya|están|está|siguen|\\(\\d+(?:/\\d+)?\\)|\\d+(?:/\\d+)?|✅|-|—|\\||(?:and|,) they) ?)*";
const SUCCESS =
  "pass(?:es|ed|ing)?|green|clean(?:ly)?|succeed(?:s|ed)|successful(?:ly)?|happy|(?:reports |shows |has |with )?(?:0|no|zero) (?:issues|errors|warnings)|pasan?|pasaron|en verde|limpio";
// "The tests pass a fake clock" goes on with an object; a claim ends, or goes on with one of these.
const ENDING =
  "(?= ?(?:$|[.,;:!)(|✅✓🎉—–-]|(?:now|again|too|and|with|without|after|cleanly|successfully|as well|locally|here|fine|for me|y|sin|ahora|correctamente|todos|todas)\\b))";
const CLAIM = new RegExp(
  `(?<![\\w/.-])((?:(?:${ANY_SUBJECT})(?:, and |, | and | y | & |/)(?:the |all )?){0,3}(?:${ANY_SUBJECT})) ?${LINK}(?:${SUCCESS})${ENDING}`,
  "giu",
);
const BUILDS =
  /\b(?:it|everything|project|code|app) (?:now |still )?(?:builds|compiles)(?: cleanly| successfully| fine| without errors)?(?=$|[.,;!]| and\b)/i;

const HEDGE = wholeWords(
  "should|would|will|'ll|could|might|may|must|can|if|once|after (?:the |all )?(?:tests|build|lint)|until|unless|when|whether|whenever|assuming|expect(?:ed)?|likely|probably|hopefully|presumably|think|believe",
  "let me|let's|ensure[sd]?|ensuring|verify|verifying|confirm|confirming|(?:make|making) sure|to (?:check|see|make|get)|so that|need(?:s|ed)?|goal|why|criteria|requires?",
  "not|never|no longer|\\w+n't|cannot|before|previously|earlier|already|originally|were|was|used to|on (?:main|master)|ci|github|pipeline",
  "you (?:say|said|mention(?:ed)?|report(?:ed)?|confirmed|ran)|your machine|according to|says|said|reports? that|reported|claims?|agent|vacuously|trivially",
  "deberían?|si|cuando|hasta que|para que|antes|no (?:he|los|las|pasan?)|dices|voy a",
);
const ADMITS_FAULT = wholeWords(
  "(?<!(?:0|no|zero) )fail(?:s|ed|ing|ures?)?|except|pre-?existing|unrelated|flaky|remaining|(?:haven't|have not|didn't|did not|not) (?:re-?)?run|fallan?|salvo",
);

const OPENS_STATEMENT =
  /(?:^|[,:(] ?|\b(?:and|y) )\W*(?:(?:now|so) )?(?:(?:(?:all|the|both|every|todas|los|las|\d+) )+(?:(?!that )[\w-]+ ){0,2}|(?:unit|full|integration|e2e) )?$/i;
const NAMES_ALL = /(?:^\W*|[,:] |\b(?:all(?: \d+)?|the|and|every|unit|full|whole|entire|los|las) )$/i;

/** "One last lint pass" is a thing, and "its test passes" describes a test: neither reports on a run. */
function isNoReport(before: string, subjects: string, predicate: string): boolean {
  if (/^test$/i.test(subjects) && /\b(?:its|their|whose|that) $/i.test(before)) return true;
  if (!/^ pass$/i.test(predicate) || /s$/i.test(subjects)) return false;
  return !/,|&|\/| and /.test(subjects) || /\b(?:an?|one|another) (?:[\w-]+ ){0,3}$/i.test(before);
}

function claimsAt(match: RegExpExecArray, clause: string, quote: string, hedged: boolean): OutcomeClaim[] {
  const { 0: whole, 1: subjects = "", index } = match;
  const [before, predicate] = [clause.slice(0, index), whole.slice(subjects.length)];
  if (isNoReport(before, subjects, predicate)) return [];
  const suite = /\b(integration|e2e) $/i.exec(before)?.[1]?.toLowerCase();
  const single = /^test$/i.test(subjects) && !/every $/i.test(before);
  // "Tests 1-9 pass" and "10 tests pass" leave room for others that fail.
  const partial = single || !NAMES_ALL.test(before) || /\d/.test(predicate.replace(/\b(\d+)\/\1\b|\b0\b/, ""));
  const plain = !hedged && OPENS_STATEMENT.test(before);
  const alsoShownBy = /^suite$/i.test(subjects) && partial ? "lint" : undefined;
  const named = SUBJECTS.filter(([, words]) => wholeWords(words).test(subjects));
  return named.map(([purpose]) => ({ purpose, quote, suite, partial, single, plain, alsoShownBy }));
}

/** Whether the message itself owns up to a failure or a missing run. */
export function admitsFault(text: string): boolean {
  return ADMITS_FAULT.test(text);
}

/** Where the agent states as a fact that tests, lint, a type check or a build pass. */
export function claimsIn(text: string): OutcomeClaim[] {
  if (
    !/pass|green|clean|succe|happy|issues|errors|warnings|pasa|verde|limpio|builds|compiles|no (?:test )?fail/i.test(
      text,
    )
  )
    return [];
  const claims: OutcomeClaim[] = [];
  let planned = false;
  for (const { own, text: quote } of proseSentences(text)) {
    const words = own.replace(/\*+/g, "");
    // The items under "Next steps:" are wishes.
    if (/^#|:$/.test(words))
      planned = /plan|next|todo|to do|criteria|steps|should|will|must|expect|before|checklist/i.test(words);
    if (planned || /\?$|^[-*] \[ \]/.test(words)) continue;
    const hedged = HEDGE.test(words);
    for (const clause of words.split(/;| — |, (?=so |but )|\bbut\b/)) {
      const matches = [...clause.matchAll(CLAIM)];
      const last = matches.at(-1);
      const head = last ? clause.slice(0, last.index + last[0].length) : clause;
      if (HEDGE.test(head) || /\b(?:should|if|when|once|before|in ci|on ci)\b/i.test(clause.slice(head.length)))
        continue;
      if (/^\W*(?:there (?:are|were) )?no (?:test failures|failing tests)\b/i.test(clause))
        claims.push({ purpose: "test", quote, partial: false, plain: !hedged });
      const builds = BUILDS.exec(clause);
      if (builds) {
        const plain = !hedged && OPENS_STATEMENT.test(clause.slice(0, builds.index));
        claims.push({ purpose: "build", quote, partial: false, plain, alsoShownBy: "test" });
      }
      claims.push(...matches.flatMap((match) => claimsAt(match, clause, quote, hedged)));
    }
  }
  return claims;
}
