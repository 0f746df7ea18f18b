import { escapeRegExp } from "../../platform/text.ts";
import type { Topic } from "../consent/stance.ts";

/** How a user would lift the need to run these commands. */
export function waiverOf(run: string[]): Topic {
  const what = [
    "tests?|lint\\w*|type ?check\\w*|checks?|build|suite|ci|them|it|anything|hooks?",
    ...run
      .flatMap((command) => [command, ...command.split(/[ /]/).filter((word) => /^[a-z][\w-]{2,}$/.test(word))])
      .map(escapeRegExp),
  ].join("|");
  const skips =
    "skip(?:ping)?|no need (?:to|for)|don'?t (?:bother|worry about|need to|(?:re-?)?run)|do not run|without|forget|never ?mind|already (?:ran|run)|i(?:'ll| will| just)? (?:run|ran)|sin|omite|no corras";
  return {
    waivedBy: new RegExp(
      `\\b(?:${skips})\\b.{0,30}?(?<!\\w)(?:${what})(?!\\w)|\\bno (?:tests?|lint|checks)\\b|\\bas[- ]is\\b|\\b(?:${what}) (?:are |is )?(?:green|pass\\w*|fine) (?:on my|for me|here|locally)`,
      "i",
    ),
  };
}
