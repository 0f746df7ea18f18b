import type { Command } from "commander";
import { readChoices } from "../../config/choices.ts";
import { dismiss, type StoredDismissal, undoDismissal } from "../../findings/dismiss.ts";
import { verifyKey } from "../../report/known-keys.ts";
import { defineCommand, workingFolder } from "../define.ts";
import { respond, table } from "../output.ts";

interface DismissOptions {
  cwd?: string;
  reason?: string;
  undo?: boolean;
  force?: boolean;
  json?: boolean;
}

const named = ({ finding, rule_id }: StoredDismissal): string => (finding ? `finding ${finding}` : `rule ${rule_id}`);

function listing({ dismissals }: { dismissals: StoredDismissal[] }): string {
  const rows = dismissals.map((dismissal) => [dismissal.time.slice(0, 10), named(dismissal), dismissal.reason]);
  return rows.length > 0 ? table(["date", "dismissed", "reason"], rows) : "Nothing is dismissed in this project.";
}

export function register(program: Command): void {
  defineCommand(program, {
    usage: "dismiss [finding-or-rule]",
    summary: "Mark a finding as wrong (by the key that `check` shows) or mute a rule (by its id)",
    example: 'dismiss ai-attribution --reason "we keep the trailer here"',
  })
    .option("--reason <text>", "why; the report lists it")
    .option("--undo", "take a dismissal back")
    .option("--force", "take a key that no session on this machine shows")
    .option("--cwd <dir>", "the project")
    .action(async (target: string | undefined, options: DismissOptions) => {
      const cwd = workingFolder(options);
      if (!target) respond(options, { dismissals: readChoices(cwd).dismissals }, listing);
      else if (options.undo) {
        await undoDismissal(cwd, target);
        respond(options, { restored: target }, () => `${target} counts again.`);
      } else {
        const verify = async (key: string): Promise<void> => (options.force ? undefined : verifyKey(key, cwd));
        const dismissal = await dismiss(cwd, target, options.reason ?? "", new Date(), verify);
        respond(options, dismissal, () => `Dismissed ${named(dismissal)} in this project. --undo takes it back.`);
      }
    });
}
