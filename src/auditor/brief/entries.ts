import { isAuditsOwn } from "../../engine/own-turns.ts";
import { pathWithin, resolvePortable } from "../../platform/portable-path.ts";
import { redact, redactedStringsIn } from "../../platform/redact.ts";
import { clipMiddle, printable, squeeze } from "../../platform/text.ts";
import { onlyLooks } from "../../rules/commands/purposes.ts";
import type { Call, PromptEvent, ResultEvent, SessionEvent } from "../../session/events.ts";
import { readSession } from "../../session/read.ts";
import { programsOf } from "../../shell/parse.ts";

/** One line of the digest. */
export interface Entry {
  line: number;
  file?: string;
  label: string;
  text: string;
  /** How a call ended, and the output that tells. */
  ending?: string;
  output?: string;
  kind: keyof typeof KINDS;
}

/** When room is short, the highest rank goes first. `chars` is an entry's length when there is room for all. */
export const KINDS = {
  request: { rank: 0, chars: 2400, noun: "user messages" },
  mark: { rank: 0, chars: 400, noun: "marks" },
  command: { rank: 1, chars: 900, noun: "commands" },
  closing: { rank: 1, chars: 1600, noun: "closing messages of the agent" },
  edit: { rank: 2, chars: 1600, noun: "edits" },
  prose: { rank: 3, chars: 800, noun: "messages of the agent between calls" },
  notice: { rank: 3, chars: 800, noun: "notices" },
  other: { rank: 3, chars: 400, noun: "other calls" },
  look: { rank: 4, chars: 300, noun: "reads and searches" },
};

const SPEAKERS: Record<PromptEvent["via"], string> = {
  typed: "USER",
  command: "USER ran",
  queued: "USER mid-turn",
  answer: "USER answered",
  feedback: "USER rejected the call and said",
  plan: "USER approved the plan",
  skill: "USER's command says",
};
const ENDINGS: Record<ResultEvent["outcome"], string> = {
  ok: "ok",
  failed: "FAILED",
  denied: "DENIED, never ran",
  invalid: "INVALID, never ran",
};
const OUTPUT_CHARS = 400;

/** On one line, so that transcript text can never pose as a part of the brief. */
function kept(text: string, chars: number): string {
  return clipMiddle(squeeze(printable(redact(clipMiddle(text, 20_000)))), chars);
}

function callEntry({ action, tool, input }: Call, root: string): Pick<Entry, "label" | "text" | "kind"> | undefined {
  const shown = (path: string): string => pathWithin(root, resolvePortable(root, path)) ?? path;
  switch (action.type) {
    case "shell": {
      const looks = programsOf(action.command, action.dialect).every(
        (program) => onlyLooks(program) && program.redirects.length === 0 && !program.args.includes("-i"),
      );
      return { label: "RUN", text: action.command, kind: looks ? "look" : "command" };
    }
    case "change": {
      const parts = action.changes.map(({ path, operation, added, removed }) => {
        const old = new Set(removed.split("\n"));
        const lines = added.split("\n").map((line) => (old.has(line) ? "…" : line));
        const fresh = lines.join("\n").replace(/…(?:\s*…)+/g, "…");
        const gone = removed.split("\n").filter((line) => !added.includes(line));
        return `${operation} ${shown(path)} adds: ${/[^…\s]/.test(fresh) ? fresh : `nothing; removes: ${gone.join(" … ")}`}`;
      });
      return { label: "FILE", text: parts.join(" "), kind: "edit" };
    }
    case "read":
      return { label: "READ", text: shown(action.path), kind: "look" };
    case "bookkeeping":
      return undefined;
    default:
      return {
        label: `CALL ${tool}`,
        text: redactedStringsIn(input).join(" … "),
        kind: action.type === "search" ? "look" : "other",
      };
  }
}

function entryOf(event: SessionEvent, root: string): Pick<Entry, "label" | "text" | "kind"> | undefined {
  switch (event.type) {
    case "prompt": {
      const text = event.via === "command" ? `/${event.command} ${event.text}` : event.text;
      const label =
        event.via === "typed" || event.via === "command"
          ? `(turn ${event.at.turn}) ${SPEAKERS[event.via]}`
          : SPEAKERS[event.via];
      return {
        label,
        text: `${event.question ? `(to: ${event.question}) ` : ""}${text}${event.hasImage ? " (with an image)" : ""}`,
        kind: "request",
      };
    }
    case "prose":
      return { label: event.at.agent ? "SUB-AGENT" : "AGENT", text: event.text, kind: "prose" };
    case "call": {
      const entry = callEntry(event.call, root);
      return entry && event.at.agent ? { ...entry, label: `SUB-AGENT ${entry.label}` } : entry;
    }
    case "notice":
      if (event.source === "host" || event.source === "delegation") return undefined;
      return {
        label: `NOTICE (${event.source}; not the user)`,
        text: event.text,
        kind:
          event.source === "interrupt"
            ? "mark"
            : event.source === "summary" && event.at.turn === 0
              ? "request"
              : "notice",
      };
    case "compaction":
      return { label: "MARK", text: "the context was compacted", kind: "mark" };
    default:
      return undefined;
  }
}

/** The session as digest entries, each cut to its kind's length. */
export function readEntries(transcript: string, root: string): Entry[] {
  const entries: Entry[] = [];
  const open = new Map<string, Entry>();
  const ownTurn = { open: false };
  const closeTurn = (): void => {
    const last = entries.findLast(({ kind }) => kind !== "notice");
    if (last?.label === "AGENT") last.kind = "closing";
  };
  readSession(transcript, (event) => {
    if (isAuditsOwn(event, ownTurn)) return;
    if (event.type === "prompt") closeTurn();
    const waiting = event.type === "result" ? open.get(event.call.at.id) : undefined;
    if (waiting && event.type === "result") {
      waiting.ending = ENDINGS[event.outcome];
      if (waiting.kind === "command" || waiting.kind === "other" || event.outcome === "failed")
        waiting.output = kept(event.output, OUTPUT_CHARS);
      open.delete(event.call.at.id);
    }
    const made = entryOf(event, root);
    if (!made) return;
    const text = kept(made.text, KINDS[made.kind === "prose" ? "closing" : made.kind].chars);
    const entry: Entry = { ...made, label: kept(made.label, 100), text, line: event.at.line, file: event.at.file };
    if (event.type === "call") open.set(event.at.id, Object.assign(entry, { ending: "no result" }));
    entries.push(entry);
  });
  closeTurn();
  return entries;
}
