import { mergeRecords } from "./merge.ts";
import type { AuditNote, TrailRecord } from "./schema.ts";

interface Delivery {
  rule_id: string;
  destination: string;
  ref: string;
  location?: string;
}

/** What the trail takes from an audit's run record. */
export interface FinishedAudit {
  verdict: string;
  /** The id of each rule that was broken, routed or not. */
  broken: string[];
  routed: Delivery[];
  already_routed: Delivery[];
}

function noteOf({ verdict, broken, routed, already_routed }: FinishedAudit): AuditNote {
  const sent = [...already_routed, ...routed].map(({ rule_id, destination, ref, location }) => ({
    rule_id,
    destination,
    ref,
    location,
  }));
  const waiting = broken.filter((id) => !sent.some(({ rule_id }) => rule_id === id));
  return { verdict, findings: [...sent, ...waiting.map((rule_id) => ({ rule_id, destination: "not routed yet" }))] };
}

/** An audit that could not read the transcript has no verdict to add. */
export function withAudits(record: TrailRecord, audits: FinishedAudit[]): TrailRecord {
  const { session_id, timestamp } = record;
  return audits
    .filter(({ verdict }) => verdict !== "transcript-unavailable")
    .reduce((sofar, audit) => mergeRecords(sofar, { session_id, timestamp, audit: noteOf(audit) }), record);
}
