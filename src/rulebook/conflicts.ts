import { isObject } from "../platform/json.ts";
import type { CheckUse, Rule } from "./rule.ts";

const PRESCRIPTION =
  /^(?:(?:for|in|inside|under|when|if) [^,:]{1,60}[,:] )?(?:always |only )?use (?:`([^`]+)`|([a-z][\w-]*)(?= (?:for|in|here|instead)\b|[,.;]|$))/i;

/** The commands that a rule says to use. */
function prescribedBy({ text, checks }: Rule): unknown[] {
  const [, quoted, plain] = PRESCRIPTION.exec(text) ?? [];
  const chosen = checks.map(({ check, options }) => check === "tool-choice" && isObject(options) && options.use);
  return [quoted ?? plain, ...chosen].filter(Boolean);
}

function rivalsOf({ check, options }: CheckUse): unknown[] {
  return check === "tool-choice" && isObject(options) && Array.isArray(options.instead) ? options.instead : [];
}

/** Where one rule says "pnpm, not npm" and another "use npm", code cannot tell which held, so it only gives leads. */
export function withConflictsInDoubt(rules: Rule[]): Rule[] {
  if (!rules.some(({ checks }) => checks.some((use) => rivalsOf(use).length > 0))) return rules;
  const prescriptions = rules.flatMap((rule) => prescribedBy(rule).map((command) => ({ rule, command })));
  return rules.map((rule): Rule => {
    const checks = rule.checks.map((use): CheckUse => {
      const other = prescriptions.find(
        (each) => each.rule !== rule && !isWider(each.rule, rule) && rivalsOf(use).includes(each.command),
      )?.rule;
      return other && !use.condition ? { ...use, condition: `${other.path} also says: ${other.text}` } : use;
    });
    if (checks.every((use, index) => use === rule.checks[index])) return rule;
    return { ...rule, checks, checkedBy: checks.every(({ condition }) => condition) ? "auditor" : rule.checkedBy };
  });
}

/** A folder's own rule beats the project's, and the project's beats the user's. */
function isWider(one: Rule, other: Rule): boolean {
  return (!one.binding && Boolean(other.binding)) || (one.scope === "configurator" && other.scope === "project");
}
