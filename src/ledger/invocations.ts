// A query reads millions of lines, nearly all as our writer wrote them. One pattern reads those faster than JSON.parse.
import { ITEM_TYPES, type ItemType, type LedgerEvent, type LedgerSource, SOURCES, type TimeWindow } from "./event.ts";
import { parseEvent, type Scan, scanLines, UTC_TIME } from "./read.ts";

export type ItemInvocation = Pick<LedgerEvent, "ts" | "item_type" | "item_name" | "session_id" | "source">;

/** A character of a JSON string that stands for itself. */
const PLAIN = String.raw`[^"\\\x00-\x1f]`;
const PAIR = `"${PLAIN}*":"${PLAIN}*"`;
const OWN_INVOCATION = new RegExp(
  String.raw`^\{"v":1,"ts":"(${UTC_TIME})","project":"${PLAIN}*","machine":"${PLAIN}*","harness":"${PLAIN}*",` +
    `"event_type":"invocation","item_type":"(${ITEM_TYPES.join("|")})","item_name":"(${PLAIN}+)",` +
    `"session_id":"(${PLAIN}*)","source":"(${SOURCES.join("|")})"` +
    String.raw`(?:,"detail":\{${PAIR}(?:,${PAIR}){0,9}\})?\}\r?$`,
);

function parseQuickly(line: string): (ItemInvocation & Pick<LedgerEvent, "event_type">) | undefined {
  const match = OWN_INVOCATION.exec(line);
  if (!match) return parseEvent(line);
  return {
    ts: match[1] ?? "",
    event_type: "invocation",
    item_type: match[2] as ItemType,
    item_name: match[3] ?? "",
    session_id: match[4] ?? "",
    source: match[5] as LedgerSource,
  };
}

/** Streams the uses in a window. Observations of gaps are not uses. */
export function scanInvocations(root: string, window: TimeWindow, visit: (use: ItemInvocation) => void): Scan {
  return scanLines(root, window, parseQuickly, (event) => {
    if (event.event_type === "invocation") visit(event);
  });
}
