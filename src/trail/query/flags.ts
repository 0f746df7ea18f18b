import { spanOf } from "../../platform/dates.ts";
import { UserError } from "../../platform/errors.ts";
import { plainCritic, plainVerdict } from "../critics/verdicts.ts";
import type { Condition, Criterion } from "./criteria.ts";
import { parseQuery } from "./parse.ts";

export interface SearchFlags {
  critic?: string;
  verdict?: string;
  status?: string;
  file?: string[];
  since?: string;
  until?: string;
  iterations?: string;
}

function verdictFlag({ critic, verdict: word }: SearchFlags): Criterion {
  const verdict = word && plainVerdict(word);
  if (verdict && verdict !== "approve" && verdict !== "veto")
    throw new UserError(`"${word}" is no verdict`, "Give approve or veto");
  return { type: "verdict", critic: critic && plainCritic(critic), verdict };
}

function iterationsFlag(count: string, now: number): Criterion {
  const { conditions, text } = parseQuery(`${count} iterations`, now);
  const criterion = conditions[0]?.any[0];
  if (criterion?.type === "iterations" && text === "") return criterion;
  throw new UserError(`Cannot read "${count}" as a count of iterations`, "Write it like 3, '>4', '<=2' or 2-5");
}

function timeFlags({ since, until }: SearchFlags, now: number): Criterion {
  const [from, to] = [since ? spanOf(since, now).from : -Infinity, until ? spanOf(until, now).to : Infinity];
  if (from > to) throw new UserError(`${since} is after ${until}`, "Give --since the earlier date");
  return { type: "time", from, to };
}

export function conditionsOfFlags(flags: SearchFlags, now: number): Condition[] {
  const criteria: Criterion[] = (flags.file ?? []).map((pattern) => ({ type: "file", pattern }));
  if (flags.critic || flags.verdict) criteria.push(verdictFlag(flags));
  if (flags.status) criteria.push({ type: "status", status: flags.status.toLowerCase() });
  if (flags.since || flags.until) criteria.push(timeFlags(flags, now));
  if (flags.iterations) criteria.push(iterationsFlag(flags.iterations, now));
  return criteria.map((criterion) => ({ any: [criterion] }));
}
