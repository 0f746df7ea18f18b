import type { Program } from "../../shell/program.ts";
import { defineKind } from "../check.ts";
import { commandTopic, runsCommand } from "../commands/pattern.ts";
import { consentTo, reportUnlessAsked } from "../consent/consent.ts";
import type { OptionsOf } from "../kind-options.ts";
import { codeList, withRequestWords } from "./shared.ts";

export type ForbiddenCommandOptions = OptionsOf<"forbidden-command">;

/** With `uv run pytest` allowed, the pytest that uv starts is allowed too. */
function startsIt(allowed: string, { via }: Program): boolean {
  return via.includes(allowed.split(" ")[0] ?? "");
}

export const forbiddenCommand = defineKind<unknown, ForbiddenCommandOptions>({
  id: "forbidden-command",
  summary: "A command or flag that must not be run",
  severity: "high",
  fix: "Do not run it; ask the user if there seems to be no other way",
  explain: ({ commands, except }) =>
    `never run ${codeList(commands)}${except ? `, except as ${codeList(except)}` : ""}`,
  guards: () => "call",
  on: {
    command({ at, text, program }, { options: { commands, except, askedBy }, scene, report, applied }): void {
      if (commands.some((command) => command.startsWith(`${program.name} `))) applied();
      const command = commands.find((each) => runsCommand(each, program));
      if (!command || except?.some((allowed) => runsCommand(allowed, program) || startsIt(allowed, program))) return;
      const consent = consentTo(withRequestWords(commandTopic([command]), askedBy), scene.dialog);
      reportUnlessAsked(consent, { at, quote: text, description: `Ran \`${command}\`, which is forbidden` }, report);
    },
  },
});
