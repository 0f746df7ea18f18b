// A check whose findings keep being dismissed or overturned was compiled wrongly.
import { keysOf } from "../../findings/identity.ts";
import { counted } from "../../platform/text.ts";
import { heldRule } from "../../report/held-rules.ts";
import type { Rule } from "../../rulebook/rule.ts";
import type { Opinion, Proposal } from "../advice.ts";
import type { Grounds } from "../grounds.ts";
import { quoted, shellWord } from "../wording.ts";

const MIN_REJECTED = 3;
const SHOWN_REASONS = 2;

/** The keys of each finding of the check as it is today. Those of a check since mended say nothing of it. */
function findingsOf(rule: Rule, { sessions }: Grounds): string[][] {
  const { id, checks } = heldRule(rule);
  const keys = sessions
    .filter(({ digest }) => digest.rules.some((held) => held.id === id && held.checks === checks))
    .flatMap(({ digest }) =>
      digest.stretches
        .flatMap(({ breaches }) => breaches.filter((breach) => breach.rule === id))
        .map((breach) => keysOf(id, breach, digest)),
    );
  return [...new Map(keys.map((each) => [each[0], each])).values()];
}

function remedyFor({ id, text, line, reason }: Rule, { checks }: Grounds): Pick<Proposal, "text" | "command"> {
  const entry = checks.flatMap(({ entries }) => entries).find((each) => each.id === id && each.source);
  if (entry && entry.kind !== "builtin")
    return { text: `Compile ${quoted(text)} again.`, command: `session-audit compile --again ${shellWord(entry.id)}` };
  if (!entry && line !== undefined && reason.startsWith("written in"))
    return { text: `Have a model compile ${quoted(text)}`, command: "session-audit compile" };
  return {
    text: `Mend or mute the check for ${quoted(text)}`,
    command: `session-audit dismiss ${shellWord(id)} --reason "too often wrong"`,
  };
}

export function rejectedChecks(grounds: Grounds): Opinion {
  const dismissed = new Map(grounds.choices.dismissals.map(({ finding, reason }) => [finding, reason]));
  const overturned = new Map(
    grounds.judgments
      .flatMap(({ verdicts }) => Object.entries(verdicts))
      .flatMap(([key, { verdict, why }]) => (verdict === "kept" ? [[key, why] as const] : [])),
  );
  const proposals = grounds.rulebook.rules.flatMap((rule): Proposal | [] => {
    const findings = rule.checks.length > 0 ? findingsOf(rule, grounds) : [];
    const reasons = findings.flatMap((keys) =>
      keys.flatMap((key) => dismissed.get(key) ?? overturned.get(key) ?? []).slice(0, 1),
    );
    if (reasons.length < MIN_REJECTED || 3 * reasons.length < findings.length) return [];
    const byUser = findings.filter((keys) => keys.some((key) => dismissed.has(key))).length;
    return {
      kind: "recompile",
      path: rule.path,
      line: rule.line,
      rule_id: rule.id,
      ...remedyFor(rule, grounds),
      evidence: [
        `Of its ${counted(findings.length, "finding")}, you dismissed ${byUser} and the auditor overturned ${reasons.length - byUser}.`,
        ...[...new Set(reasons)].slice(-SHOWN_REASONS).map(quoted),
      ],
      weight: reasons.length,
    };
  });
  return { proposals };
}
