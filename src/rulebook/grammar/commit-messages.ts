import type { CommitMessageOptions } from "../../rules/kinds/commit-message.ts";
import type { CheckUse } from "../rule.ts";
import { type Atoms, isCommand, takeObjects } from "./atoms.ts";
import type { Clause } from "./clauses.ts";
import { use } from "./demand.ts";
import type { Sentence } from "./sentence.ts";
import { isMadeOf, words } from "./words.ts";

const ABOUT_MESSAGES =
  /\bcommit(?:s\b| (?:messages?|subjects?|titles?|headers?|summar|msgs?|prefix|format|style|conventions?|guidelines))|\b(?:every|each|a|any|the) commit\b(?! sha| hash)/i;
const OTHER_TEXTS = /\b(?:pr|pull request|issue|changelog|branch) (?:titles?|descriptions?|names?|entr)/i;
const ATTRIBUTION =
  /co-?author|attribut|generated (?:with|by)|\bcredit|\b(?:ai|claude)[- ](?:\w+ )?(?:signatures?|footers?|trailers?|bylines?)/i;
const NAMES_AI =
  /\b(?:ai|claude|llm|yourself|assistant|anthropic|copilot|generated)\b|co-authored-by|co-?author (?:lines?|trailers?)/i;
const LIMIT =
  /(under|below|less than|fewer than|shorter than|<(?!=))? ?(\d{2,3})[- ]?(?:char(?:acter)?s?|columns|cols)\b/i;
const UPPER_BOUND =
  /max|under|below|less|fewer|shorter|at most|within|up to|limit|exceed|longer than|more than|over|≤|<|cap/i;
const BARE_LIMIT =
  /^(?:\S+ ){0,4}?(?:max\w*|limit\w*|cap\w*|under|below|at most|no (?:more|longer)|≤|<|\d+)(?!\w)|\b(?:not|never|n't) (?:exceed|be longer|go)|\b(?:are|is) (?:limited|capped)/i;
const STATES_WISH =
  /^(?:(?:always|please|we|all) )*(?:use|follow|write|keep|format|stick|adhere|make|conventional|start|begin|prefix|include|reference)\b|\b(?:must|should|required?|mandatory|enforced|needs? to|ha(?:ve|s) to|only|(?:messages?|commits|subjects?) (?:follow|use|are))\b/i;
const MESSAGE_WORDS = words(
  "git commit committing message subject title header first line summary format style convention conventional semantic specification spec type scope description use follow write keep stick adhere make must should need has have required mandatory we you it them as in on at with for out never not no do don't without free contain include mention add put say word end ending trailing final period full stop dot emoji body bodies multi single one start begin capital upper lower uppercase lowercase case letter max maximum limit limited length long under below less fewer shorter longer more than most within up over exceed char character sign signed off by ticket jira issue id number reference prefix co authored author coauthor attribution credit generated trailer footer signature ai claude code anthropic assistant yourself omit leave",
);

function bannedForm({ polarity, rest, text }: Clause, atoms: Atoms, sentence: string): CommitMessageOptions {
  const negated =
    polarity === "ban"
      ? rest
      : /\b(?:(?:must|should|may) ?(?:not|never|n't)|never|cannot|can't|without|free of|(?:have|has|with|contain) no) (.+)/i.exec(
          text,
        )?.[1];
  if (!negated) return {};
  const [, verb = "", listed = ""] =
    /^(mention|contain|include|use|write|say|put|reference|have|)\w* ?(?:the (?:words?|terms?|phrases?) )?(.+)/i.exec(
      negated,
    ) ?? [];
  const quoted = takeObjects(listed, atoms).objects.filter(
    ({ from, text: word }) =>
      from === "quote" ||
      /^[A-Z]+$/.test(word) ||
      (from === "code" &&
        !isCommand({ from, text: word }) &&
        (/^(?:contain|mention)/i.test(verb) ||
          /^\[.*\]$/.test(word) ||
          /⟧ in (?:\w+ )?commit (?:messages?|subjects?)/i.test(listed))),
  );
  const names = /^mention|^reference/i.test(verb)
    ? /^[A-Z]\w+(?:(?:,? or |,? and |, )[A-Z]\w+)*(?= in |$)/.exec(listed)?.[0].split(/,? or |,? and |, /)
    : undefined;
  const banned = names ?? quoted.map((atom) => atom.text);
  return {
    noEmoji: /\b(?:emojis?|gitmoji)\b/i.test(/^\w+ (?:them|one)\b/.test(negated) ? sentence : negated),
    noFinalPeriod:
      /\b(?:end\w*|trailing|final)\b.*\b(?:period|full stop|dot)\b|\b(?:period|full stop)\b.*\bend\b/i.test(negated),
    oneLine: /^(?:\w+ )?(?:a |any )?(?:commit )?(?:body|bodies|multi-?line)/i.test(negated),
    // "Not just 'fix'" forbids a whole message, not a word.
    forbiddenWords:
      /like|such as|just|only|vague|generic/i.test(text) ||
      ATTRIBUTION.test(atoms.unmask(negated)) ||
      (!verb && !/^⟦\d+⟧ (?:in|commits)/.test(listed))
        ? []
        : banned,
  };
}

function firstLetterIn(text: string): CommitMessageOptions["firstLetter"] {
  const wanted = /\b(?:start|begin)\w* .*with an? (capital|upper-?case|lower-?case) letter/i.exec(text)?.[1];
  return wanted ? (/^lower/i.test(wanted) ? "lower" : "upper") : undefined;
}

function wishedForm({ polarity, text }: Clause, atoms: Atoms, labelled: boolean): CommitMessageOptions {
  const whole = atoms.unmask(text);
  const wished = polarity === "plain" && (STATES_WISH.test(text) || labelled) && !/\b(?:not|n't|no)\b/i.test(text);
  const [, strict, digits] = LIMIT.exec(text) ?? [];
  const ofSubject =
    !/\b(?:body|bodies|wrap)/i.test(text) ||
    /subject|first line|title|header|summary/i.test(text.split(LIMIT)[0] ?? "");
  return {
    conventional:
      wished &&
      /(?:semantic|conventional)[- ]commits?|conventional (?:format|style)|<?type>?\(<?scope>?\): /i.test(whole),
    types:
      wished && /\bone of\b|\ballowed\b|\bonly\b/i.test(text) && !/e\.g|etc|like|such as/i.test(text)
        ? (/\bfeat\b.*/.exec(whole)?.[0].match(/\b(?!or\b|and\b)[a-z]+\b/g) ?? undefined)
        : undefined,
    signOff:
      polarity === "plain" &&
      /^(?:(?:all|every|each) )?commits? (?:(?:must|should|needs? to|ha(?:ve|s) to) (?:be signed[- ]off|(?:have|carry|include) a `?signed-off-by)|(?:needs?|requires?) a `?signed-off-by)|^(?:always )?sign[- ]off (?:on )?(?:all|every|each|your) commits?/i.test(
        whole,
      ),
    ...(wished && /\bemoji-free\b/i.test(text) && { noEmoji: true }),
    firstLetter: wished && !/conventional|type|prefix|colon/i.test(whole) ? firstLetterIn(text) : undefined,
    // Whether "under 50" lets 50 through is a quarrel that we stay out of.
    maxSubject:
      digits &&
      ofSubject &&
      (wished || polarity === "ban" || BARE_LIMIT.test(text)) &&
      (strict || UPPER_BOUND.test(text)) &&
      !/at least|min/i.test(text)
        ? Number(digits)
        : undefined,
    oneLine:
      wished && /\b(?:single|one)[- ]line\b(?! summary| subject)/i.test(text) && !/body|subject|first/i.test(text),
    ticket:
      wished &&
      /\b(?:start|begin|prefix|include|reference|contain)\w*\b.*\b(?:ticket|jira|issue)\b/i.test(text) &&
      !/\b(?:if|when|where|related)\b/i.test(text),
  };
}

/** What a sentence demands of commit messages. */
export function commitMessageChecks({ masked, clauses, fronted = "", atoms, around, shared }: Sentence): CheckUse[] {
  const topic = [
    ...around.leadIns.slice(-2),
    /commit/i.test(fronted) && /message|subject/i.test(masked) ? "commits" : "",
  ].join(" ");
  const proviso = /\b(?:unless|except|if|when(?! (?:committing|you commit|writing)))\b.*/i.exec(masked)?.[0];
  const understood =
    isMadeOf(masked.replace(/^when /i, ""), MESSAGE_WORDS) &&
    !atoms.in(masked).some(({ text }) => /^\S+\/$/.test(text));
  const limits = { condition: shared.condition ?? proviso, unread: understood ? undefined : atoms.unmask(masked) };
  const sentence = atoms.unmask(clauses.map(({ text }) => text).join("; "));
  const named = ABOUT_MESSAGES.test(sentence);
  const attribution = clauses.some(({ polarity, text }) => {
    const whole = atoms.unmask(text);
    return (
      (polarity === "ban" ||
        /^(?:omit|leave (?:out|off)|drop|strip|skip)\b|(?:must|should) (?:not|never)|\bwithout\b/i.test(text)) &&
      ATTRIBUTION.test(whole) &&
      (NAMES_AI.test(whole) || (named && /attribution/i.test(whole))) &&
      (named || /commit|git/i.test(topic) || /co-?author/i.test(whole)) &&
      !/\b(?:remove|strip|omit|drop)\b/i.test(polarity === "ban" ? text : "")
    );
  });
  const builtin = attribution ? [use("ai-attribution", {}, limits)] : [];
  if (
    !named &&
    ((!ABOUT_MESSAGES.test(topic) && !(/\bgit\b/i.test(topic) && /subject/i.test(sentence))) ||
      OTHER_TEXTS.test(sentence) ||
      /\bin (?:code|comments|docs|prs?)\b/i.test(sentence))
  )
    return builtin;
  if (sentence.search(OTHER_TEXTS) === 0) return builtin;
  const labelled =
    /^(?:commit[\w ]*|format|style|convention|messages?)$/i.test(clauses[0]?.text ?? "") && clauses.length > 1;
  const forms = clauses.flatMap((clause) => [bannedForm(clause, atoms, sentence), wishedForm(clause, atoms, labelled)]);
  const wanted = forms.flatMap((form) => Object.entries(use("", form, {}).options ?? {}));
  return wanted.length > 0 ? [...builtin, use("commit-message", Object.fromEntries(wanted), limits)] : builtin;
}
