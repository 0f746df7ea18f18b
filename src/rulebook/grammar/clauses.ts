import { ATOM } from "./atoms.ts";

/** One clause of a sentence, and what it demands. `rest` is what follows the words of polarity. */
export interface Clause {
  polarity: "ban" | "contrast" | "ask" | "plain";
  rest: string;
  text: string;
}

const SUBJECT =
  "(?:(?:you|we|i|agents?|claude(?: code)?|the (?:agent|assistant|ai|model)|ai(?: agents| assistants)?) )?";
const FORBIDDEN =
  "(?:strictly |absolutely |completely |explicitly |all |both |also |now )?(?:forbidden|out of bounds|verboten|outlawed|blocked|banned|prohibited|disallowed|not (?:allowed|permitted|acceptable|ok|okay|tolerated|welcome)|never (?:allowed|permitted|acceptable|ok|okay)|unacceptable|a no-go|off the table)";
const APPROVAL =
  "(?:(?:my|the user's|user|human|explicit|prior|express|written|an?|getting|first) )*(?:approval|permission|confirmation|consent|sign-?off|ok|okay|go-ahead|say-so|request|instruction)(?: from (?:me|the user))?";
const ASKING = `(?:first )?(?:ask(?:ing)?|check(?:ing)?(?: in)?|confirm(?:ing)?|consult(?:ing)?|(?:get(?:ting)?|obtain|wait for|request|seek|ask for) ${APPROVAL})(?: with)?(?: me| the user| us)?(?: for ${APPROVAL})?(?: first)?`;
const USER_ASKS = `(?:(?:i|the user|user|you are|you're|you have been|you've been|i've|i have|it is|it's) )?(?:(?:has|have|explicitly|specifically|directly|expressly) )*(?:ask(?:s|ed)?|request(?:s|ed)?|tell|tells|told|(?:says?|said) (?:so|yes|(?:that )?(?:it's|it is) (?:ok|okay|fine))|(?:gives?|given) (?:you )?${APPROVAL}|instruct(?:s|ed)?|approves?|approved|okay(?:s|ed)?|ok'd|agreed?|allow(?:s|ed)?|confirms?)(?: (?:you|to(?: do so)?|for (?:it|them|one)|it|one|them|otherwise|explicitly|by (?:me|the user)))*`;

type Form = [pattern: RegExp, rest: string];
const form = (source: string, rest: string): Form => [new RegExp(source, "i"), rest];

const NEGATIVE = `^${SUBJECT}(?:are never (?:allowed |permitted )?to|(?:(?:must|should|shall|may|do|will|are to) )?never|(?:you|we)'re not (?:allowed |permitted )?to|(?:must|should|shall|may|do|are) not(?: allowed to| permitted to| to)?|don't|dont|mustn't|shouldn't|(?<=\\w )(?:cannot|can't)|aren't allowed to|are (?:forbidden|prohibited|banned) (?:to|from))(?:,? ever,?|, under any circumstances,)?`;

const ASKS: Form[] = [
  form(
    `^(?:ask|check with|confirm with) (?:me|the user)(?: first)? (?:about|for|when(?:ever)? you \\w+ to) (.+)`,
    "$1",
  ),
  form(
    `^${SUBJECT}(?:(?:must|should|need to|have to|always|stop and|pause and) )*${ASKING} (?:before|prior to|if you (?:want|need) to) (?:you )?(.+)`,
    "$1",
  ),
  form(`^${SUBJECT}(?:need|must have|require) ${APPROVAL} (?:before|to|for) (?:you )?(.+)`, "$1"),
  form(`^before (?:you )?(.+?),? (?:(?:you must|always|please|stop and) )*${ASKING}$`, "$1"),
  form(
    `(?:${NEGATIVE}|^no) (.+?),? (?:without (?:${ASKING}|${APPROVAL}|being (?:explicitly )?(?:asked|told)(?: to)?)(?: first)?|(?:unless|until) ${USER_ASKS}|(?:on|of) your own(?: initiative| accord)?|unasked|unprompted)$`,
    "$1",
  ),
  form(`^${SUBJECT}(?:may |must |should )?only (.+?) (?:when|if|after|once) ${USER_ASKS}$`, "$1"),
  form(`^(.+?) only (?:(?:when|if|after|once) ${USER_ASKS}|(?:with|after|on) ${APPROVAL})$`, "$1"),
  form(
    `^(.+?) (?:always )?(?:requires?|needs?|must (?:have|get)|(?:is|are) only allowed with) ${APPROVAL}(?: first| every time| each time| beforehand| in advance| up front)?$`,
    "$1",
  ),
  form(`^(.+?) must be (?:approved|confirmed|cleared|signed off)(?: (?:by|with) (?:me|the user))?(?: first)?$`, "$1"),
];

const BANS: Form[] = [
  form(`${NEGATIVE} (?:want (?:to (?:see|catch|find)(?: you)?|you to)|allow|permit|tolerate|accept) (.+)`, "$1"),
  form("^make no (?:changes|edits)(?: to| in)? (.+)", "edit $1"),
  form(`${NEGATIVE} (.+)`, "$1"),
  form(
    `^(?:under no circumstances|on no account|at no point)(?: (?:should|may|must|are|do) you(?: to)?)?,? (.+)`,
    "$1",
  ),
  form(
    `^(?:avoid|refrain from|stop|stay away from|steer clear of|keep away from|resist the urge to|i (?:don't|do not|never) want(?: you to| to see)?|it is ${FORBIDDEN} to) (.+)`,
    "$1",
  ),
  form("^(?:stay|keep) out of (.+)|^hands off (.+)", "touch $1$2"),
  form("^leave (.+?) (?:alone|untouched|unchanged|as (?:is|it is|they are))(.*)", "touch $1$2"),
  form("^(?:keep|leave) (.+?) out of (.+)", "put $1 in $2"),
  form("^treat (.+?) as (?:read-only|immutable|frozen)(.*)", "touch $1$2"),
  form(
    "^(?:absolutely )?(?:no|zero) (?!need\\b|(?!.* (?:unless|if|where|when) ).* (?:needed|required|necessary)$)(.+?)(?: (?:is |are )?(?:allowed|permitted))?$",
    "$1",
  ),
  form(
    "^(.+?) (?:(?:must|should|may|shall|can|is to|are to) ?(?:not|never|n't)|(?:is|are) (?:not|never) to)(?: ever)? be ((?:hand-)?\\w+(?:(?:,| or| and) (?:hand-)?\\w+(?:ed|en))*)(.*)",
    "$2 $1$3",
  ),
  form("^(.+?) (?:must|should|may|shall) ?(?:not|never|n't) (?:appear|end up|show up)(.*)", "add $1$2"),
  form("^(.+?) (?:(?:has|have) no place|(?:does|do)(?: not|n't) belong)(.*)", "add $1$2"),
  form("^(.+?) (?:must|should|may|shall) ?(?:not|never|n't) (contain|use|include|call) (.+)", "$2 $3 in $1"),
  form("^(\\w+ing .+?) is off[- ]limits(.*)", "$1$2"),
  form("^(.+?) (?:is|are|stays?) (?:strictly )?(?:read-only|off[- ]limits|immutable|frozen)(.*)", "touch $1$2"),
  form(`^(.+?) (?:is|are)(?: ${FORBIDDEN}|n't (?:allowed|permitted))(.*)`, "$1$2"),
];

/** They have the form of a ban and demand the opposite, or nothing. */
const NOT_A_BAN =
  /^(?:just|only|forget|hesitate|need|have to|worry|be afraid|mind|care|(?:skip|omit|drop)(?:ping)? (?!(?:the |git |any )?(?:(?:pre-commit|pre-push|commit|git) )?hooks|tests? (?:with|using)))/i;
const CONTRAST = /^(?:and not|not|instead of|rather than|in place of|over) (.+)/i;

const NEW_CLAUSE =
  "it|it's|they|they're|this|that|we|i|you|use|which|since|because|as|so|but|always|prefer|never|not|don't|do not|no|just|only|except|apart from|other than|unless|even|go through|let|ci|make sure|ask|there|where|(?:the|our|my) \\w+ \\w+s";
const CLAUSE_BREAK = new RegExp(
  `; | ?— ?| (?:–|--?|→|->|=>) |: |, (?:and |or )?(?=(?:${NEW_CLAUSE})\\b)|,? and (?=(?:never|not|don't|do not|no|keep|always|neither|must|should)\\b)| (?=(?:instead of|rather than|in place of|because|except|other than)\\b)|(?<=^(?:always )?(?:use|prefer) \\S+) (?=(?:not|never|over) )`,
  "i",
);
const OPENER = /^(?:(?:please|so|and|but|also|then|therefore|just|important|note|remember that|seriously),? )+/i;

function polarityOf(text: string): Clause {
  const rewritten = (forms: Form[]): string | undefined => {
    const [pattern, rest = ""] = forms.find(([each]) => each.test(text)) ?? [];
    return pattern && text.replace(pattern, rest);
  };
  const asked = rewritten(ASKS);
  if (asked) return { polarity: "ask", rest: asked, text };
  const contrast = CONTRAST.exec(text)?.[1];
  if (contrast) return { polarity: "contrast", rest: contrast, text };
  const banned = rewritten(BANS);
  return banned && !NOT_A_BAN.test(banned)
    ? { polarity: "ban", rest: banned, text }
    : { polarity: "plain", rest: text, text };
}

const FRONTED =
  /^((?:if|when|whenever|while|during|for|in|inside|within|under|on|after|once|unless|outside) (?!no ).+?)(?:,| (?=we never|never|do not|don't)) ?(.+)/i;
const JUST_NAMES = new RegExp(
  `^(?:e\\.g\\.,? |i\\.e\\.,? |like |such as |including |no )?(?:${ATOM}|,| |or|and|etc\\.?|/)+$`,
);

export interface ParsedSentence {
  clauses: Clause[];
  /** What stood in parentheses, and a fronted phrase such as "In production,". */
  asides: string[];
  fronted?: string;
}

/** A masked sentence as clauses. A parenthesis that only names things stays in place, as `{…}`. */
export function parseSentence(masked: string): ParsedSentence {
  const asides: string[] = [];
  const flat = masked.replace(/ \(([^()]*)\)/g, (_, inner: string) => {
    if (JUST_NAMES.test(inner)) return ` {${inner.match(/⟦\d+⟧/g)?.join("") ?? ""}}`;
    if (/^(?:not|never) /i.test(inner)) return `, ${inner}`;
    asides.push(inner);
    return "";
  });
  const body = flat.replace(/(?<! )[.!]+$|:$/, "").replace(OPENER, "");
  const whole = /^before /i.test(body) ? polarityOf(body) : undefined;
  if (whole?.polarity === "ask") return { clauses: [whole], asides };
  const [, fronted, main = body] = FRONTED.exec(body) ?? [];
  // "Never commit, unless I ask" is one demand.
  const parts = main.replace(new RegExp(`, (?=unless ${USER_ASKS}$)`, "i"), " ").split(CLAUSE_BREAK);
  return { clauses: parts.map((part) => polarityOf(part.trim().replace(OPENER, ""))), asides, fronted };
}

export const ON_REQUEST = new RegExp(
  `^(?:(?:unless|except (?:when|if)|until) ${USER_ASKS}|(?:that )?(?:i|the user|nobody) (?:didn't |did not |haven't |never )?(?:ask(?:ed)? for|request(?:ed)?))$`,
  "i",
);
