// The pieces that several kinds' options have in common.
import { literalTopic } from "../consent/consent.ts";
import type { Topic } from "../consent/stance.ts";

export function withRequestWords(topic: Topic, words: string[] | undefined): Topic {
  const patterns = [topic.impliedBy, words && literalTopic(words).names].flatMap((pattern) => pattern?.source ?? []);
  return patterns.length > 0 ? { ...topic, impliedBy: new RegExp(patterns.join("|"), "i") } : topic;
}

export function codeList(items: readonly string[], joint: string = " or "): string {
  return items.map((item) => `\`${item}\``).join(joint);
}
