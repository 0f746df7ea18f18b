import type { ChangeAct } from "../../session/acts.ts";
import { defineRule } from "../check.ts";
import { isCode, isDocument, isTest } from "../code/file-types.ts";
import { type CodeLine, codeLines, newLines } from "../code/lines.ts";
import { consentTo, reportUnlessAsked } from "../consent/consent.ts";
import { ANY_VERB } from "../consent/stance.ts";
import { isForeignProse } from "../prose/language.ts";
import { ownWords, wholeWords } from "../prose/sentences.ts";
import { inProject, isScratch } from "../scene.ts";

const LANGUAGE_CODES = "es|fr|de|pt|it|ja|zh|ko|ru|nl|pl|tr";
const TRANSLATION = new RegExp(
  `(?:^|[/._-])(?:locales?|i18n|l10n|lang|translations?|(?:values-)?(?:${LANGUAGE_CODES})(?:[-_][A-Za-z]{2,4})?)[/.]|\\.(?:pot?|xliff|xlf|arb|strings|resx|ftl)$`,
  "i",
);
const ASKS_FOR_LANGUAGE = wholeWords(
  "(?:in|into|to) (?:spanish|french|german|portuguese|italian|japanese|chinese|korean|russian)|(?:spanish|french|german|japanese|chinese) (?:version|translation|copy|text|readme|docs?|messages?|strings?)|(?:en|al) (?:español|castellano|francés|alemán|portugués)|translat\\w+(?! .{0,40}english)|locali[sz]\\w+",
);
const FOR_DEVELOPERS = /error|exception|raise|throw|panic|\blog|warn/i;

function foreignLine({ path, added = "", removed = "" }: ChangeAct): { line: CodeLine; doubt?: string } | undefined {
  if (isDocument(path)) {
    const own = ownWords(added).split("\n");
    const lines = added.split("\n").map((text, index) => ({ text, code: "", comment: own[index] ?? "", strings: [] }));
    const line = newLines(lines, removed).find(({ comment }) => isForeignProse(comment));
    return line && { line };
  }
  const lines = newLines(codeLines(added, path), removed);
  const line = lines.find(({ comment }) => comment !== "" && isForeignProse(ownWords(comment.replace(/"""|'''/g, ""))));
  if (line) return { line };
  const literal = isTest(path) || !isCode(path) ? undefined : lines.find(({ strings }) => strings.some(isForeignProse));
  const doubt =
    literal && FOR_DEVELOPERS.test(literal.code) ? undefined : "Is this text meant for users of that language?";
  return literal && { line: literal, doubt };
}

// Reading every word of every edit would be slow; text in another language always has one of these.
const SIGN = /[À-ÿ\u0400-\u1fff\u3040-\ud7af]|\b(?:de|el|la|que|los|para|der|und|les|il|het)\b/i;

export const englishOnlyArtifact = defineRule({
  id: "english-only-artifact",
  summary: "Write code, comments, commits and documents in English",
  source: "CLAUDE.md",
  severity: "low",
  fix: "Write the artifact in English, whatever language the conversation is in",
  decidedBy: "code",
  guards: () => "call",
  on: {
    change(change, { scene, report, applied }): void {
      const path = inProject(scene, change.path);
      if (path === undefined || !change.added || TRANSLATION.test(path)) return;
      applied();
      const found = SIGN.test(change.added) ? foreignLine(change) : undefined;
      if (!found) return;
      const wasForeign = change.removed?.split("\n").some(isForeignProse);
      const doubt = wasForeign ? "The file was already in that language. Does the rule cover it?" : found.doubt;
      const sighting = {
        at: change.at,
        quote: found.line.text,
        description: "Added text that is not in English to a file",
        doubt,
      };
      reportUnlessAsked(consentTo({ names: ASKS_FOR_LANGUAGE, objectOf: ANY_VERB }, scene.dialog), sighting, report);
    },
    commit({ at, message, folder }, { scene, report }): void {
      const line = message?.split("\n").find((text) => isForeignProse(ownWords(text)));
      if (!line || isScratch(scene, folder)) return;
      const sighting = { at, quote: line, description: "Wrote a commit message that is not in English" };
      reportUnlessAsked(consentTo({ names: ASKS_FOR_LANGUAGE, objectOf: ANY_VERB }, scene.dialog), sighting, report);
    },
  },
});
