// The pieces that several kinds' options have in common.
import * as z from "zod/mini";
import { literalTopic } from "../consent/consent.ts";
import type { Topic } from "../consent/stance.ts";

export const texts = z.array(z.string().check(z.minLength(1), z.maxLength(300))).check(z.minLength(1));

/** Other words by which a user asks for the action, such as "dev server". */
export const requestWords = z.optional(texts);

export function withRequestWords(topic: Topic, words: string[] | undefined): Topic {
  const patterns = [topic.impliedBy, words && literalTopic(words).names].flatMap((pattern) => pattern?.source ?? []);
  return patterns.length > 0 ? { ...topic, impliedBy: new RegExp(patterns.join("|"), "i") } : topic;
}

export function codeList(items: readonly string[], joint: string = " or "): string {
  return items.map((item) => `\`${item}\``).join(joint);
}
