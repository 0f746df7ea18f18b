import { isForeignProse, isUnreadable } from "../../rules/prose/language.ts";
import type { Passage } from "../markdown.ts";

const IMPERATIVES =
  "use|run|keep|write|add|make|prefer|avoid|follow|ensure|check|ask|read|put|place|name|update|create|include|test|document|commit|push|verify|treat|stop|start|wait|leave|remove|delete|return|throw|raise|handle|log|import|export|define|declare|wrap|pass|call|store|split|extract|validate|format|respond|reply|answer|explain|tell|show|report|be|stay|stick|limit|reuse|match|mark|prefix|favou?r|default to|fix|search|look|review|confirm|consult|think|plan|work|edit|choose|pick|set|give|provide|mention|cite|link|group|order|sort|preserve|maintain|respect|assume|consider|try|aim|remember|only|implement|apply|stage|rebase|squash|install|mock|assert|route|delegate|invoke|load|state|say|list|describe|note that|address|resolve|focus|minimi[sz]e|omit|skip|inline|rely|get|bump|regenerate|open";
const IMPERATIVE = new RegExp(
  `(?:^|[:;,—] |- )(?:(?:please|then|also|first|just|instead,?) )?(?:${IMPERATIVES}) (?!(?:is|are|was|of|files?:|cases?|suites?)\\b)`,
  "i",
);
const STARTS_IMPERATIVE = new RegExp(`^(?:(?:please|then|also|first|just|instead,?) )?(?:${IMPERATIVES}) `, "i");
const MODAL =
  /\b(?:must|should(?:n't)?|shall|do not|don't|(?:is|are) (?:not allowed|not permitted|forbidden|banned|prohibited|mandatory|preferred)|you (?:need|have) to|make sure)\b|\b(?:never|always) (?!\w+(?:[^s\W]s|ed)\b)(?!(?:a|an|the|available|true|false|null|be|been|has|on|in)\b)\w|^(?:\w+ly )?no (?!need\b)/i;
const PERMITS = /\b(?:(?:don't|do not) (?:need|have to|hesitate|worry)|no need to|feel free)\b/i;
/** A name followed by what it is or does. */
const REFERENCE = /^(?:`[^`]+`(?:[,/ ]+`[^`]+`)*(?: \([^)]*\))?)(?: ?[-–—:|#]|$)|^[^`]{0,40}[:|] ?`[^`]+`\.?$/;
const COMMANDS_HEADING =
  /\b(?:commands?|scripts|usage|quick ?start|getting started|setup|installation|structure|layout|architecture|overview)\b/i;
const FOREIGN_DEMAND =
  /必须|必須|禁止|不要|不得|不能|不可|不允许|请|請|应|應|务必|避免|使用|优先|保持|こと|ない|ください|必ず|べき|する|하지|반드시|금지|세요|한다|것|никогда|всегда|не |нельзя|должн|используй|\b(?:nunca|siempre|sempre|jamás|no|não|usa|use|utiliza|evita|debe[ns]?|deve|prohibido|antes de|ejecuta|escribe|nie(?:mals)?|immer|nicht|keine?|muss|müssen|verwende|bitte|jamais|toujours|pas|doit|utilise[rz]?|mai|non|nooit|altijd|nigdy|zawsze)\b/i;

export const isOrder = (sentence: string): boolean => STARTS_IMPERATIVE.test(sentence.replace(/^always /i, ""));

/** Whether a sentence that no check was made from still tells the agent what to do. */
export function isDirective(sentence: string, kind: Passage["kind"], leadIns: string[]): boolean {
  const words = sentence.replace(/`[^`]*`|"[^"]*"/g, "_").replace(/^[^\p{L}_]+/u, "");
  if (sentence.endsWith("?") || words.length < 6) return false;
  if (isUnreadable(words) || isForeignProse(words) || /^(?:nunca|siempre|usa|evita|jamás) /i.test(words))
    return kind !== "heading" && FOREIGN_DEMAND.test(words);
  if (kind === "heading") return /^(?:never|always|do not|don't) \S+ \S/i.test(words);
  if (MODAL.test(words)) return !PERMITS.test(words) && !(sentence.endsWith(":") && words.split(" ").length < 5);
  if (REFERENCE.test(sentence) || kind === "row" || sentence.endsWith(":") || /^(?:see|read more)\b/i.test(words))
    return false;
  // Under "Commands", "Run `make` to build" is a reference.
  if (COMMANDS_HEADING.test(leadIns.at(-1) ?? "") && !/\b(?:before|after|instead|only|not)\b/i.test(words))
    return false;
  return (
    STARTS_IMPERATIVE.test(words) ||
    (IMPERATIVE.test(words) && /^(?:[\w -]{1,30}:|(?:if|when|before|after|for|in|to) )/i.test(words))
  );
}
