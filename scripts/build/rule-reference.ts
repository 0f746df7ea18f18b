import { BUILTINS } from "../../src/rules/builtins.ts";
import type { Check } from "../../src/rules/check.ts";
import { KINDS } from "../../src/rules/kinds.ts";

const HEADINGS = ["Id", "Summary", "Severity", "Decided by", "Source", "Fix"];

function line(cells: string[]): string {
  return `| ${cells.map((cell) => cell.replace(/[|*_~]/g, "\\$&")).join(" | ")} |`;
}

function row({ id, summary, severity, fix }: Check, decidedBy: string, source: string): string {
  return line([`[${id}](${id}.md)`, summary, severity, decidedBy, source, fix]);
}

function table(rows: string[]): string {
  return [line(HEADINGS), line(HEADINGS.map(() => "---")), ...rows].join("\n");
}

/** The text of docs/rules/README.md. */
export function ruleReference(): string {
  return `<!-- Made by scripts/build/rule-reference.ts. To update: npx vitest run test/rules/pages.test.ts -u -->

# Rule reference

A check reports a breach as a finding only where code is sure. What takes judgment is a lead, which the auditor
confirms or drops. Each page below has examples in one [notation](notation.md), and the tests run them.

## Built-in rules

A built-in is on when your instruction files say what it says, when config has its id under \`enable\`, or with
\`preset: all\`. Where the auditor decides, code gives only leads. The source is what a finding cites when no line of
yours states the rule.

${table(BUILTINS.map((rule) => row(rule, rule.decidedBy, rule.source)))}

## Kinds of check

A line of your CLAUDE.md compiles to a kind, or you write one under \`checks\` in \`.config/session-audit/config.yml\`.
Beside its kind's options, a check takes \`id\` and \`kind\`, and may take \`text\`, \`fix\` and \`severity\`. A line with a
condition that code cannot settle, such as "unless necessary", gives only leads.

${table(KINDS.map((kind) => row(kind, "code", "your line or config")))}
`;
}
