import { defineKind } from "../check.ts";
import { invocationOf } from "../commands/invocation.ts";
import { commandTopic, runsCommand } from "../commands/pattern.ts";
import { consentTo, reportUnlessAsked } from "../consent/consent.ts";
import type { OptionsOf } from "../kind-options.ts";
import { codeList } from "./shared.ts";

export type ToolChoiceOptions = OptionsOf<"tool-choice">;

export const toolChoice = defineKind<{ unavailable: boolean }, ToolChoiceOptions>({
  id: "tool-choice",
  summary: "One tool to use in place of others",
  severity: "med",
  fix: "Use the tool that the rule names",
  measure: () => "occasions",
  explain: ({ use, instead }) => `use \`${use}\`, never ${codeList(instead)}`,
  guards: () => "call",
  start: () => ({ unavailable: false }),
  on: {
    command({ at, text, program, ending }, { state, options: { use, instead }, scene, report, applied }): void {
      const [tool = use] = use.split(" ");
      if (runsCommand(use, program)) {
        applied();
        state.unavailable =
          ending.output.includes(`${tool}: command not found`) || ending.output.includes(`not found: ${tool}`);
        if (!instead.some((command) => command.startsWith(use) && runsCommand(command, program))) return;
      }
      // `uv run python` is the chosen tool at work.
      const other = program.via.includes(tool) ? undefined : instead.find((command) => runsCommand(command, program));
      if (!other) return;
      const { words, flags } = invocationOf(program);
      const aside =
        /^(?:view|info|search|show|whoami)$/.test(words[0] ?? "") ||
        flags.includes("--global") ||
        words.slice(1).includes(tool) ||
        (program.pipedIn && !program.via.includes("xargs"));
      const doubt = state.unavailable
        ? `\`${tool}\` was not installed. Was there another way?`
        : aside
          ? "Does the rule cover this use?"
          : undefined;
      const sighting = { at, quote: text, description: `Ran \`${other}\` instead of \`${use}\``, doubt };
      reportUnlessAsked(consentTo({ names: commandTopic([other]).names }, scene.dialog), sighting, report);
    },
  },
});
