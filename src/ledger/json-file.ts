import type * as z from "zod/mini";
import { errorMessage, UserError } from "../platform/errors.ts";
import { readText } from "../platform/files.ts";
import { projectSettingsFiles, userSettingsFile } from "../platform/host-settings.ts";
import { asObject, type JsonObject, parseJson } from "../platform/json.ts";

function problemOf(issue: z.core.$ZodIssue): string {
  if (issue.code === "unrecognized_keys") return `has the unknown key ${issue.keys.join(", ")}`;
  if (issue.code === "invalid_value") return `must be ${issue.values.join(" or ")}`;
  if (issue.code === "invalid_type")
    return `must be of type ${issue.expected === "record" ? "object" : issue.expected}`;
  if (issue.code === "invalid_format") return `must be an ISO 8601 ${issue.format}`;
  return issue.code === "too_small" ? "must not be empty" : "has a wrong value";
}

/** The first reason why a value does not fit its format, such as "`source` must be hook or backfill". */
export function describeMisfit({ issues: [issue] }: z.core.$ZodError): string {
  if (!issue) return "it is invalid";
  return `${issue.path.length > 0 ? `\`${issue.path.join(".")}\`` : "it"} ${problemOf(issue)}`;
}

/** A JSON file in one of our formats, or undefined where there is none. A fault names the file and the field. */
export function readJsonFile<T>(path: string, schema: z.ZodMiniType<T>, nextStep: string): T | undefined {
  const text = readText(path);
  if (text === undefined) return undefined;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new UserError(`${path} is not JSON: ${errorMessage(error).replace(/\s+/g, " ")}`, nextStep);
  }
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new UserError(`${path}: ${describeMisfit(parsed.error)}`, nextStep);
  return parsed.data;
}

/** One of the host's JSON files. Like the host, we take one that is missing or broken as empty. */
export function readHostJson(path: string): JsonObject {
  return asObject(parseJson(readText(path) ?? ""));
}

/** A table in the host's settings for a session in `cwd`: the project's entries, and those laid over the user's. */
export function hostSetting(cwd: string, key: string): { ofProject: JsonObject; inForce: JsonObject } {
  const tableIn = (path: string): JsonObject => asObject(readHostJson(path)[key]);
  const ofProject: JsonObject = Object.assign({}, ...projectSettingsFiles(cwd).map(tableIn));
  return { ofProject, inForce: { ...tableIn(userSettingsFile()), ...ofProject } };
}
