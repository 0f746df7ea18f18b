import { mkdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { errorCode, fileFault, UserError } from "../platform/errors.ts";
import { isFolder } from "../platform/files.ts";
import { keepOutOfGit } from "../platform/git-exclude.ts";
import { rememberProject } from "../platform/known-projects.ts";
import { logFault } from "../platform/log.ts";
import { findProject, type Project } from "../platform/project.ts";
import { redact } from "../platform/redact.ts";
import { clip } from "../platform/text.ts";
import { appendLine } from "./append-line.ts";
import { type EventFields, LEDGER_FILE, type LedgerEvent } from "./event.ts";
import { eventSchema } from "./event-schema.ts";
import { describeMisfit } from "./json-file.ts";
import { bareHostName, machineId } from "./machine.ts";

const MAX_NAME_LENGTH = 200;

/** For a step whose failure must not cost the event. */
function attempt<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch (error) {
    logFault("ledger", error);
    return undefined;
  }
}

/** A name as the ledger holds it. */
export function storedName(name: string): string {
  return clip(redact(name.trim()), MAX_NAME_LENGTH);
}

function completed(project: Project, fields: EventFields): LedgerEvent {
  const { event_type = "invocation", detail } = fields;
  const parsed = eventSchema.safeParse({
    v: 1,
    ts: fields.ts ?? new Date().toISOString(),
    project: fields.project ?? (basename(project.root) || project.root),
    machine: fields.machine ?? attempt(machineId) ?? bareHostName(),
    harness: fields.harness ?? "claude-code",
    event_type,
    item_type: fields.item_type,
    item_name: storedName(fields.item_name),
    session_id: fields.session_id ?? "",
    source: fields.source ?? (event_type === "invocation" ? "hook" : "observation"),
    ...(detail && { detail }),
  });
  if (!parsed.success) throw new UserError(`The event is invalid: ${describeMisfit(parsed.error)}`);
  return parsed.data;
}

/** The ledger's one writer. Commands call it directly, to tell the user why a write failed. */
export function appendOrThrow(root: string, fields: EventFields): LedgerEvent {
  if (!isFolder(root)) throw new UserError(`${root} is not a folder`);
  const project = findProject(root);
  const event = completed(project, fields);
  const line = JSON.stringify(event);
  const path = join(project.root, LEDGER_FILE);
  attempt(() => keepOutOfGit(project, LEDGER_FILE));
  try {
    mkdirSync(dirname(path), { recursive: true });
    appendLine(path, line);
  } catch (error) {
    throw new UserError(`Cannot write ${path}: ${errorCode(error) === "ELOOP" ? "it is a link" : fileFault(error)}`);
  }
  attempt(() => rememberProject(project));
  return event;
}

/** Adds an event to the ledger of the project that holds `root`. It never throws: null means nothing was written. */
export function append(root: string, fields: EventFields): LedgerEvent | null {
  return attempt(() => appendOrThrow(root, fields)) ?? null;
}
