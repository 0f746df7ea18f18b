// What `show` prints of a breach. It is kept in the state folder, one file for a session, since hosts prune transcripts.
import { join } from "node:path";
import * as z from "zod/mini";
import type { Audit } from "../findings/audit.ts";
import { findingOf } from "../findings/evidence.ts";
import { keysOf } from "../findings/identity.ts";
import { FALSE_CLAIM } from "../findings/judged.ts";
import type { AuditResult, Finding } from "../findings/result.ts";
import { statePath } from "../platform/folders.ts";
import { shortHash } from "../platform/hash.ts";
import { logFault } from "../platform/log.ts";
import { type Format, readAllStored, readStored, updateStored } from "../platform/store.ts";
import { readSurroundings, surroundingsSchema } from "./surroundings.ts";

/** A rule's further breaches in one audit keep only their quotes. */
const MAX_WITH_STEPS = 10;

const excerptSchema = z.extend(surroundingsSchema, {
  /** Its own first. */
  keys: z.array(z.string()),
  kind: z.enum(["failure", "observation", "lead"]),
  rule_id: z.string(),
  rule_text: z.string(),
  rule_path: z.string(),
  rule_line: z.optional(z.number()),
  session_id: z.optional(z.string()),
  transcript: z.string(),
  cwd: z.optional(z.string()),
  time: z.optional(z.string()),
  moment: z.string(),
  description: z.string(),
  line: z.number(),
  file: z.optional(z.string()),
  quote: z.string(),
  context: z.array(z.object({ line: z.number(), description: z.string(), quote: z.string() })),
});

export type Excerpt = z.output<typeof excerptSchema>;

const EXCERPTS: Format<{ excerpts: Excerpt[] }> = {
  holds: "excerpts of findings",
  parser: z.object({ excerpts: z.array(excerptSchema) }),
};

type Sighted = Finding & Pick<Excerpt, "kind">;

/** Everything in an audit that has a key. */
function sightedIn({ result, rulebook }: Audit): Sighted[] {
  const rules = [...rulebook.rules, ...rulebook.observed];
  const lesser = (
    kind: Excerpt["kind"],
    { rule_id, overturned, evidence = [], context }: Partial<AuditResult["observations"][number]>,
  ): Sighted[] => {
    const rule = rules.find(({ id }) => id === (rule_id ?? overturned));
    return rule && evidence[0] ? [{ ...findingOf(rule, evidence[0], "check"), evidence, context, kind }] : [];
  };
  return [
    ...result.failures.map((finding): Sighted => ({ ...finding, kind: "failure" })),
    ...result.observations.flatMap((observation) => lesser("observation", observation)),
    ...result.leads.flatMap(({ rule_id, evidence }) => lesser("lead", { rule_id, evidence: [evidence] })),
  ];
}

/** Reads the transcript once more, for the breaches that are wanted. */
export function excerptsOf(audit: Audit, isWanted: (keys: string[], of: Sighted) => boolean): Excerpt[] {
  const { session } = audit.result;
  const wanted = sightedIn(audit).flatMap((of) =>
    of.evidence
      .map((at) => ({ of, at, keys: keysOf(of.rule_id, at, session) }))
      .filter(({ keys }) => isWanted(keys, of))
      .map((breach, index) => ({ ...breach, withSteps: index < MAX_WITH_STEPS })),
  );
  if (wanted.length === 0) return [];
  const around = readSurroundings(
    { transcript: session.transcript, root: audit.sessionRoot, prompt: audit.prompt },
    new Set(wanted.flatMap(({ at, withSteps }) => (withSteps ? at.id : []))),
  );
  return wanted.map(({ of: { kind, rule_id, rule_text, rule_path, rule_line, context = [] }, at, keys }) => ({
    ...{ keys, kind, rule_id, rule_text, rule_path, rule_line },
    ...{ session_id: session.id, transcript: session.transcript, cwd: session.cwd },
    ...{ time: at.time, moment: at.moment, description: at.description, line: at.line, file: at.file, quote: at.quote },
    context: context.map(({ line, description, quote }) => ({ line, description, quote })),
    ...(around.get(at.id) ?? { steps: [] }),
  }));
}

const byKey = (excerpts: Excerpt[]): Map<string, Excerpt> =>
  new Map(excerpts.map((excerpt) => [excerpt.keys[0] ?? "", excerpt]));

/** Keeps those of failures and false claims, and gives the session's by key. A fault here never holds up a finding. */
export async function keepExcerpts(audit: Audit): Promise<Map<string, Excerpt>> {
  const path = join(statePath("excerpts"), `${shortHash(audit.result.session.transcript)}.json`);
  try {
    const known = byKey(readStored(path, EXCERPTS)?.excerpts ?? []);
    const fresh = excerptsOf(
      audit,
      ([key = ""], { kind, rule_id }) =>
        known.get(key)?.kind !== kind && (kind === "failure" || (kind === "observation" && rule_id === FALSE_CLAIM)),
    );
    if (fresh.length > 0)
      await updateStored(path, EXCERPTS, (stored) => ({
        excerpts: [...byKey([...(stored?.excerpts ?? []), ...fresh]).values()],
      }));
    return byKey([...known.values(), ...fresh]);
  } catch (error) {
    logFault("keep-excerpts", error);
    return new Map();
  }
}

export function keptExcerpts(keys: string[]): Excerpt[] {
  const all = readAllStored(statePath("excerpts"), EXCERPTS).flatMap(({ excerpts }) => excerpts);
  return [...byKey(all.filter((excerpt) => excerpt.keys.some((key) => keys.includes(key)))).values()];
}
