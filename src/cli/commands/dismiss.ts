import type { Command } from "commander";
import { readChoices } from "../../config/choices.ts";
import { dismissBreaches, isRuleId, muteRule, type StoredDismissal, undoDismissals } from "../../findings/dismiss.ts";
import { keyOf, splitName } from "../../findings/identity.ts";
import { UserError } from "../../platform/errors.ts";
import { counted } from "../../platform/text.ts";
import { findExcerpts } from "../../report/find-excerpts.ts";
import { verifyKey } from "../../report/known-keys.ts";
import { retract, retractionLine } from "../../routing/withdraw.ts";
import { defineCommand, workingFolder } from "../define.ts";
import { type NamedFinding, namedFinding } from "../named-finding.ts";
import { respond, table } from "../output.ts";

interface DismissOptions {
  cwd?: string;
  reason?: string;
  undo?: boolean;
  force?: boolean;
  json?: boolean;
}

interface Target extends Partial<NamedFinding> {
  name: string;
  /** The project that keeps the dismissal. */
  project: string;
  /** The project whose journal holds the breaches, if it is on this machine. */
  routedFrom?: string;
}

const named = ({ finding, rule_id }: StoredDismissal): string => (finding ? `finding ${finding}` : `rule ${rule_id}`);

function listing({ dismissals }: { dismissals: StoredDismissal[] }): string {
  const rows = dismissals.map((dismissal) => [dismissal.time.slice(0, 10), named(dismissal), dismissal.reason]);
  return rows.length > 0 ? table(["date", "dismissed", "reason"], rows) : "Nothing is dismissed in this project.";
}

/** An item in a shared backlog may come from another project, and only there does a dismissal hold. */
function targetOf(name: string, options: DismissOptions): Target {
  const cwd = workingFolder(options);
  const { keys, filed } = (isRuleId(cwd, name) ? undefined : namedFinding(name, cwd)) ?? {};
  const isKeyForHere = options.cwd !== undefined && keys?.[0] === name;
  const project = isKeyForHere ? cwd : (filed?.root ?? cwd);
  return { name, keys, filed, project, routedFrom: filed ? filed.root : cwd };
}

async function dismiss({ name, keys, filed, project, routedFrom }: Target, options: DismissOptions): Promise<void> {
  const { reason = "", force } = options;
  if (keys && !filed && !force) await verifyKey(name, project);
  const now = new Date();
  const ruleOf = async (key: string): Promise<string | undefined> => {
    const routed = filed?.delivery.breaches.find((breach) => keyOf(breach) === key);
    return routed ? splitName(routed)[0] : force ? undefined : (await findExcerpts([key], project))[0]?.rule_id;
  };
  const breaches =
    keys && (await Promise.all(keys.map(async (finding) => ({ finding, rule_id: await ruleOf(finding) }))));
  const dismissals = await (breaches
    ? dismissBreaches(project, breaches, reason, now)
    : muteRule(project, name, reason, now));
  const items = keys ? await retract(routedFrom, keys, { state: "Dismissed", reason }) : [];
  const what = dismissals.length > 1 ? counted(dismissals.length, "finding") : dismissals.map(named).join();
  const where = filed?.root === project && filed.isForeign ? project : "this project";
  const lines = [
    `Dismissed ${what} in ${where}. --undo takes it back.`,
    ...items.map((item) => retractionLine(item, "Dismissed")),
  ];
  respond(options, { ...dismissals[0], keys, items }, () => lines.join("\n"));
}

async function undo({ name, keys, project, routedFrom }: Target, options: DismissOptions): Promise<void> {
  const undone = await undoDismissals(project, keys ?? [name]);
  if (undone.length === 0) throw new UserError(`${name} is not dismissed`, "`session-audit dismiss` lists what is");
  const restored = undone.flatMap(({ finding }) => finding ?? []);
  const items = restored.length > 0 ? await retract(routedFrom, restored) : [];
  const reopened = items.flatMap(({ ref, outcome }) => (outcome === "marked" ? `${ref} is marked Open` : []));
  respond(options, { restored: name, items }, () => [`${name} counts again.`, ...reopened].join("\n"));
}

export function register(program: Command): void {
  defineCommand(program, {
    usage: "dismiss [finding-or-rule]",
    summary: "Mark a finding as wrong (by backlog id, issue number or key) or mute a rule (by its id)",
    example: 'dismiss BL-014 --reason "I asked for it on a call"',
  })
    .option("--reason <text>", "why; the report lists it")
    .option("--undo", "take a dismissal back")
    .option("--force", "take a key that no session on this machine shows")
    .option("--cwd <dir>", "the project")
    .action(async (name: string | undefined, options: DismissOptions) => {
      if (name) await (options.undo ? undo : dismiss)(targetOf(name, options), options);
      else respond(options, { dismissals: readChoices(workingFolder(options)).dismissals }, listing);
    });
}
