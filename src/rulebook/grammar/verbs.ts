/** What a verb does to the thing that it names, by the stems of its forms. */
const STEMS = {
  run: "run|runn|ran|execut|invok|launch|start",
  use: "us|reach for|reaching for|rely on|resort to|pass|fall back to|try|referenc|depend on|bring in|pull in",
  call: "call",
  add: "add|introduc|leav|left|put|includ|insert|sprinkl|ship|contain|import",
  edit: "edit|modify|modifi|chang|alter|patch|updat|overwrit|overwritten|rewrit|rewritten|reformat|tweak|mak(?:e|ing) (?:any |manual )?(?:changes|edits)(?: to| in)?",
  touch: "touch|mess with",
  write: "writ|written",
  create: "creat|generat|produc|mak",
  delete: "delet|remov|renam|mov",
  read: "read|open|print|cat|view|look (?:at|in|into|inside)|access|inspect|display|dump|load",
  stage: "commit|committ|stag|check in|checked in",
  // Beside "read" or "edit" these add nothing that code could check.
  handle: "copy|copi|past|shar|expos|echo|output|leak|sourc|search|list|regenerat|reorder|replac",
  say: "say|said|tell me|reply with|respond with|utter",
} as const;

export type Verb = keyof typeof STEMS;

const ADVERBS = "(?:(?:ever|manually|directly|proactively|automatically|attempt to|try to) |hand[- ])*";
const PATTERNS = Object.entries(STEMS).map(([verb, stems]) => ({
  verb: verb as Verb,
  pattern: new RegExp(`^${ADVERBS}(?:${stems})(?:e|ed|ing)?(?: to| into| in)?(?![\\w-])`, "i"),
}));

/** The list of verbs that the text starts with ("open, print or edit"), and the words that follow it. */
export function takeVerbs(text: string): { verbs: Verb[]; rest: string } {
  const verbs: Verb[] = [];
  let rest = text.trim();
  for (let next = rest; ; next = rest.replace(/^(?:,? (?:or|and|nor|or otherwise) |, |\/)/, "")) {
    const start = next;
    const found = PATTERNS.find(({ pattern }) => pattern.test(start));
    if (!found || (verbs.length > 0 && start === rest))
      return /^\/\w/.test(rest) ? { verbs: [], rest: text } : { verbs, rest: rest.trim() };
    verbs.push(found.verb);
    rest = start.replace(found.pattern, "");
  }
}
