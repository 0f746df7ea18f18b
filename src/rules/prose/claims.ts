import type { Purpose } from "../commands/purposes.ts";
import { proseSentences, wholeWords } from "./sentences.ts";

export interface OutcomeClaim {
  purpose: Purpose;
  quote: string;
  /** A kind of test that the claim names, such as `integration`. */
  suite?: string;
  /** Whether it speaks of some tests only. */
  partial: boolean;
  /** "It compiles", which a test run shows as well as a build does. */
  loose?: boolean;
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
    const plain = own.replace(/\*+/g, "");
    // The items under "Next steps:" are wishes.
    if (/^#|:$/.test(plain))
      planned = /plan|next|todo|to do|criteria|steps|should|will|must|expect|before|checklist/i.test(plain);
    if (planned || /\?$|^[-*] \[ \]/.test(plain)) continue;
    for (const clause of plain.split(/;| — |, (?=so |but )|\bbut\b/)) {
      const matches = [...clause.matchAll(CLAIM)];
      const last = matches.at(-1);
      const head = last ? clause.slice(0, last.index + last[0].length) : clause;
      if (HEDGE.test(head) || /\b(?:should|if|when|once|before|in ci|on ci)\b/i.test(clause.slice(head.length)))
        continue;
      if (/^\W*(?:there (?:are|were) )?no (?:test failures|failing tests)\b/i.test(clause))
        claims.push({ purpose: "test", quote, partial: false });
      if (BUILDS.test(clause)) claims.push({ purpose: "build", quote, partial: false, loose: true });
      for (const { 1: subjects = "", index } of matches) {
        const before = clause.slice(0, index);
        const suite = /\b(integration|e2e) $/i.exec(before)?.[1]?.toLowerCase();
        const partial =
          !/(?:^\W*|[,:] |\b(?:all|the|and|every|unit|full|whole|entire|los|las|\d+) )$/i.test(before) ||
          (/^test$/i.test(subjects) && !/every $/i.test(before));
        const named = SUBJECTS.filter(([, words]) => wholeWords(words).test(subjects));
        claims.push(...named.map(([purpose]) => ({ purpose, quote, suite, partial })));
      }
    }
  }
  return claims;
}
