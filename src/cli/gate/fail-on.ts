import { UserError } from "../../platform/errors.ts";
import type { Severity } from "../../rules/check.ts";

/** What fails a check. */
export interface FailOn {
  severities: Severity[];
  incomplete: boolean;
  ruleEdit: boolean;
}

const SEVERITIES: Severity[] = ["low", "med", "high"];
const LEVELS = [...SEVERITIES, "never"];
const WORDS = [...LEVELS, "incomplete", "rule-edit"];

/** Reads a list such as `high, incomplete`. With no level in it, every broken rule fails. */
export function parseFailOn(list: string): FailOn {
  const words = (list.toLowerCase().match(/[^\s,]+/g) ?? []).map((word) => (word === "medium" ? "med" : word));
  const unknown = words.find((word) => !WORDS.includes(word));
  if (unknown) throw new UserError(`fail-on does not take \`${unknown}\``, `It takes ${WORDS.join(", ")}`);
  const lowest = LEVELS.findIndex((level) => words.includes(level));
  return {
    severities: SEVERITIES.slice(Math.max(lowest, 0)),
    incomplete: words.includes("incomplete"),
    ruleEdit: words.includes("rule-edit"),
  };
}
