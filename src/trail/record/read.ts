import { errorMessage, UserError } from "../../platform/errors.ts";
import { readText } from "../../platform/files.ts";
import { recordSchema, type TrailRecord } from "./schema.ts";

const MAX_RECORD_BYTES = 16 * 1024 * 1024;

export function parseRecordJson(text: string, source: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UserError(`${source} is not JSON: ${text.trim() ? errorMessage(error) : "it is empty"}`);
  }
}

const NUMBER_KEYS = new Set(["v", "iteration", "tokens", "overhead_pct"]);

/** Other tools write null for "none", and shell scripts quote their numbers. */
function lenient(key: string, value: unknown): unknown {
  const isQuotedNumber = NUMBER_KEYS.has(key) && typeof value === "string" && /^\d+(?:\.\d+)?$/.test(value);
  return isQuotedNumber ? Number(value) : key === "" ? value : (value ?? undefined);
}

export function checkRecord(value: unknown, source: string): TrailRecord {
  const strict = recordSchema.safeParse(value);
  const parsed = strict.success ? strict : recordSchema.safeParse(JSON.parse(JSON.stringify(value), lenient));
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const where = issue?.path.length ? `\`${issue.path.join(".")}\`` : "the top level";
  const expected = issue?.code === "invalid_type" ? `expected ${issue.expected}` : "this value is not allowed";
  throw new UserError(
    `${source} is not a trail record: at ${where}, ${issue?.code === "custom" ? issue.message : expected}`,
  );
}

/** Throws a UserError that names the file and its fault. */
export function readRecord(path: string): TrailRecord | undefined {
  const text = readText(path, MAX_RECORD_BYTES);
  return text === undefined ? undefined : checkRecord(parseRecordJson(text, path), path);
}
