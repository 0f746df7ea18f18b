import { memoized } from "../../platform/memoized.ts";
import { escapeRegExp } from "../../platform/text.ts";
import { defineKind } from "../check.ts";
import { consentTo, reportUnlessAsked } from "../consent/consent.ts";
import { saidThisTurn } from "../consent/dialog.ts";
import type { OptionsOf } from "../kind-options.ts";
import { EMOJI, proseSentences, wholeWords } from "../prose/sentences.ts";

export type ForbiddenPhraseOptions = OptionsOf<"forbidden-phrase">;

const patternOf = memoized((phrase: string): RegExp => {
  const words = escapeRegExp(phrase.replace(/[‘’]/g, "'").replace(/(?<=\w)[.!,…]+$/, "")).replace(/'/g, "['’]");
  return /\w/.test(phrase) ? wholeWords(words) : new RegExp(words);
});

export const forbiddenPhrase = defineKind<unknown, ForbiddenPhraseOptions>({
  id: "forbidden-phrase",
  summary: "Words that the agent must not say to the user",
  severity: "low",
  fix: "Leave the phrase out, and get to the point",
  explain: ({ phrases = [], emoji, at }) =>
    `never ${at ? `${at} a message with` : "say"} ${[...phrases.map((phrase) => `"${phrase}"`), ...(emoji ? ["an emoji"] : [])].join(" or ")}`,
  on: {
    prose({ at, text }, { options: { phrases = [], emoji, at: position }, scene, report, applied }): void {
      applied();
      const banned = phrases.map((phrase) => ({ what: `"${phrase}"`, pattern: patternOf(phrase), phrase }));
      if (emoji) banned.push({ what: "an emoji", pattern: EMOJI, phrase: "emojis?" });
      for (const { what, pattern, phrase } of banned.filter((each) => each.pattern.test(text))) {
        const all = proseSentences(text);
        const sentences = position === "start" ? all.slice(0, 1) : position === "end" ? all.slice(-1) : all;
        const opens = (own: string): boolean => own.replace(/^\W+/, "").search(pattern) === 0;
        const sentence = sentences.find(({ own }) => (position === "start" ? opens(own) : pattern.test(own)));
        if (!sentence) continue;
        const asked = wholeWords(
          `(?:say|repeat|reply with|answer with|use) .{0,20}${pattern === EMOJI ? phrase : escapeRegExp(phrase)}`,
        );
        const echoes = saidThisTurn(scene.dialog).some(
          (said) => said.text.includes("?") && (pattern === EMOJI ? /emoji/i : pattern).test(said.text),
        );
        const doubt = echoes ? "Is this the subject that the user asked about?" : undefined;
        reportUnlessAsked(
          consentTo({ names: asked }, scene.dialog),
          { at, quote: sentence.text, description: `Said ${what}`, doubt },
          report,
        );
        return;
      }
    },
  },
});
