import { clip, counted, squeeze } from "../../platform/text.ts";
import { standingVerdicts } from "../critics/verdicts.ts";
import type { SessionHistory } from "../history.ts";

const MARKS: Record<string, string> = { approve: "✓", veto: "✗" };
const NOTE_LENGTH = 200;
const MAX_REQUESTS = 3;

function notesOf({ record, rounds, verdicts, status }: SessionHistory): string[] {
  if (rounds === 0) {
    const turns = new Set(record.changes?.map(({ turn }) => turn));
    const asked = record.requests?.filter(({ turn }) => turns.has(turn)) ?? [];
    return asked.slice(-MAX_REQUESTS).map(({ text }) => `Asked: ${text}`);
  }
  const vetoes = verdicts
    .filter(({ verdict }) => verdict === "veto")
    .map(
      ({ critic, reason }) =>
        `${critic.charAt(0).toUpperCase()}${critic.slice(1)} critic caught ${reason ?? "a fault"}`,
    );
  return [
    `${counted(rounds, "iteration")} ${status === "approved" ? "required" : "run, not approved"}`,
    ...new Set(vetoes),
  ];
}

/** Only a change that every critic approved is called verified. */
export function writeBlock(history: SessionHistory, subject: string | undefined): string {
  const { record, rounds, status, files, verdicts } = history;
  const word = status === "approved" && rounds > 0 ? "Verified" : rounds > 0 ? "Reviewed" : "Recorded";
  const notes = notesOf(history).map((note) => `- ${clip(squeeze(note), NOTE_LENGTH)}`);
  const critics = standingVerdicts(verdicts).map(({ critic, verdict }) => `${critic}${MARKS[verdict] ?? "?"}`);
  const names = files.map((file) => (/[\s"]/.test(file) ? `"${squeeze(file).replaceAll('"', "'")}"` : file));
  const paragraphs = [
    [squeeze(subject ?? "")],
    [`${word} by Code Coherence (${squeeze(record.session_id)})`, ...notes],
    [critics.length > 0 && `Critics: ${critics.join(" ")}`, names.length > 0 && `Files: ${names.join(" ")}`],
  ];
  return paragraphs.flatMap((lines) => lines.filter(Boolean).join("\n") || []).join("\n\n");
}
