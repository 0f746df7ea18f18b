import { asObject, asString } from "../../platform/json.ts";
import type { Iteration, TrailRecord } from "../record/schema.ts";
import { APPROVALS, VETOES } from "../words.ts";

export const CRITICS = ["code", "security", "domain"];
/** Stands for `all_critics` in a record that names no critic. */
export const EVERY_CRITIC = "all";

export interface CriticVerdict {
  critic: string;
  /** `approve`, `veto`, or another tool's own word. */
  verdict: string;
  reason?: string;
  /** Unknown for a verdict read from a commit message. */
  iteration?: number;
  agentId?: string;
}

export function plainVerdict(word: string): string {
  const lower = word.normalize("NFKC").trim().toLowerCase().replace(/[.!]$/, "");
  return APPROVALS.has(lower) ? "approve" : VETOES.has(lower) ? "veto" : lower;
}

export function plainCritic(name: string): string {
  return name
    .trim()
    .toLowerCase()
    .replace(/[ _-]critic$/, "");
}

function judgement(critic: string, value: unknown): CriticVerdict[] {
  const fields = asObject(value);
  const word = asString(value) ?? asString(fields.verdict);
  if (word === undefined) return [];
  return [{ critic, verdict: plainVerdict(word), reason: asString(fields.reason), agentId: asString(fields.agent_id) }];
}

function ownVerdicts(round: Iteration): CriticVerdict[] {
  return Object.entries(round).flatMap(([key, value]) =>
    /_critic$/i.test(key) ? judgement(plainCritic(key), value) : [],
  );
}

/** Every verdict in order, with `all_critics` spelled out. */
export function verdictsOf({ plan, iterations = [] }: TrailRecord): CriticVerdict[] {
  const named = [
    ...(plan?.critics ?? []).map(plainCritic),
    ...iterations.flatMap(ownVerdicts).map((own) => own.critic),
  ];
  const panel = named.length > 0 ? [...new Set(named)] : [EVERY_CRITIC];
  return iterations.flatMap((round, index) => {
    const own = ownVerdicts(round);
    const silent = panel.filter((critic) => !own.some((verdict) => verdict.critic === critic));
    const all = [...own, ...silent.flatMap((critic) => judgement(critic, round.all_critics))];
    return all.map((verdict) => ({ ...verdict, iteration: round.iteration ?? index + 1 }));
  });
}

/** Each critic's last word. */
export function standingVerdicts(verdicts: CriticVerdict[]): CriticVerdict[] {
  return [...new Map(verdicts.map((verdict) => [verdict.critic, verdict])).values()];
}

/** The critics that a plan names must approve in one round: an earlier approval was of other code. */
export function statusOf(record: TrailRecord): string | undefined {
  const verdicts = verdictsOf(record);
  const standing = standingVerdicts(verdicts);
  if (standing.length === 0) return undefined;
  if (standing.some(({ verdict }) => verdict === "veto")) return "vetoed";
  const lastRound = verdicts.filter(({ iteration }) => iteration === verdicts.at(-1)?.iteration);
  const allSpoke = (record.plan?.critics ?? []).every((name) =>
    lastRound.some(({ critic }) => critic === plainCritic(name)),
  );
  return allSpoke && standing.every(({ verdict }) => verdict === "approve") ? "approved" : "incomplete";
}

/** A critic's second word opens the next round. The same answer delivered twice counts once. */
export function withVerdict(record: TrailRecord, given: CriticVerdict): TrailRecord {
  const { critic, verdict, reason, agentId } = given;
  const rounds = record.iterations ?? [];
  const lastNumber = rounds.at(-1)?.iteration ?? rounds.length;
  const previous = verdictsOf(record).findLast((earlier) => [critic, EVERY_CRITIC].includes(earlier.critic));
  if (agentId && previous?.agentId === agentId && previous.verdict === verdict && previous.reason === reason)
    return record;
  const opensRound = rounds.length === 0 || previous?.iteration === lastNumber;
  const round: Iteration = {
    ...(opensRound ? { iteration: lastNumber + 1 } : rounds.at(-1)),
    [`${critic}_critic`]: { verdict, reason, agent_id: agentId },
  };
  const next = { ...record, iterations: [...(opensRound ? rounds : rounds.slice(0, -1)), round] };
  return { ...next, final_status: statusOf(next) };
}
