import { type Atom, isCommand, isPath, takeObjects } from "./atoms.ts";
import { type BanReader, use } from "./demand.ts";
import { NAMED_TEXTS } from "./named-actions.ts";
import { takeVerbs } from "./verbs.ts";

const KEYWORDS =
  /^(?:any|var|enum|eval|exec|debugger|unsafe|goto|print|println|puts|panic|unwrap|expect|alert|noqa|nolint|breakpoint|dd|dump|byebug|global|lateinit|fit|xit|fdescribe)$/;
/** Forbidden wherever they are named, even by a mere "use this instead of that". */
const NOTORIOUS =
  /^(?:console\.\w+|print|any|var|System\.out\.\w+|fmt\.Print\w*|println!|puts|NSLog|@ts-\w+|process\.env|os\.environ|fetch\b|innerHTML|eval)/;
const TO_THE_USER =
  /^ ?(?:(?:in|at the (?:start|end) of|to) )?(?:(?:your|a|any|the) )?(?:responses?|repl(?:y|ies)|answers?|messages?|chat|conversation|prose|when (?:talking|replying|responding))?(?: ?to me| ?with me)?(?!\w)/i;

function isCode(atom: Atom): boolean {
  const { text, from } = atom;
  if (text.length < 2 || /\.\.\.(?!\))|…|<[a-z-]+>|^[\W]{1,2}$/.test(text.replace("!!", "xx"))) return false;
  if (KEYWORDS.test(text)) return true;
  // A tool of the agent is called, not written.
  if (text.startsWith("mcp__")) return false;
  // A whole statement, or a call with made-up arguments, is an example of what is meant.
  if (text.length > 40 || /\(["']|\b(?:foo|bar|my[A-Z]\w+)\b/.test(text)) return false;
  if (from === "quote" || isCommand(atom)) return false;
  // A bare lower-case word may be a library, a keyword or a variable; only the auditor can tell.
  return isPath(atom)
    ? /^\.\w+$/.test(text) && !/^\.(?:env|\w{1,3})$/.test(text)
    : !/^[a-z][a-z\d-]*$/.test(text) || /^(?:eslint|v|ng)-/.test(text);
}

export const textBan: BanReader = (ban) => {
  const { verbs, rest: afterVerbs } = takeVerbs(ban.rest);
  if (ban.polarity === "ask" || verbs.some((verb) => !["use", "call", "add", "write", "stage"].includes(verb)))
    return undefined;
  const [phrase, meant = []] = NAMED_TEXTS.find(([each]) => each.test(afterVerbs)) ?? [];
  const { objects, rest } = takeObjects(afterVerbs, ban.atoms);
  const called = (atom: Atom): Atom =>
    verbs.includes("call") && /^[a-z_\d]+$/.test(atom.text) ? { ...atom, text: `${atom.text}(` } : atom;
  const named = objects.map(called).flatMap((atom) => (isCode(atom) ? atom.text : []));
  const texts = named.length > 0 ? named : meant;
  if (texts.length === 0) return undefined;
  const tail = named.length > 0 || !phrase ? rest : afterVerbs.replace(phrase, "");
  const limits = ban.limits(tail);
  // "Use our wrapper instead of X" leaves the wrapper itself free to use X.
  const loosely = ban.polarity === "contrast" || /\bdirectly\b/i.test(tail);
  if (loosely && !texts.every((text) => NOTORIOUS.test(text))) limits.condition ??= "where the alternative can be used";
  const { files, except, extensions, tests = limits.underTests ? "only" : undefined } = limits;
  return [use("forbidden-text", { texts, files, except, extensions, tests }, limits, ["files", "tests"])];
};

const OPENS_OR_CLOSES =
  /^(start|open|begin|lead|end|close|finish|sign off)(?:ing)?(?: (?:a|an|your|any|the))?(?: (?:responses?|repl(?:y|ies)|answers?|messages?|sentences?|turns?))?(?: to me)? (?:with|by saying) /i;
const WORDS_NAMED =
  /^(?:(?:the|filler|sycophantic|stock|any of these) )*(?:phrases?|words?|expressions?|things|openers?|filler|flattery|anything)(?: like| such as)?:? /i;
const EMOJI = /^(?:(?:use|using|put|include|add) )?(?:any )?emojis? in (?:your )?(?:responses|replies|answers|chat)\b/i;

export const phraseBan: BanReader = ({ rest: whole, atoms, limits }) => {
  if (EMOJI.test(whole)) return [use("forbidden-phrase", { emoji: true }, limits(whole.replace(EMOJI, "")))];
  const [edge, side = ""] = OPENS_OR_CLOSES.exec(whole) ?? [];
  const { verbs, rest: afterVerbs } = edge ? { verbs: ["say"], rest: whole.slice(edge.length) } : takeVerbs(whole);
  const { objects, rest } = takeObjects(afterVerbs.replace(WORDS_NAMED, ""), atoms);
  const says = verbs.includes("say");
  const phrases = objects.filter(({ from }) => from === "quote" || (from === "code" && says)).map(({ text }) => text);
  const speaks = says || WORDS_NAMED.test(afterVerbs) || /respons|repl|answer|chat|your messages|to me\b/i.test(rest);
  if (phrases.length === 0 || !speaks || verbs.some((verb) => !/^(?:say|use|write|add)$/.test(verb))) return undefined;
  const end = /^(?:end|close|finish|sign)/i.test(side) ? "end" : "start";
  const at = edge && !/sentence/i.test(edge) ? end : undefined;
  return [use("forbidden-phrase", { phrases, at }, limits(rest.replace(TO_THE_USER, "")))];
};
