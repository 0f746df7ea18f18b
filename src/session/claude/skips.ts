const HEAD_BYTES = 480;
const CLOSING_BRACE = 0x7d;
const NEXT_RECORD = Buffer.from('{"parentUuid"');

// Records that repeat content found elsewhere, or that no event is made from.
const UNUSED =
  /^\{"type":"(?:file-history-snapshot|api-request-blob|api-request-shape|call-started|prompt_snapshot|last-prompt|custom-title|ai-title)"|^[^{]*\{[^{]*(?:"type":"progress","data":\{"type":"(?:bash|hook|mcp)_progress"|"attachment":\{"type":"(?:hook_success|async_hook_response|prompt_snapshot|task_reminder|todo_reminder)")/;

/** Tells from a line's first bytes that it need not be parsed. A line that looks torn is parsed, and so is named. */
export function isUnusedRecord(bytes: Buffer, start: number, end: number): boolean {
  if (bytes[end - 1] !== CLOSING_BRACE) return false;
  if (!UNUSED.test(bytes.toString("latin1", start, Math.min(end, start + HEAD_BYTES)))) return false;
  return !bytes.subarray(start + 1, end).includes(NEXT_RECORD);
}
