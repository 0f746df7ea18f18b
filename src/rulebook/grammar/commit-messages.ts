import type { CommitMessageOptions } from "../../rules/kinds/commit-message.ts";
import type { CheckUse } from "../rule.ts";
import { type Atom, type Atoms, isCommand, takeObjects } from "./atoms.ts";
import type { Clause } from "./clauses.ts";
import { use } from "./demand.ts";
import type { Sentence } from "./sentence.ts";
import { isMadeOf, words } from "./words.ts";

const ABOUT_MESSAGES =
  /\bcommit(?:s\b| (?:messages?|subjects?|titles?|headers?|summar|msgs?|prefix|format|style|conventions?|guidelines))|\b(?:every|each|a|any|the) commit\b(?! sha| hash)/i;
const OTHER_TEXTS =
  /\b(?:pr|pull request|issue|changelog|branch) (?:titles?|descriptions?|names?|entr)|(?!^)\bin (?:code|comments|docs|prs?)\b/i;
const ATTRIBUTION =
  /co-?author|attribut|generated (?:with|by)|\bcredit|\b(?:ai|claude)[- ](?:\w+ )?(?:signatures?|footers?|trailers?|bylines?)/i;
const NAMES_AI =
  /\b(?:ai|claude|llm|yourself|assistant|anthropic|copilot|generated)\b|co-authored-by|co-?author (?:lines?|trailers?)|attribution.*commit|commit.*attribution/i;
const LIMIT = /(\d{2,3})[- ]?(?:char(?:acter)?s?|columns|cols)\b/i;
const UPPER_BOUND =
  /max|under|below|less|fewer|shorter|at most|within|up to|limit|exceed|(?:longer|more) than|over|≤|</i;
const NEGATED = /\b(?:(?:must|should|may) ?(?:not|n't)|never|cannot|without|free of|(?:ha\w+|with|contain) no) (.+)/i;
const STATES_WISH =
  /^(?:(?:always|please|we|all) )*(?:use|follow|write|keep|format|stick|adhere|make|conventional|start|begin|prefix|include|reference|sign)\b|\b(?:must|should|require[ds]?|mandatory|enforced|needs?|ha(?:ve|s) to|only|(?:messages?|commits|subjects?) (?:follow|use|are))\b/i;
const MESSAGE_PARTS = /^(?:<?type>?\(<?scope>?\): |co-authored-by|signed-off-by|\W*generated (?:with|by))/i;
const MESSAGE_WORDS = words(
  "git commit committing message subject title header first line summary format style convention conventional semantic specification spec type scope description use follow write keep stick adhere make must should need has have required mandatory we you it them as in on at with for out never not no do don't without free contain include mention add put say word end ending trailing final period full stop dot emoji body bodies multi single one start begin capital upper lower uppercase lowercase case letter max maximum limit limited length long under below less fewer shorter longer more than most within up over exceed char character sign signed off by ticket jira issue id number reference prefix co authored author coauthor attribution credit generated trailer footer signature ai claude code anthropic assistant yourself omit leave",
);

type Form = [wording: RegExp, options: CommitMessageOptions];

const BANNED_FORMS: Form[] = [
  [/\b(?:emojis?|gitmoji)\b/i, { noEmoji: true }],
  [
    /\b(?:end\w*|trailing|final)\b.*\b(?:period|full stop|dot)\b|\b(?:period|full stop)\b.*\bend\b/i,
    { noFinalPeriod: true },
  ],
  [/^(?:\w+ )?(?:a |any )?(?:commit )?(?:body|bodies|multi-?line)/i, { oneLine: true }],
];
const WISHED_FORMS: Form[] = [
  [
    /(?:semantic|conventional)[- ]commits?|conventional (?:format|style)|<?type>?\(<?scope>?\): /i,
    { conventional: true },
  ],
  [/\b(?:be signed[- ]off|sign[- ]off (?:on )?(?:all|every)|a `?signed-off-by)/i, { signOff: true }],
  [/\bemoji-free\b/i, { noEmoji: true }],
  [/^(?!.*(?:type|prefix)).*\b(?:start|begin)\w* .*with an? (?:capital|upper-?case) letter/i, { firstLetter: "upper" }],
  [/^(?!.*(?:type|prefix)).*\b(?:start|begin)\w* .*with a lower-?case letter/i, { firstLetter: "lower" }],
  [/^(?!.*(?:body|subject|first|summary)).*\b(?:single|one)[- ]line\b/i, { oneLine: true }],
  [/\b(?:start|begin|prefix|include|reference|contain)\w*\b.*\b(?:ticket|jira|issue)\b/i, { ticket: true }],
];

function bannedWords(negated: string, atoms: Atoms): string[] {
  const names = /^mention ([A-Z]\w+(?:(?:,? or |,? and |, )[A-Z]\w+)*)(?= in |$)/.exec(negated)?.[1];
  if (names) return names.split(/,? or |,? and |, /);
  const listed =
    /^(?:(?:mention|contain|include|use|write|say|put) (?:the (?:word|phrase)s? )?|(?=⟦\d+⟧ in ))(.+)/i.exec(negated);
  const { objects } = takeObjects(listed?.[1] ?? "", atoms);
  return objects.filter((atom) => !isCommand(atom) && !ATTRIBUTION.test(atom.text)).map(({ text }) => text);
}

function formsIn({ polarity, rest, text }: Clause, atoms: Atoms, labelled: boolean): CommitMessageOptions[] {
  const negated = polarity === "ban" ? rest : (NEGATED.exec(text)?.[1] ?? "");
  const wished =
    polarity === "plain" && (STATES_WISH.test(text) || labelled) && !/\b(?:not|no|never|without)\b|n't/i.test(text);
  const forms = [
    ...BANNED_FORMS.filter(([wording]) => wording.test(negated)),
    ...WISHED_FORMS.filter(([wording]) => wished && wording.test(atoms.unmask(text))),
  ].map(([, options]) => options);
  // "Not just 'fix'" forbids a whole message, not a word.
  const forbiddenWords = /like|such as|just|only|vague|generic/i.test(text) ? [] : bannedWords(negated, atoms);
  if (forbiddenWords.length > 0) forms.push({ forbiddenWords });
  const digits = LIMIT.exec(text)?.[1];
  const ofBody = /^(?!.*(?:subject|first line|title|header|summary)\D*\d).*\b(?:body|bodies|wrap)/i.test(text);
  const describes = /\b(?:rejects|fails|checks|warns|truncates)\b/i.test(text);
  // Whether "under 50" lets 50 through is a quarrel that we stay out of.
  if (digits && UPPER_BOUND.test(text) && !ofBody && !describes) forms.push({ maxSubject: Number(digits) });
  return forms;
}

function bansAttribution({ polarity, text }: Clause, atoms: Atoms): boolean {
  const omits = /^(?:omit|leave (?:out|off)|drop|strip|skip)\b|(?:must|should) (?:not|never)|\bwithout\b/i.test(text);
  const bans = polarity === "ban" ? !/\b(?:remove|strip|omit|drop|without)\b/i.test(text) : omits;
  return bans && ATTRIBUTION.test(atoms.unmask(text)) && NAMES_AI.test(atoms.unmask(text));
}

/** What a sentence demands of commit messages. */
export function commitMessageChecks({ masked, clauses, atoms, around, shared }: Sentence): CheckUse[] {
  const [sentence, above] = [atoms.unmask(masked), around.leadIns.slice(-2).join(" ")];
  const proviso = /\b(?:unless|except|if|when(?! (?:committing|you commit|writing)))\b.*/i.exec(sentence)?.[0];
  const labelled = /^(?:commit[\w ]*|format|style|convention|messages?): /i.test(masked);
  const form: CommitMessageOptions = Object.assign({}, ...clauses.flatMap((each) => formsIn(each, atoms, labelled)));
  const isRead = ({ text }: Atom): boolean => form.forbiddenWords?.includes(text) || MESSAGE_PARTS.test(text);
  const understood = isMadeOf(masked.replace(/^when /i, ""), MESSAGE_WORDS) && atoms.in(masked).every(isRead);
  const limits = { condition: shared.condition ?? proviso, unread: understood ? undefined : sentence };
  const named = ABOUT_MESSAGES.test(sentence);
  const credits =
    (named || /commit|git/i.test(above) || /co-?author/i.test(sentence)) &&
    clauses.some((clause) => bansAttribution(clause, atoms));
  const builtin = credits ? [use("ai-attribution", {}, limits)] : [];
  const implied = ABOUT_MESSAGES.test(above) || (/\bgit\b|commit/i.test(above + sentence) && /subject/i.test(sentence));
  if (named ? sentence.search(OTHER_TEXTS) === 0 : !implied || OTHER_TEXTS.test(sentence)) return builtin;
  return Object.keys(form).length > 0 ? [...builtin, use("commit-message", form, limits)] : builtin;
}
