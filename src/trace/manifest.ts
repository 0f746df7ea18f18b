import { join } from "node:path";
import type * as z from "zod/mini";
import { errorMessage, UserError } from "../platform/errors.ts";
import { readText } from "../platform/files.ts";
import { asObject, isObject, type JsonObject, parseJson } from "../platform/json.ts";
import { withLock } from "../platform/lock.ts";
import { type Format, writeStored } from "../platform/store.ts";
import { type OwnedFile, ownedFile } from "./boundary.ts";
import { MANIFEST, manifestOutline, workerAttemptSchema } from "./manifest-format.ts";

export interface WorkerAttempt {
  id: string;
  status?: string;
  protocol?: string;
  exitCode?: number;
  /** As the manifest or the user gave it. */
  trace?: string;
  file: OwnedFile;
  /** Real paths of its other files. */
  companions: string[];
}

type Outline = z.output<typeof manifestOutline>;

const OUTLINE: Format<Outline> = {
  holds: "a run's attempts",
  forPeople: true,
  unversioned: true,
  parser: manifestOutline,
};

/** The parser's reason, less its quote of the file, which can hold a worker's environment. */
function syntaxFault(text: string): string {
  try {
    JSON.parse(text);
    return "";
  } catch (error) {
    return ` (${errorMessage(error).replace(/(?:, (?:\.{3})?)?".*/s, "") || "it is not JSON"})`;
  }
}

export function readJsonObject(path: string): JsonObject | undefined {
  const text = readText(path);
  if (text === undefined) return undefined;
  const value = parseJson(text);
  if (isObject(value)) return value;
  throw new UserError(
    `${path} is ${text.trim() ? `not one valid JSON object${syntaxFault(text)}` : "empty"}`,
    "Mend it, or name the trace files instead",
  );
}

function readOutline(folder: string): Outline | undefined {
  const path = join(folder, MANIFEST);
  const value = readJsonObject(path);
  if (!value) return undefined;
  const { data, error } = manifestOutline.safeParse(value);
  if (data) return data;
  if (error.issues[0]?.path[0] === "v")
    throw new UserError(`${path} is not of version 1`, "Update session-audit, or set `v` to the number 1");
  throw new UserError(`${path} has no list of \`attempts\``, "Add one, or name the trace files instead");
}

export function ownedFiles(located: OwnedFile[]): string[] {
  return located.flatMap((file) => ("path" in file ? file.path : []));
}

function attemptOf(entry: unknown, index: number, folder: string): WorkerAttempt {
  const fields = { id: `attempt-${index + 1}`, ...asObject(entry) };
  const { data, error } = workerAttemptSchema.safeParse(fields);
  if (!data) {
    const reason = `its entry in ${MANIFEST} has no valid \`${String(error.issues[0]?.path[0])}\``;
    return { id: String(fields.id), file: { reason }, companions: [] };
  }
  return {
    id: String(data.id),
    status: data.status ?? undefined,
    protocol: data.protocol ?? undefined,
    exitCode: data.exit_code ?? undefined,
    trace: data.trace,
    file: ownedFile(folder, data.trace),
    companions: ownedFiles(data.stderr ? [ownedFile(folder, data.stderr)] : []),
  };
}

/** Undefined where the folder has no manifest. */
export function manifestAttempts(folder: string): WorkerAttempt[] | undefined {
  return readOutline(folder)?.attempts.map((entry, index) => attemptOf(entry, index, folder));
}

/** Changes the list of attempts in place. Workers may share a folder, and fields that others wrote stay. */
export function changeAttempts<T>(folder: string, change: (attempts: unknown[]) => T): Promise<T> {
  return withLock(join(folder, `${MANIFEST}.lock`), () => {
    const manifest = readOutline(folder) ?? { v: 1, attempts: [] };
    const result = change(manifest.attempts);
    writeStored(join(folder, MANIFEST), OUTLINE, manifest);
    return result;
  });
}
