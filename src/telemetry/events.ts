// All that leaves the machine is listed here, field by field: names and counts, never a quote or a path.
import { createHash } from "node:crypto";
import { basename } from "node:path";
import type { RunRecord } from "../close/run-record.ts";
import type { LedgerEvent } from "../ledger/event.ts";
import { findProject } from "../platform/project.ts";

type Attributes = Record<string, string | number | undefined>;

export interface TelemetryEvent {
  name: string;
  /** ISO 8601. */
  time: string;
  /** The line that a log viewer shows. */
  body: string;
  attributes: Attributes;
}

interface Evaluation {
  /** What tells it from every other. Its id is made of this, and so is the same each time that it is sent. */
  identity: unknown;
  time: string;
  sessionId: string;
  name: string;
  label: string;
}

const EVENT_NAME = "gen_ai.evaluation.result";
const LABELS = { none: "pass", deviations: "fail", "transcript-unavailable": "unavailable" };

function evaluation({ identity, time, sessionId, name, label }: Evaluation, more: Attributes): TelemetryEvent {
  const attributes = {
    "event.name": EVENT_NAME,
    "log.record.uid": createHash("sha256").update(JSON.stringify(identity)).digest("hex").slice(0, 32),
    "session.id": sessionId || undefined,
    "gen_ai.conversation.id": sessionId || undefined,
    "gen_ai.evaluation.name": name,
    "gen_ai.evaluation.score.label": label,
    ...more,
  };
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  return { name: EVENT_NAME, time, body: `${name}: ${label}`, attributes: Object.fromEntries(given) };
}

/** One event for the audit, and one for each rule that it found broken. */
export function auditEvents(record: RunRecord): TelemetryEvent[] {
  const { id, time, session_id: sessionId, cwd } = record;
  const broken = [...new Set(record.broken)];
  const shared = {
    "session_audit.project": cwd && basename(findProject(cwd).root),
    "session_audit.run.id": id,
    "session_audit.trigger": record.trigger,
    "session_audit.auditor": record.auditor,
  };
  return [
    evaluation(
      { identity: [sessionId, id], time, sessionId, name: "session-audit", label: LABELS[record.verdict] },
      { "session_audit.kind": "audit", ...shared, "session_audit.broken_rules": broken.length },
    ),
    ...broken.map((name) =>
      evaluation(
        { identity: [sessionId, id, name], time, sessionId, name, label: "fail" },
        { "session_audit.kind": "rule", ...shared },
      ),
    ),
  ];
}

export function ledgerEvent(event: LedgerEvent): TelemetryEvent {
  const { ts: time, session_id: sessionId, item_type, item_name, event_type, project } = event;
  // Only what was invoked has a name. The rest have a label in the session's words.
  const name = event_type === "invocation" && item_type !== "task" ? item_name : "task";
  return evaluation(
    { identity: event, time, sessionId, name, label: event_type },
    { "session_audit.kind": item_type, "session_audit.project": project },
  );
}
