import { isoTime } from "../../platform/time.ts";
import type { Entry } from "../index/format.ts";

/** How every answer names a session. */
export interface Citation {
  session_id: string;
  timestamp: string;
  summary: string;
  /** The record, commit or transcript that this comes from. */
  source: string;
}

export function cite({ id, end, title, source }: Entry): Citation {
  return { session_id: id, timestamp: isoTime(end), summary: title, source };
}
