import { counted } from "../../../platform/text.ts";
import type { SessionCitation } from "../../../trail/answers/cite.ts";
import { openTrail, type Trail } from "../../../trail/open.ts";
import { workingFolder } from "../../define.ts";
import { paint, respond, warn } from "../../output.ts";

export interface Options {
  cwd?: string;
  json?: boolean;
}

/** Asks the trail, and names whatever it could not read, even where the question fails. */
export async function answer<T extends object>(
  options: Options,
  ask: (trail: Trail) => Promise<T>,
  render: (answer: T, trail: Trail) => string,
): Promise<void> {
  const trail = await openTrail(workingFolder(options));
  try {
    respond(options, { ...(await ask(trail)), warnings: trail.warnings }, (value) => render(value, trail));
  } finally {
    for (const warning of trail.warnings) warn(warning);
  }
}

export function heading({ session_id, timestamp, source }: SessionCitation): string {
  return `${paint("bold", session_id)}  ${timestamp.slice(0, 16).replace("T", " ")} UTC  ${paint("dim", source)}`;
}

/** A session, with these lines under it. */
export function cited(citation: SessionCitation, ...lines: (string | undefined)[]): string {
  return [heading(citation), ...[citation.summary, ...lines].flatMap((line) => (line ? `  ${line}` : []))].join("\n");
}

export function noEvidence({ entries }: Trail, claim: string, closest: SessionCitation[] = []): string {
  if (entries.length === 0) {
    return "No evidence: this project's trail is empty. `session-audit trail backfill` fills it from past sessions.";
  }
  const near = closest.length > 0 ? ["\nClosest, and no evidence:", ...closest.map((one) => cited(one))] : [];
  return [`No evidence in ${counted(entries.length, "session")}: ${claim}.`, ...near].join("\n");
}
