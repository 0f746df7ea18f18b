import type { Audit } from "../findings/audit.ts";
import { isSilenced } from "../findings/judged.ts";
import { lineOfQuote, ruleAtLine } from "../rulebook/cited-line.ts";
import type { Rule } from "../rulebook/rule.ts";
import type { AuditorCitation } from "./answer-format.ts";
import type { RuleFile } from "./rule-files.ts";

/** The rule that the auditor cites by its words, under the id that code has for it; else why it cannot be cited. */
export function citedRule(
  { file: path, line: near, quote }: AuditorCitation,
  files: RuleFile[],
  audit: Audit,
): Rule | string {
  const named = files.filter((each) => path === undefined || each.path === path.replace(/^\.\//, ""));
  const file = named.find(({ text }) => lineOfQuote(text, quote, near));
  const line = file && lineOfQuote(file.text, quote, near);
  if (!file || !line) return `the rule's words are not in ${path ?? "any instruction file"}`;
  const { muted, ...cited } = ruleAtLine(file, line, quote);
  const { rules } = audit.rulebook;
  const repeats = (rule: Rule): boolean =>
    rule.also?.some((each) => each.file === file.path && lineOfQuote(file.text, each.quote, each.line) === line) ??
    false;
  const known =
    rules.find(({ id }) => id === cited.id) ??
    rules.find((rule) => rule.path === cited.path && rule.text === cited.text) ??
    rules.find(repeats);
  const { id, severity } = known ?? cited;
  return muted || isSilenced(id, audit) ? `\`${id}\` is turned off` : { ...cited, id, severity };
}
