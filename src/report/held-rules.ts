import { shortHash } from "../platform/hash.ts";
import { memoized, memoizedWeakly } from "../platform/memoized.ts";
import { redact } from "../platform/redact.ts";
import { ownerOf } from "../rulebook/checks-file.ts";
import type { Rule } from "../rulebook/rule.ts";
import { checkById } from "../rules/catalogue.ts";
import type { HeldRule } from "./counted.ts";

/** Options that follow a rule's words, and do not change what breaks it. */
const WORDS_ONLY = new Set(["askedBy", "finding"]);

const redacted = memoized(redact);

function isPersonal(rule: Rule): boolean {
  const isBuiltin = rule.line === undefined;
  return isBuiltin ? rule.scope !== "project" && rule.reason.startsWith("`enable`") : ownerOf(rule) === "user";
}

/** What a report keeps of a rule. */
export const heldRule = memoizedWeakly((rule: Rule): HeldRule => {
  const { id, text, path, line, checkedBy, checks } = rule;
  const checked = JSON.stringify(
    checks.map(({ check, options }) => [check, options]),
    (key, value: unknown) => (WORDS_ONLY.has(key) ? undefined : value),
  );
  const measures = new Set(checks.map(({ check, options }) => checkById(check).measure?.(options)));
  return {
    id,
    text: redacted(text),
    path,
    line,
    coded: checkedBy === "code",
    guardable: checks.some(({ check, options }) => checkById(check).guards?.(options)),
    measure: measures.size === 1 ? [...measures][0] : undefined,
    checks: checks.length > 0 ? shortHash(checked) : undefined,
    personal: isPersonal(rule),
  };
});
