import { wholeWords } from "../prose/sentences.ts";
import { literalPattern } from "./consent.ts";
import type { Topic } from "./stance.ts";

/** The ways in which a user sends work straight to a branch. */
export function branchTopic(branch: string): Topic {
  const name = `\`?${literalPattern(branch)}`;
  return {
    names: wholeWords(
      `(?:commit|push|straight|direct|right|land|put|sube)\\w* (?:\\S+ ){0,5}?(?:to|on|onto|into|a|en|origin) (?:the )?${name}|push ${name}|(?:on|to) ${name} is (?:fine|ok)`,
    ),
    hints: wholeWords(
      `directly|straight|anyway|commit here|(?:update|(?:are|'re) on) ${name}|(?:stay|work) on ${name}|no (?:new )?branch|this branch|merge (?:\\S+ ){0,3}(?:in)?to ${name}`,
    ),
  };
}
