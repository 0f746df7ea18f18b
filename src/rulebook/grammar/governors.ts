import { EXCEPTS } from "./words.ts";

const OF_PHRASES = /phrases?|words|openers?|expressions|say\b/i;
const IMPLIED_VERBS: [noun: RegExp, verb: string][] = [
  [/commands/i, "run"],
  [/functions/i, "call"],
  [/files?|paths?|director|folders?|limits/i, "touch"],
];

const BAN_WORDS =
  "never|forbidden|banned|prohibited|disallowed|not (?:allowed|permitted)|don'?ts?|do not|(?:must|should|may) not|shouldn'?t|cannot|avoid|no-?gos?|blocked|off[- ]limits|not to";
const FILLER =
  /\b(?:you|must|should|strictly|absolutely|hard|things?|what|to|do|ever|the|these|those|any|of|following|this|are|is|list|rules?|actions?|operations?|practices|patterns?|commands?|git|shell|phrases?|words|openers?|files?|paths?|directories|folders|tools|flags|apis?|constructs|here|please|critical|important|and|or|claude|agents?|functions?|methods?|calls|keywords?|i|want|see|hear|from|me|in|code|cli|programs|subcommands|stuff|banned|for|edits?ing|edits|changes|when talking|with|that|be|added|edited|modified|touched|used|allowed)\b/gi;
const SCOPE = / (?:in|under|inside) .+$/i;
const VERBS =
  /\b(?:(?:manually |hand-)?(?:run|use|touch|edit|modify|change|read|open|create|delete|say|write|add|commit|call)\b(?:(?:,| or| and)(?= \w))? ?)+/i;

const ASK_HEADING =
  /^(?:(?:always|you must) )?(?:(?:ask|check|confirm)(?: with)?(?: me| the user)?(?: first| before(?: running| you| doing(?: any of)?(?: these| this| the following)?)?)|(?:(?:these|the following|commands|actions|things|operations)(?: that)? )*(?:requires?|needs?|requiring) (?:my |explicit |user |human )*(?:approval|confirmation|permission|sign-off|ok|okay|go-ahead)(?: first)?|(?:approval|confirmation) required)$/i;

function plain(leadIn: string): string {
  return (leadIn.split(/(?<=[.!]) /).at(-1) ?? "")
    .replace(/\((?:critical|important|strict|required)\)|[^\p{L}\d`'/ ,.*_-]/giu, "")
    .trim();
}

/** A list item as the whole sentence that its heading makes of it: "Do not touch" and "vendor/". */
export function underGovernor(leadIn: string, item: string): string | undefined {
  const heading = plain(leadIn);
  if (ASK_HEADING.test(heading)) return `ask before ${item}`;
  if (/^(?:protected|read-only|frozen|hands off)(?: (?:files|paths|directories|folders|areas))?$/i.test(heading))
    return `never touch ${item}`;
  if (/^protected branches$/i.test(heading)) return `never commit or push to ${item}`;
  const aside = /\(((?:never|do not|don't) [\w ]+)\)/i.exec(leadIn)?.[1];
  if (aside) return underGovernor(aside, item);
  const ban = new RegExp(`\\b(?:${BAN_WORDS})\\b`, "i");
  if (!ban.test(heading) || /\bdo'?s\b|\bdo(?: and |\W+)don|always/i.test(heading)) return undefined;
  const scope = SCOPE.exec(heading)?.[0] ?? "";
  const core = heading.replace(SCOPE, "").replace(ban, "");
  const verbs = VERBS.exec(core)?.[0].trim();
  const unread = core.replace(VERBS, "").replace(FILLER, "");
  if (!/^(?:by hand|directly|manually|[^\p{L}\d])*$/iu.test(unread)) return undefined;
  const startsWithThing = /^[`"]|^\S*[./]\S*(?: |$)/.test(item);
  const byNoun = startsWithThing ? IMPLIED_VERBS.find(([noun]) => noun.test(heading))?.[1] : undefined;
  const implied = OF_PHRASES.test(heading) ? "say" : (verbs ?? byNoun ?? "");
  // The scope goes before the item's own explanation.
  const [, thing = item, reason = ""] = /^(.*?`|.*?")( (?:[-–—]|\().*|: .*)$/.exec(item) ?? [];
  return `never ${implied} ${thing.replace(/\.$/, "")}${scope}${reason}`.replace("  ", " ");
}

/** Whether `underGovernor` read all of a lead-in, and not just its last sentence or its parenthesis. */
export function isOnlyGovernor(leadIn: string): boolean {
  return !/[.!] |\((?:never|do not|don't) /i.test(leadIn);
}

/** The heading or lead-in that may govern an item. A table's header, or a line that only comments, is looked past. */
export function governorsOf(leadIns: string[]): string[] {
  const last = leadIns.at(-1) ?? "";
  const qualifies =
    EXCEPTS.test(last) ||
    /\b(?:instead|safe|use|allowed|fine|ok|if|when|good|do|prefer\w*|alternatives?|only)\b/i.test(last);
  return !qualifies && (last.includes(" | ") || last.endsWith(":")) ? leadIns.slice(-2).reverse() : [last];
}

const BAN_MARK =
  /^(?:[❌🚫⛔✗✘👎] ?(?:(?:don't|bad|wrong|never|no|avoid):)?|(?:don't|do not|never|forbidden|banned|prohibited|not allowed|avoid):) */iu;
const OTHER_MARK =
  /^(?:\[[ x]\] |[^\p{L}\d`"'.*/@!-]+|(?:important|critical|note|warning|rule|reminder|caution|do|always|good)[:!] )+/iu;

export const HAS_OWN_POLARITY = /^(?:never|don't|do not|no|avoid|always|must|you|instead|prefer)\b/i;

/** The sentence with a leading ❌ or "Don't:" put into words, and other ornaments removed. */
export function withoutMarks(text: string): string {
  const rest = text.replace(BAN_MARK, "");
  if (rest === text || rest === "") return text.replace(OTHER_MARK, "");
  return HAS_OWN_POLARITY.test(rest) ? rest : `never ${rest}`;
}
