import type { Command } from "commander";
import { readChoices } from "../../config/choices.ts";
import { UserError } from "../../platform/errors.ts";
import { findExcerpts } from "../../report/find-excerpts.ts";
import { retractionOf } from "../../routing/journal.ts";
import { defineCommand, workingFolder } from "../define.ts";
import { namedFinding } from "../named-finding.ts";
import { respond } from "../output.ts";
import { renderShown, type Shown } from "./show/render.ts";

const HOW_TO_NAME = "Give a backlog id such as BL-014, an issue's number such as 128, or a key that `check` shows";

async function show(name: string, cwd: string): Promise<Shown> {
  const named = namedFinding(name, cwd);
  if (!named) throw new UserError(`${name} is not the name of a finding`, HOW_TO_NAME);
  const { keys, filed } = named;
  const project = filed?.root ?? cwd;
  const excerpts = await findExcerpts(keys, project);
  const [first] = excerpts;
  if (!first && filed)
    throw new UserError(`${name} (${filed.delivery.rule_id}) has no excerpt, and its transcript was not found`);
  if (!first) throw new UserError(`No finding has the key ${name}`, HOW_TO_NAME);

  const { dismissals } = readChoices(project);
  const evidence = excerpts.map(({ keys: own, ...excerpt }) => {
    const dismissal = dismissals.find(({ finding = "" }) => own.includes(finding));
    const [retracted] = dismissal
      ? [{ state: "Dismissed" as const, reason: dismissal.reason }]
      : own.flatMap((key) => filed?.delivery.retracted?.[key] ?? []);
    return { key: own[0] ?? name, ...excerpt, retracted };
  });
  const { rule_id, rule_text, rule_path, rule_line, session_id, transcript, time } = first;
  const item: Shown["item"] = filed && {
    ...filed.delivery.placement,
    state: retractionOf(filed.delivery)?.state ?? "Open",
    breaches: filed.delivery.breaches.length,
  };
  return { rule_id, rule_text, rule_path, rule_line, session_id, transcript, time, item, evidence };
}

export function register(program: Command): void {
  defineCommand(program, {
    usage: "show [finding]",
    summary: "Print a finding's rule, the request and the steps around it (by backlog id, issue number or key)",
    example: "show BL-014",
  })
    .option("--cwd <dir>", "the project")
    .action(async (name: string | undefined, options: { cwd?: string; json?: boolean }) => {
      // A shell drops `#128` as a comment.
      if (!name) throw new UserError("No finding was named", `${HOW_TO_NAME}. Leave out the #`);
      respond(options, await show(name, workingFolder(options)), renderShown);
    });
}
