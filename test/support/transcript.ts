// Builds Claude Code transcripts in a few lines: transcript([user("fix it"), edit("a.ts", "x", "y"), bash("npm test")]).
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { scratchFolder } from "./scratch.ts";

const HUMAN = { origin: { kind: "human" }, promptSource: "typed" };
const REFUSAL = "The user doesn't want to proceed with this tool use.";

// A step takes the session so far and returns its records.
const userRecord = (content, more) => ({ type: "user", message: { role: "user", content }, ...more });

function reply(block, { id, model, contextTokens }) {
  const usage = { input_tokens: contextTokens, output_tokens: 10 };
  return { type: "assistant", message: { id: `msg_${id}`, role: "assistant", model, content: [block], usage } };
}

export const record = (fields) => () => [fields];
export const user = (text) => record(userRecord(text, HUMAN));
export const say = (text) => (session) => [reply({ type: "text", text }, session)];
export const attachment = (fields) => record({ type: "attachment", attachment: fields });
export const queued = (prompt) => attachment({ type: "queued_command", commandMode: "prompt", prompt });
export const instructions = (files) => attachment({ type: "instructions", files });
export const notification = (text) =>
  record(userRecord(`<task-notification>${text}</task-notification>`, { origin: { kind: "task-notification" } }));

export const command =
  (name, args = "", body = "") =>
  () => [
    userRecord(`<command-name>/${name}</command-name>\n<command-args>${args}</command-args>`, { origin: HUMAN.origin }),
    ...(body ? [userRecord([{ type: "text", text: body }], { isMeta: true })] : []),
  ];

export const compaction = (summary) => () => [
  { type: "system", subtype: "compact_boundary" },
  userRecord(summary, { isCompactSummary: true }),
];

/** `ending` may have `out`, `failed`, `denied`, `unfinished` and `details` (the host's toolUseResult). */
export const tool =
  (name, input = {}, ending = {}) =>
  (session) => {
    const id = `toolu_${session.id}`;
    const call = reply(
      { type: "tool_use", id, name, input: typeof input === "function" ? input(session) : input },
      session,
    );
    if (ending.unfinished) return [call];
    const content = ending.denied ? REFUSAL : `${ending.failed ? "Exit code 1\n" : ""}${ending.out ?? ""}`;
    const block = {
      type: "tool_result",
      tool_use_id: id,
      content,
      ...((ending.denied || ending.failed) && { is_error: true }),
    };
    return [call, userRecord([block], { toolUseResult: ending.details ?? {} })];
  };

const onFile = (path, more) => (session) => ({ file_path: isAbsolute(path) ? path : join(session.cwd, path), ...more });

export const bash = (line, ending) => tool("Bash", { command: line }, ending);
export const read = (path, out = "") => tool("Read", onFile(path), { out });
export const edit = (path, before = "a", after = "b", ending = {}) =>
  tool("Edit", onFile(path, { old_string: before, new_string: after }), ending);
export const write = (path, content = "", ending = { details: { type: "create" } }) =>
  tool("Write", onFile(path, { content }), ending);
export const ask = (question, answer) =>
  tool("AskUserQuestion", { questions: [{ question }] }, { details: { answers: { [question]: answer } } });

/** The text of a transcript. Options: cwd, sessionId, branch, model, contextTokens, start (a time), entrypoint. */
export function transcriptText(steps, options = {}) {
  const { cwd = "/home/dev/app", sessionId = "session-1", branch = "work", start = "2026-03-01T09:00:00Z" } = options;
  const { model = "claude-sonnet-4-5", contextTokens = 20_000, entrypoint = "cli" } = options;
  const lines = [];
  for (const step of steps.flat()) {
    for (const fields of step({ id: `${sessionId}_${lines.length + 1}`, cwd, model, contextTokens })) {
      const uuid = `${sessionId}-${lines.length + 1}`;
      const timestamp = new Date(Date.parse(start) + lines.length * 1000).toISOString();
      const envelope = { uuid, timestamp, cwd, sessionId, version: "2.1.358", gitBranch: branch, entrypoint };
      lines.push(`${JSON.stringify({ parentUuid: null, ...envelope, ...fields })}\n`);
    }
  }
  return lines.join("");
}

/** Writes a transcript, at `options.path` or in a new folder, and returns its path. */
export function transcript(steps, options = {}) {
  const path = options.path ?? join(scratchFolder(), `${options.sessionId ?? "session-1"}.jsonl`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, transcriptText(steps, options));
  return path;
}
