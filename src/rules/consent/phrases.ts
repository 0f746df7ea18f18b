// How people ask, refuse and agree, in English and Spanish.
import { wholeWords } from "../prose/sentences.ts";

export const STANDING = wholeWords(
  "as (?:you|we) go|along the way|(?:after|for|with|per) (?:each|every)|(?:each|every) (?:time|step|change|task|fix)|always|from (?:now|here) on|going forward|whenever|any ?time",
  "(?:no need|don'?t need|don'?t have) to ask|(?:without|stop) asking|don'?t ask|feel free|freely|(?:this|the whole|the rest of the) session|today|regularly|frequently|often|blanket|standing|keep (?:on )?\\w+ing",
  "a medida que|sobre la marcha|cada vez|(?:tras|después de|por) cada|siempre|sin preguntar\\w*|no (?:me )?preguntes|de ahora en adelante|a partir de ahora|cuando quieras|ve haciendo",
);

/** Before the action's word, in its clause. */
export const NEGATED = wholeWords(
  "don'?t|dont|do not|never|not|no|without|stop|skip|avoid|hold off|refrain|instead of|rather than|shouldn'?t|won'?t|mustn'?t|nothing|neither|nor",
  "nunca|sin|ni|nada de|deja de|evita",
);
/** What may stand between a negation, or "I'll", and the action that it governs. */
export const BRIDGE = wholeWords(
  "to|you|we|need|want|ever|yet|any|a|an|the|git|run|running|do|doing|or|and|nor|commit|push|force|use|using|please|make|making|open|create|go|ahead|bother|even|actually|also|just|auto|more|new|touch|edit|try|handle|be|for|now|with|it|this|that",
  "hagas|hacer|hago|el|un|lo|la|los|quiero|que|vayas|a",
);
/** What may open an order. */
export const COURTESY = wholeWords(
  "(?:can|could|would|will) (?:you|we)|(?:you|we) (?:can|may|should|need to)|i(?: want| need|'d like)(?: you)? to|let'?s|feel free to",
  "please|pls|now|first|also|just|and|then|so|por favor|puedes|ahora",
);
/** Opens a statement. */
export const SUBJECT = /^(?:i|we|you|it|they|there|the|this|that|my|our|an?)\b/i;
export const FINITE_VERB = wholeWords("(?:is|are|was|were|has|had|does|did)(?:n'?t)?|don'?t|can'?t|won'?t");
export const SUBORDINATE = wholeWords(
  "that|which|what\\w*|when\\w*|where|why|how|if|once|as|after|until|because|about",
);
/** Negative in form only. */
export const NOT_A_REFUSAL = wholeWords(
  "(?:don'?t|do not|never) (?:forget|hesitate|wait|ask(?: me)?(?: before)?)|(?:no need|don'?t need|don'?t have) to (?:ask|check|wait)(?: \\w+){0,3}|without asking|stop asking(?: \\w+){0,2}|why not|why (?:don|haven|didn)'?t (?:you|we)|you never|let me see|(?:do not|don'?t) stop|if not|no (?:problem|worries)",
  "no (?:te )?olvides|sin preguntar\\w*",
);
export const USER_DOES_IT = wholeWords(
  "i'?ll|i will|i'?m (?:going to|gonna)|let me|(?:so|then|before) i(?: can)?|i (?:just|already)|i'?ve|i have(?! to)|i (?:want|prefer|like) to (?:be the one|do|handle|review)",
  "yo|voy a|lo hago|me encargo",
);
/** After the action's word, in its clause. */
export const DEFERRED = wholeWords("myself|tomorrow|mañana|yo mism[oa]|lo hago yo|can wait|comes later");
export const ASK_FIRST = wholeWords(
  "(?:ask|check with|tell|show) me (?:\\w+ ){0,3}before|before (?:you|we)|before|antes de",
);

export const INQUIRY =
  /^(?:(?:so|and|but|ok|okay|hey|hmm+|wait|also|btw|y|pero) )*(?:did|didn'?t|have (?:you|we)|has|had|was|were|is(?! it (?:ok|possible))|isn'?t|are|does|doesn'?t|do (?:we|you|i) (?:even|really|know|have any|still)|what|what'?s|which|why(?! not| don| haven| didn| isn)|who|when (?:did|was)|where|how(?! about)|explain|tell me (?:what|why|how|if|whether)|(?:show|print|give) me|ya |has |hiciste|qué|por qué|quién|cuándo|cuál|cómo|dónde)\b/i;

export const YES = wholeWords(
  "y|ya|yes|yeah?|yea|yep|yup|aye|sure|ok(?:ay)?|go ahead|go for it|do (?:it|that|both|so)|proceed|approved?|confirm(?:ed)?",
  "s[ií]|dale|vale|claro|adelante|hazlo|hacelo|de acuerdo",
);
/** A yes only where nothing else is said. */
export const ASSENT = wholeWords(
  "k|fine|alright|right|please|pls|go|let'?s|continue|agreed|absolutely|definitely|of course|lgtm|sounds|looks|that works|perfect|great|good|cool|nice|both|all|allow|run it|thanks?(?: you)?|recommended",
  "por favor|perfecto|venga|listo|bueno",
);
export const AGREES = new RegExp(`^\\W*(?:${YES.source}|${ASSENT.source})|go ahead|go for it|(?:do it|yes)$`, "i");
export const DECLINES = wholeWords(
  "^\\W*(?:no|nope|nah|not (?:yet|now)|don'?t|do not|do nothing|wait|hold|stop|skip|later|leave|cancel|keep (?:it|them|that)|i'?ll|todavía no|aún no|espera|mejor no)(?! (?:problem|worries|need to ask))",
);

/** A turn that carries on the last one instead of starting new work. */
export const CARRIES_ON = wholeWords(
  "^\\W*(?:(?:ok(?:ay)?|yes|done|please|now|sorry),? )*(?:continue|go on|carry on|keep \\w+ing|proceed|resume|retry|(?:try|do it|do that) again|again|same (?:again|for|thing)|next|sigue|continúa|continua|otra vez|de nuevo|reintenta)",
  "try again|retry",
);

/** The agent's ways to offer or announce something. */
export const OFFERS = wholeWords(
  "shall|should i|want me|like me|may i|can i|ok(?:ay)? (?:to|if)|ready to|i can|i could|i'?ll|i will|i'?d|let me know|say the word|next|then|plan",
  "quieres|querés|puedo|hago|procedo|voy a",
);
