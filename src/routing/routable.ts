// What an item needs to know of a finding's rule. It is settled at once, since the finding may wait to be routed.
import type { Audit } from "../findings/audit.ts";
import type { Aliases } from "../findings/identity.ts";
import type { Finding } from "../findings/result.ts";
import { readGit } from "../platform/git.ts";
import { asObject } from "../platform/json.ts";
import { findProject } from "../platform/project.ts";
import { aliasesOf, type Named } from "../rulebook/aliases.ts";
import { ownerOf } from "../rulebook/checks-file.ts";
import type { CheckUse, Rule } from "../rulebook/rule.ts";
import { checkById } from "../rules/catalogue.ts";
import { keepExcerpts } from "./excerpts.ts";
import { readJournal, rulesOfDeliveries } from "./journal.ts";
import type { Findings, Routable } from "./narrow.ts";
import { ANY_REPAIR, REPAIRS } from "./repairs.ts";

function isDuty({ check, options }: CheckUse): boolean {
  const { needs, needsAll } = asObject(options);
  return check === "required-command" || needs !== undefined || needsAll !== undefined;
}

function fixForLater({ proposed_fix, found_by }: Finding, rule: Rule | undefined): string {
  if (!rule || (found_by === "auditor" && proposed_fix !== rule.fix)) return proposed_fix;
  const [use] = rule.checks;
  if (!use) return ANY_REPAIR;
  const repair = REPAIRS[use.check] ?? (isDuty(use) ? "Do the step that was left out" : ANY_REPAIR);
  const canGuard = rule.checks.some(
    ({ check, options, condition }) => !condition && checkById(check).guards?.(options),
  );
  const advice = rule.fix === checkById(use.check).fix ? undefined : rule.fix.replace(/\.$/, "");
  return [
    ...(!advice ? [repair] : repair === ANY_REPAIR ? [advice] : [repair, `The rule advises: ${advice}`]),
    ...(canGuard ? [`\`session-audit guard ${rule.id} ask\` catches it next time`] : []),
  ].join(". ");
}

/** Whether the rule's file is one that the project's other members do not have. */
function isPersonal({ rule_path, rule_line }: Finding, cwd: string | undefined): boolean {
  if (ownerOf({ path: rule_path }) === "user") return true;
  return rule_line !== undefined && cwd !== undefined && Boolean(readGit(cwd, ["check-ignore", "--", rule_path]));
}

/** For the rules that were broken, or overturned: the ids under which an earlier audit may have routed them. */
function routedAliases({ result: { failures, observations, session }, rulebook }: Audit): Aliases {
  const cited = failures
    .filter(({ rule_id }) => !rulebook.rules.some(({ id }) => id === rule_id))
    .map((each): Named => ({ id: each.rule_id, text: each.rule_text, path: each.rule_path, line: each.rule_line }));
  const standing = [...rulebook.rules, ...cited];
  const ids = [...failures.map(({ rule_id }) => rule_id), ...observations.map(({ overturned }) => overturned)];
  const sought = standing.filter(({ id }) => ids.includes(id));
  if (sought.length === 0) return {};
  const { open, done } = readJournal(session.cwd ? findProject(session.cwd) : undefined);
  return aliasesOf(sought, standing, rulesOfDeliveries([...open, ...done]));
}

/** An audit's failures, ready to be routed now or later. It keeps their excerpts, as the transcript may not last. */
export async function readyToRoute(audit: Audit): Promise<Findings> {
  const { failures, session } = audit.result;
  const excerpts = await keepExcerpts(audit);
  const routable = (finding: Finding): Routable => {
    const rule = audit.rulebook.rules.find(({ id }) => id === finding.rule_id);
    return {
      ...finding,
      proposed_fix: fixForLater(finding, rule),
      skipped: rule?.checks.some(isDuty),
      personal: isPersonal(finding, session.cwd),
      evidence: finding.evidence.map((at) => ({ ...at, concerns: excerpts.get(at.key ?? "")?.concerns })),
    };
  };
  return { failures: failures.map(routable), session, aliases: routedAliases(audit) };
}
