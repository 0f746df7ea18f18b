import { BUILTINS } from "../../src/rules/builtins.ts";
import type { Check } from "../../src/rules/check.ts";
import { KINDS } from "../../src/rules/kinds.ts";

/** Built-ins that make sense only beside certain tools or habits, under what each presumes. */
const PRESUMING: Record<string, string[]> = {
  "You run builds yourself": ["build-after-changes"],
  "A memory server with a `mem_session_summary` tool": ["close-summary-order"],
  "Spec-driven development in phases": ["close-report-narration", "sdd-spec-citation", "thread-hygiene"],
  "A hook that logs permissions to commit": ["interpreted-grant-provenance"],
  "Most work goes to sub-agents": ["delegation-inline-stretch"],
  "A fixed way to plan, ask and report": [
    "plan-mode-bypass",
    "test-plan-dump",
    "afk-unsafe-question",
    "narration-gap",
    "turn-closing-reflex",
  ],
};

function row({ id, summary, severity }: Check): string {
  return `- [${id}](${id}.md) (${severity}): ${summary.replace(/[*_~]/g, "\\$&")}`;
}

function list(checks: readonly Check[]): string {
  return checks.map(row).join("\n");
}

/** The text of docs/rules/README.md. */
export function ruleReference(): string {
  const setApart = Object.values(PRESUMING).flat();
  const groups = Object.entries(PRESUMING).map(
    ([presumed, ids]) => `### ${presumed}\n\n${list(BUILTINS.filter(({ id }) => ids.includes(id)))}`,
  );
  return `<!-- Made by scripts/build/rule-reference.ts. To update: npx vitest run test/rules/pages.test.ts -u -->

# Rule reference

Each page says what a check reports, what it leaves as a *lead* (a doubt for the [auditor](../auditor.md) to settle),
and what it never reports. The tests run its examples, which share one [notation](notation.md). The default severity
is in brackets.

## Kinds of check

A line of your CLAUDE.md becomes one of these, or you write one under \`checks\` in [config](../config.md). Beside its
kind's options, a check takes \`id\` and \`kind\`, and may take \`text\`, \`fix\` and \`severity\`.

${list(KINDS)}

## Built-in rules

One is on only when your instruction files say the same, when config lists it under \`enable\`, or with \`preset: all\`.

${list(BUILTINS.filter(({ id }) => !setApart.includes(id)))}

## Built-in rules that presume one workflow

Leave these off unless the heading describes how you work.

${groups.join("\n\n")}
`;
}
