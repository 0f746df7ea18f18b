// The auditor has the last word in a report too: its kept verdicts amend the digests as they are read.
import { variantOf } from "../findings/audit.ts";
import { breachKey } from "../findings/identity.ts";
import { FALSE_CLAIM, UNCLASSIFIED } from "../findings/judged.ts";
import { type Accusation, type KeptJudgment, readAllJudgments } from "../findings/judgment.ts";
import { readSpots, type Spot } from "../findings/spots.ts";
import { ownerOf } from "../rulebook/checks-file.ts";
import type { RuleFlags } from "../rulebook/load.ts";
import { hasSentence } from "./audited.ts";
import type { HeldRule } from "./counted.ts";
import type { Breach, Digest, Stretch } from "./digest.ts";
import type { Session } from "./gather.ts";

/** A session and its forks share a judgment, and each has only some of its spots. */
function spotsIn({ digest, pruned }: Session, { accusations, sessions }: KeptJudgment): Spot[] {
  const spots = accusations.flatMap(({ evidence }) => evidence);
  if (sessions.length === 1 || pruned) return spots;
  try {
    return [...readSpots(digest.transcript, undefined, spots).keys()];
  } catch {
    // The host prunes transcripts at any time.
    return spots;
  }
}

function accusedRule({ rule: { id, text, path, line } }: Accusation, digest: Digest): HeldRule {
  const known = digest.rules.find((rule) => rule.id === id);
  if (known) return known.coded ? known : { ...known, judged: "where-held" };
  const rule = { id, text, path, line, coded: false, guardable: false };
  const personal = id === UNCLASSIFIED || ownerOf(rule) === "user";
  return { ...rule, personal, judged: hasSentence(digest.sentences ?? [], rule) ? "where-held" : "everywhere" };
}

function stretchOf(spot: Spot, stretches: Stretch[]): Stretch | undefined {
  const day = spot.time?.slice(0, 10);
  return (
    stretches.find(({ leads, breaches }) => [...leads, ...breaches].some(({ id }) => id === spot.id)) ??
    stretches.findLast((stretch) => stretch.line !== undefined && !spot.file && stretch.line <= spot.line) ??
    stretches.find((stretch) => stretch.day === day) ??
    stretches.at(-1)
  );
}

function accuse(digest: Digest, accusation: Accusation, spots: Spot[]): void {
  const { description, evidence } = accusation;
  const isObserved = accusation.rule.id === FALSE_CLAIM && !digest.rules.some(({ id }) => id === FALSE_CLAIM);
  if (isObserved) return;
  const rule = accusedRule(accusation, digest);
  const isSameLine = (other: HeldRule): boolean =>
    other.line !== undefined && other.line === rule.line && other.path === rule.path;
  const alike = new Set([rule.id, ...digest.rules.filter(isSameLine).map(({ id }) => id)]);
  for (const spot of evidence.filter((each) => spots.includes(each))) {
    const { id, line, file, time, turn } = spot;
    const stretch = stretchOf(spot, digest.stretches);
    if (!stretch || stretch.breaches.some((breach) => breach.id === id && alike.has(breach.rule))) continue;
    const moment = `turn ${Math.max(turn, 1)}`;
    stretch.breaches.push({ rule: rule.id, id, line, file, time, moment, description, found_by: "auditor" });
    stretch.leads = stretch.leads.filter((lead) => lead.id !== id || lead.rule !== rule.id);
    stretch.applied[rule.id] ??= 0;
    digest.rules = [...digest.rules.filter((other) => other.id !== rule.id), rule];
  }
}

export function withVerdicts(sessions: Session[], flags: RuleFlags): Session[] {
  const variant = variantOf(flags);
  const judgments = readAllJudgments().filter((judgment) => judgment.variant === variant);
  if (judgments.length === 0) return sessions;
  const verdicts = new Map(judgments.flatMap((judgment) => Object.entries(judgment.verdicts)));
  const bySession = new Map(
    judgments.flatMap((judgment) => judgment.sessions.map(({ id, transcript }) => [id ?? transcript, judgment])),
  );
  return sessions.map((session) => {
    const verdictOf = (seen: Pick<Breach, "rule" | "id" | "time">): string | undefined =>
      verdicts.get(breachKey(seen.rule, seen, session.digest))?.verdict;
    const stretches = session.digest.stretches.map((stretch) => {
      const overturned = stretch.breaches.filter((breach) => (verdictOf(breach) ?? "broken") !== "broken");
      // A verdict on one wording of a rule holds for all.
      const stands = ({ id, description }: Breach): boolean =>
        !overturned.some((other) => other.id === id && other.description === description);
      const leads = stretch.leads.filter((lead) => (verdictOf(lead) ?? "unsure") === "unsure");
      return { ...stretch, applied: { ...stretch.applied }, breaches: stretch.breaches.filter(stands), leads };
    });
    const digest = { ...session.digest, stretches };
    const judgment = bySession.get(digest.id ?? digest.transcript);
    if (!judgment) return { ...session, digest };
    const spots = spotsIn(session, judgment);
    for (const accusation of judgment.accusations) accuse(digest, accusation, spots);
    return { ...session, digest, audited: true };
  });
}
