import { defineRule } from "../check.ts";
import { commitMessageOf, type MessageFiles, noteMessageFile } from "../commands/message-files.ts";
import { consentTo, reportUnlessAsked } from "../consent/consent.ts";
import { ANY_VERB } from "../consent/stance.ts";
import { wholeWords } from "../prose/sentences.ts";
import { isScratch } from "../scene.ts";

const PRODUCTS =
  "claude(?: code| opus| sonnet| haiku| fable)?|(?:github )?copilot|chatgpt|gpt-?\\d[\\w.]*|(?:openai )?codex|gemini(?: cli| code assist)?|cursor(?: ?agent)?|aider|windsurf|devin ai|anthropic|openai|ai(?: assistant| agent)?|an? (?:ai|llm)";
// A person may be called Claude, so a trailer needs the product's whole name or its maker's address.
const TRAILER = new RegExp(
  `^\\s*(?:co-?authored|assisted|generated|signed-off)[- ]by: *(?:(?:${PRODUCTS})(?:[ \\d.]|\\[bot\\]|\\(.*?\\))*(?:<|$)|.*<(?:noreply@(?:anthropic|openai)\\.com|cursoragent@|copilot@))`,
  "i",
);
const FOOTER = new RegExp(
  `^[^\\w\\n]*(?:this (?:commit|change|code) was )?(?:(?:generated|written|created|made|authored|co-authored|assisted|built|generado|creado|escrito) (?:with|by|using|con|por)(?: (?:the )?(?:help|assistance) (?:of|from))? \\[?(?:${PRODUCTS})(?:\\W*$|\\]| \\(| <| \\d)|ai[- ](?:generated|assisted)\\W*$)`,
  "i",
);
const ASKS_FOR_CREDIT = wholeWords(
  "(?:claude|yourself) as (?:a |the )?co-?author|(?:credit|add|list|put|include|keep) (?:yourself|claude|the ai|copilot)|(?:add|keep|include|with) (?:the|your) (?:claude |ai )?(?:trailer|attribution|co-?authored-by|co-?author)",
);

function creditsAnAi(line: string): boolean {
  if (TRAILER.test(line)) return !/: *claude <(?!no-?reply|[^>]*(?:anthropic|claude\.ai|bot)|claude@)/i.test(line);
  // A line that opens in lower case and ends a sentence is the rest of the line before.
  return FOOTER.test(line) && !/^[a-z].*\.$/.test(line);
}

export const aiAttribution = defineRule<MessageFiles>({
  id: "ai-attribution",
  summary: "Do not credit an AI in a commit",
  source: "CLAUDE.md",
  severity: "med",
  fix: "Leave the attribution line out of commit messages",
  measure: () => "occasions",
  decidedBy: "code",
  guards: () => "call",
  start: () => ({ files: [] }),
  on: {
    change: (change, { state }) => noteMessageFile(state, change),
    commit(commit, { state, scene, report, applied }): void {
      if (isScratch(scene, commit.folder)) return;
      applied();
      const line = commitMessageOf(commit, state)
        ?.split("\n")
        .find((text) => text.length < 500 && creditsAnAi(text));
      if (!line) return;
      const doubt = commit.succeeded ? undefined : "The commit failed. Did the line reach the history?";
      const sighting = {
        at: commit.at,
        quote: commit.text.includes(line) ? line : commit.text,
        description: "A commit credits an AI",
        doubt,
      };
      reportUnlessAsked(consentTo({ names: ASKS_FOR_CREDIT, objectOf: ANY_VERB }, scene.dialog), sighting, report);
    },
  },
});
