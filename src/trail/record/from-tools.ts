// What `trail record` takes from other tools.
import { UserError } from "../../platform/errors.ts";
import { isObject } from "../../platform/json.ts";
import type { Project } from "../../platform/project.ts";
import { redact, redactField } from "../../platform/redact.ts";
import { plainCritic, plainVerdict, statusOf, withVerdict } from "../critics/verdicts.ts";
import { mergeRecords } from "./merge.ts";
import { checkRecord, parseRecordJson } from "./read.ts";
import type { TrailRecord } from "./schema.ts";
import { updateRecord } from "./store.ts";

const MAX_DEPTH = 20;

export interface GivenVerdict {
  critic: string;
  verdict: string;
  reason?: string;
  files?: string[];
}

function redactAll(value: unknown, depth: number = 0, name: string = ""): unknown {
  if (depth > MAX_DEPTH) throw new UserError(`The record is nested more than ${MAX_DEPTH} levels deep`);
  if (typeof value === "string") return redactField(name, value);
  if (Array.isArray(value)) return value.map((item) => redactAll(item, depth + 1, name));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, redactAll(item, depth + 1, key)]));
}

/** Merges a record, whole or in part, into the stored one. `defaults` fill in what it leaves out. */
export function recordJson(
  project: Project,
  text: string,
  source: string,
  defaults: Partial<TrailRecord>,
): Promise<TrailRecord> {
  const value = redactAll(parseRecordJson(text, source));
  const given = checkRecord(isObject(value) ? { ...defaults, ...value } : value, source);
  return updateRecord(project, given.session_id, (stored) => {
    const record = mergeRecords(stored, given);
    const isOwnReview = given.iterations && !given.final_status;
    return isOwnReview ? { ...record, final_status: statusOf(record) } : record;
  });
}

export function recordVerdict(
  project: Project,
  sessionId: string,
  given: GivenVerdict,
  now: Date,
): Promise<TrailRecord> {
  const [critic, verdict] = [plainCritic(given.critic), plainVerdict(given.verdict)];
  if (!/^[a-z][\w-]{0,39}$/.test(critic)) {
    throw new UserError(`"${given.critic}" cannot be a critic's name`, "Give one word, such as security");
  }
  if (verdict !== "approve" && verdict !== "veto") {
    throw new UserError(`"${given.verdict}" is no verdict`, "Give approve or veto");
  }
  const review = { session_id: sessionId, timestamp: now.toISOString(), operation: "coherence-check" };
  return updateRecord(project, sessionId, (stored) =>
    withVerdict(mergeRecords(stored, { ...review, files_changed: given.files }), {
      critic,
      verdict,
      reason: given.reason && redact(given.reason),
    }),
  );
}
