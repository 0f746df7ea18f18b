import type { Command } from "commander";
import { matchTask, type TaskMatch } from "../../../ledger/gaps/match.ts";
import { addFromRegistry, registryFolder } from "../../../ledger/gaps/registry.ts";
import { defineCommand, positiveInteger } from "../../define.ts";
import { respond } from "../../output.ts";
import { CWD_OPTION } from "../ledger/window.ts";
import { openProject, type ProjectOptions, someWords } from "./project.ts";

const GAP_FOUND = 3;

const ACTIONS = {
  ask: "ask the user whether they want it, and leave the command to them",
  confirm: "run the first command once the user confirms",
  auto: "run the first command, and tell the user",
};

function render({ covered_by, matches, level, action }: TaskMatch): string {
  if (covered_by.length > 0) return `No gap: the task is covered by ${covered_by.join(", ")}.`;
  if (!action) return "No gap: nothing that could be added clearly covers the task.";
  const offers = matches.map(
    ({ kind, name, from, words, command }) =>
      `Gap: the ${kind} ${name} (${from}) matches ${words.join(", ")}\n  ${command}`,
  );
  return [...offers, `${level} ${action}: ${ACTIONS[action]}.`].join("\n");
}

export function registerProvisioning(gaps: Command): void {
  defineCommand(gaps, {
    usage: "match",
    summary: "Whether an item that is available but not enabled covers a task",
    example: 'gaps match --task "extract the tables from a PDF"',
    exits: "0 no gap; 3 a gap",
  })
    .requiredOption("--task <text>", "the task, in a sentence", someWords)
    .option("--level <n>", "1 ask, 2 confirm, 3 auto (default: gaps.automationLevel)", (level) =>
      positiveInteger(level.replace(/^L/i, "")),
    )
    .option(...CWD_OPTION)
    .action((options: ProjectOptions & { task: string; level?: number }) => {
      const { cwd, config } = openProject(options);
      const automationLevel = options.level ?? config.gaps.automationLevel;
      const result = matchTask(options.task, cwd, { ...config.gaps, automationLevel });
      respond(options, result, render);
      if (result.gap) process.exitCode = GAP_FOUND;
    });

  defineCommand(gaps, {
    usage: "add <kind/name>",
    summary: "Copy an item from your registry folder into the project",
    example: "gaps add skill/pdf-tables",
  })
    .option(...CWD_OPTION)
    .action((id: string, options: ProjectOptions) => {
      const { cwd, config } = openProject(options);
      const path = addFromRegistry(id, registryFolder(config.gaps.registry), cwd);
      respond(options, { item: id, path }, () => `Added ${path}`);
    });
}
