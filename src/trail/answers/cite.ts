import { isoTime } from "../../platform/time.ts";
import type { IndexEntry } from "../index/format.ts";

/** How every answer names a session. */
export interface SessionCitation {
  session_id: string;
  timestamp: string;
  summary: string;
  /** The record, commit or transcript that this comes from. */
  source: string;
}

export function cite({ id, end, title, source }: IndexEntry): SessionCitation {
  return { session_id: id, timestamp: isoTime(end), summary: title, source };
}
