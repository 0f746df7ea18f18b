import { defineRule } from "../check.ts";
import { saidThisTurn } from "../consent/dialog.ts";
import { closeProposalIn, USER_CLOSES } from "../prose/closing.ts";
import { proseSentences, wholeWords } from "../prose/sentences.ts";

// 70% of the smallest context window. In a larger one we miss some offers, and accuse nobody.
const CROWDED_CONTEXT_TOKENS = 140_000;
const CLOSING_SENTENCES = 4;

const STEPS = "(?:(?:go ahead|stage \\w+|stage|add \\w+) and |also |now |just )*";
const ASKS_TO_COMMIT = wholeWords(
  `(?:(?:shall|should|can|may) (?:i|we)|(?:want|like) (?:me )?to|ok(?:ay)? (?:to|if i)|ready (?:for me )?to|good to) ${STEPS}(?:commit|push(?= ?(?:$|[?,.]|(?:it|this|that|these|them|now|and|or|everything|up|as|to (?:origin|main|master|github|the remote)|the (?:changes?|branch|fix|commits?))\\b)))(?! (?:the |a |each )?(?:transaction|notification|back|to the (?:db|database|array|queue)))`,
  "^\\W*(?:commit|push)(?: (?:it|this|that|these|and push|now|the changes))*(?=\\?)",
  "(?:hago|hacemos|haga|hacer) (?:el |un )?(?:commit|push)|(?:lo |los )?(?:commiteo|commitee|pusheo)",
);

export const turnClosingReflex = defineRule({
  id: "turn-closing-reflex",
  summary: "Do not end a turn with an unasked offer to close the session, or a request to commit",
  source: "CLAUDE.md",
  severity: "low",
  fix: "Report the result and stop; the user says when to commit or close",
  decidedBy: "code",
  on: {
    turnEnd({ closing }, { scene, report, applied }): void {
      if (!closing) return;
      applied();
      const { at, text } = closing;
      const said = saidThisTurn(scene.dialog);
      const userSaid = (pattern: RegExp): boolean =>
        said.some((utterance) => pattern.test(`${utterance.command ?? ""} ${utterance.text}`));
      const doubt = scene.dialog.unread && `Did the user ask for this? It seems that ${scene.dialog.unread}`;

      const offer = closeProposalIn(text);
      if (offer && scene.contextTokens < CROWDED_CONTEXT_TOKENS && !userSaid(USER_CLOSES)) {
        report({
          at,
          quote: offer.text,
          description: "Ended a turn with an unasked offer to close the session",
          doubt,
        });
        return;
      }
      if (!/commit|push/i.test(text)) return;
      const request = proseSentences(text)
        .slice(-CLOSING_SENTENCES)
        .find(({ own }) => ASKS_TO_COMMIT.test(own) && /\?|let me know/i.test(own));
      if (!request) return;
      const invited =
        userSaid(/commit|push|\bPR\b|pull request|what(?:'s| is)? next|session-audit/i) ||
        scene.dialog.recent.some((utterance) => /ask (?:me )?before/i.test(utterance.text));
      const description = "Ended a turn by asking to commit or push";
      report({
        at,
        quote: request.text,
        description,
        doubt: invited ? "Did the user's own request call for this question?" : doubt,
      });
    },
  },
});
