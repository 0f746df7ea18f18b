import { readChoices } from "../config/choices.ts";
import { dismissedKeys, dismissedRules } from "../findings/audit.ts";
import { unmuted } from "../findings/dismiss.ts";
import { keysOfDeed } from "../findings/distinct.ts";
import type { SessionName } from "../findings/identity.ts";
import { UserError } from "../platform/errors.ts";
import { memoized } from "../platform/memoized.ts";
import { aliasesOf } from "../rulebook/aliases.ts";
import { mutedParts } from "../rulebook/parts.ts";
import type { Rule } from "../rulebook/rule.ts";
import type { Breach } from "./digest.ts";
import type { Dismissal } from "./report.ts";

function rulesIn(project: string): Rule[] {
  try {
    return unmuted(project).rules;
  } catch (error) {
    // Reading the project's sessions has named that fault.
    if (error instanceof UserError) return [];
    throw error;
  }
}

/** What the user has dismissed in each project, and what that takes out of a report. */
export class Dismissed {
  readonly list: Dismissal[] = [];

  /** Muting a rule as it stands today mutes its earlier wordings too. */
  constructor(private readonly latestIdOf: (id: string) => string) {}

  readonly in = memoized((project: string | undefined) => {
    const choices = readChoices(project);
    const dismissals = choices.dismissals.map((each): Dismissal => ({ project: project ?? "", ...each, left_out: 0 }));
    this.list.push(...dismissals);
    const muted = new Map(dismissals.filter(({ finding }) => !finding).map((each) => [each.rule_id, each]));
    const findings = new Map(dismissals.map((each) => [each.finding, each]));
    const keys = dismissedKeys(choices, project);
    const rules = project && dismissals.length > 0 ? rulesIn(project) : [];
    const aliases = aliasesOf(rules, rules, dismissedRules(choices));
    const ruleWith = memoized((id: string) => rules.find((rule) => rule.id === id));
    const muteOf = (rule: string): Dismissal | undefined =>
      [rule, this.latestIdOf(rule), ...(ruleWith(rule)?.aliases ?? [])].map((id) => muted.get(id)).find(Boolean);
    const muteOfPart = ({ rule, quote = "" }: Breach): Dismissal | undefined => {
      const parts = ruleWith(rule)?.parts?.map((part) => ({ ...part, muted: muted.has(part.id) }));
      const [part] = mutedParts({ parts }, quote);
      return part && muted.get(part.id);
    };
    return {
      mutes: (rule: string): boolean => muteOf(rule) !== undefined,
      /** Counts the breach against the dismissal that covers it. */
      takes(cited: Breach, wordings: Breach[], session: SessionName): boolean {
        const breachKeys = keysOfDeed(wordings, session, aliases);
        const dismissal =
          muteOf(cited.rule) ?? muteOfPart(cited) ?? breachKeys.map((key) => findings.get(key)).find(Boolean);
        if (dismissal) dismissal.left_out += 1;
        return dismissal !== undefined || breachKeys.some((key) => keys.has(key));
      },
    };
  });
}
