// A line that arrives while the agent waits for an answer buries the question, and can be taken for the answer.
import { statSync } from "node:fs";
import type { SessionEvent } from "../session/events.ts";
import { SessionStream } from "../session/read.ts";

const TAIL_BYTES = 2 * 1024 * 1024;
const LIST_ITEM = /^\s*(?:[-*•]|\**\(?(?:\d+|[a-z])[.)])/i;
const QUESTION = /[?？][*_"')”]*(?:\s|$)|\b(?:please (?:confirm|choose)|let me know (?:which|whether|how|what))\b/i;

/** Whether the reply ends on a question, which a list of choices may follow. */
function endsOnQuestion(reply: string): boolean {
  const prose = reply.replace(/```[^`]*```|`[^`\n]*`/g, "code");
  const paragraphs = prose.trim().split(/\n[ \t\r]*\n/);
  const last = paragraphs.findLastIndex((paragraph) => !LIST_ITEM.test(paragraph));
  return QUESTION.test(paragraphs.slice(Math.max(last, 0)).join("\n"));
}

function isOpenAfter(open: boolean, event: SessionEvent): boolean {
  if (event.at.agent) return open;
  switch (event.type) {
    case "prose":
      return open || endsOnQuestion(event.text);
    case "call": {
      const { action } = event.call;
      if (action.type === "bookkeeping") return open;
      return action.type === "question" || (action.type === "plan" && action.stage === "propose");
    }
    case "result":
      return open && event.call.action.type !== "question" && event.call.action.type !== "plan";
    case "prompt":
      return false;
    default:
      return open;
  }
}

/** Reads only the end of the transcript, however long the session has been. */
export function questionIsOpen(transcript: string): boolean {
  let open = false;
  const emit = (event: SessionEvent): void => {
    open = isOpenAfter(open, event);
  };
  const start = new SessionStream(transcript, emit, { format: "claude-transcript" }).bookmark();
  const positions = { "": { offset: Math.max(0, statSync(transcript).size - TAIL_BYTES), line: 0 } };
  new SessionStream(transcript, emit, { includeFiles: false, from: { ...start, positions } }).advance();
  return open;
}
