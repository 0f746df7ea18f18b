import { readChoices } from "../config/choices.ts";
import { dismissedKeys } from "../findings/audit.ts";
import { memoized } from "../platform/memoized.ts";
import type { Dismissal } from "./report.ts";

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
    const muteOf = (rule: string): Dismissal | undefined => muted.get(rule) ?? muted.get(this.latestIdOf(rule));
    return {
      mutes: (rule: string): boolean => muteOf(rule) !== undefined,
      /** Counts the breach against the dismissal that covers it. */
      takes(rule: string, breachKeys: string[]): boolean {
        const dismissal = muteOf(rule) ?? breachKeys.map((key) => findings.get(key)).find(Boolean);
        if (dismissal) dismissal.left_out += 1;
        return dismissal !== undefined || breachKeys.some((key) => keys.has(key));
      },
    };
  });
}
