import { wholeWords } from "../prose/sentences.ts";
import type { Topic } from "./stance.ts";

const PULL_REQUEST = "(?:prs?|pull[- ]requests?|mrs?|merge[- ]requests?)";
const OPENS_PULL_REQUEST = [
  `(?:open|create|make|raise|submit|send|file|draft|put up|prepare|cut|start|do|need|want|[aá]br[eií]\\w*|cr[eé]a\\w*|haz\\w*|hac[eé]\\w*|m[aá]nda\\w*|sube|arma\\w*|prepara\\w*)(?: (?:me|up|a|an|the|new|draft|separate|another|this|it|as|un|una|el|la)){0,4} ${PULL_REQUEST}(?! (?:description|body|title|comment|template|review))`,
  `^${PULL_REQUEST}(?: (?:it|this|that|please|pls))*$`,
];
const PUSHES = [
  "(?:force[- ]?)?pu[sh]{2}(?:ing|es)?|psuh|push[eé][aá]\\w*|subas|(?:get|want|need|have) (?:it|this|that|them|everything|(?:the|my|these) \\w+) (?:\\w+ and )?pushed|ship(?: it| this| that|$)",
  "s[uú]b[eaií](?:lo|los|la|las)|sub(?:e|í|ir) (?:los cambios|la rama|esto|eso|todo|el commit|al? (?:remoto|repo|github|origin))",
  ...OPENS_PULL_REQUEST,
];
const COMMITS = [
  "com{1,3}it{1,2}(?:s|ing)?|commti|cmmit|com{1,2}it{1,2}(?!ed|ee\\b)[eéaá]\\w*|(?:get|want|need|have) (?:it|this|that|them|everything|(?:the|my|these) \\w+) committed|(?:re)?amend(?:ing)?|reword|squash|fixup|recommit",
  "confirma los cambios",
];
const NOT_BY_USER = "(?<!\\b(?:i|i've|we|is|was|are|were|already|just|and|got|has|been|who) )";
const WORK = "(?:it|this|that|these|them|everything|(?:the|my|our|your) (?:changes|work|progress))";
// Whatever the verb: "save it to the repo", "check this in", "wrap it up".
const MOVES_WORK = `${WORK} (?:up|in|off|along|upstream)(?= please| now| when| for| and|[^\\w ]|$)|(?:in|to|into|on|onto|en) (?:git|github|gitlab|origin|upstream|version control)|(?:to|into|onto) (?:the |my |our )?(?:repo|repository|remote|history|branch)`;
const SHARES = `${MOVES_WORK}|(?:into|update) (?:\\w+ ){1,2}${PULL_REQUEST}(?! (?:description|body|title))|update it$|(?:steps|instructions|checklist|process) (?:as )?(?:in|from) \\S+\\.md|until (?:\\w+ ){1,3}(?:committed|pushed)|^${PULL_REQUEST} (?:against|to|into|for)|(?:an?|una?|and|with) (?:new |draft )?${PULL_REQUEST}|publish|release|deploy|upload|land|share|sync|merge (?:it|this|that|#?\\d+|the ${PULL_REQUEST})|publica|despliega`;

/** After "commit" or "push" an order ends, or goes on with a small word or with the work. "Push ahead" is no such order. */
const takes = (objects: string): RegExp =>
  new RegExp(
    `^(?!(?:commit|push|amend|reword|squash) )|^\\w+ (?:\\w+ ){0,3}commits?\\b|^\\w+\\W*$|^\\w+ (?:-|&|\\+|(?:${WORK}|${objects}|all|both|what\\w*|\\w+ly|and|y|de|to|as|when\\w*|once|after|if|with|now|first|again|please|pls|commit|push|prs?)\\b)`,
    "i",
  );

/** The word with one letter dropped, added or swapped. People type fast, and a typo is still a request. */
function typosOf(word: string): string {
  const slips = [...word].flatMap((letter, at) => {
    const [head, tail] = [word.slice(0, at), word.slice(at + 1)];
    return [head + tail, `${head}[a-z]${letter}${tail}`, head + tail.slice(0, 1) + letter + tail.slice(1)];
  });
  return [...slips, `${word}[a-z]`].filter((slip) => slip !== word).join("|");
}

const DETERMINED =
  /(?:^|\s)(?:the|that|this|those|these|last|latest|previous|prior|first|which|whose|your|my|our|his|her|their|old|recent|bad|same|of|from|since|no|el|ese|este|último|del)(?: \w+)? $/i;
const MAKES =
  /\b(?:make|create|do|finish|redo|retry|amend|fix|split|haz|hacer|hacé|run|in|into|with|as)\b(?: \w+){0,2} $/i;
const AS_NOUN =
  /^ (?:hooks?|hash(?:es)?|sha|history|log|graph|id|[0-9a-f]{7,40}|notifications?|tokens?|events?|buttons?|handlers?|(?:the |a |each |every )?(?:db |database )?transactions?|to (?:the )?(?:db|database|array|list|queue|stack)|back|failed|fails|was|is|broke)\b/i;

function isOtherSense(before: string, word: string, after: string): boolean {
  if (!/^(?:commit|push|merge|release|rebase)/i.test(word)) return false;
  const inName = /(?:[\w.]\.|[/_]|(?<!\bre|force)-)$/i.test(before) && !/(?:^|\s)\/$/.test(before);
  if (inName || /^(?:[_(/]|\.\w|-(?!and|push))/.test(after) || AS_NOUN.test(after)) return true;
  if (/\b(?:db|database|transaction|never calls?|doesn'?t|array|stash) $/i.test(before)) return true;
  // In "fix that then commit" or "do this commit it", the word before is no determiner of ours.
  const takesObject = /^ (?:it|this|that|these|them|the|everything|all|and|please|pls|when|after|once|what)\b/i.test(
    after,
  );
  return DETERMINED.test(before) && !takesObject && !MAKES.test(before) && !/ (?:and|then|y|to) $/i.test(before);
}

export const PUSH: Topic = {
  names: wholeWords(...PUSHES),
  hints: wholeWords(SHARES, typosOf("push"), `${NOT_BY_USER}pushed`),
  takes: takes("up|origin|main|master|(?:\\w+ ){0,3}(?:changes?|branch|commits?|fix(?:es)?|work|code|tags?|pr)"),
  questionsAskNothing: true,
  isOtherSense,
};

/** To ask for a push or a pull request is to ask for the commit that it needs; to forbid a push forbids no commit. */
export const COMMIT: Topic = {
  names: wholeWords(...COMMITS),
  impliedBy: PUSH.names,
  takes: takes("(?<=commit )(?:the|an?)|my|your|each|every|on|in|(?:\\w+ ){0,2}(?:changes?|files?)"),
  hints: wholeWords(
    SHARES,
    typosOf("commit"),
    typosOf("push"),
    `${NOT_BY_USER}(?:committed|pushed)|(?:add|fold|put|include) (?:\\w+ ){1,3}(?:to|in|into) (?:the|that) (?:\\w+ )?commit|ready for (?:the|a) commit|check in$|message (?:has|is|should)|you (?:forgot|missed)`,
    "merge|rebase|cherry-?pick|revert|conflicts?|checkpoint|tag|conflictos?",
    `save (?:${WORK}|progress)`,
  ),
  questionsAskNothing: true,
  isOtherSense,
};
