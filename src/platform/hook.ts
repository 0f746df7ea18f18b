import { readSync, writeSync } from "node:fs";
import { errorCode } from "./errors.ts";
import { asObject, asString, isObject, type JsonObject, parseJson } from "./json.ts";
import { logFault } from "./log.ts";

/** What the host sends to every hook. `fields` holds the whole input, for what one event adds. */
export interface HookInput {
  event: string;
  sessionId: string;
  cwd: string;
  transcriptPath?: string;
  toolName?: string;
  toolInput: JsonObject;
  /** Set inside a sub-agent, and on SubagentStart and SubagentStop. */
  agentId?: string;
  agentType?: string;
  fields: JsonObject;
}

export interface HookOutput {
  systemMessage?: string;
  decision?: "block";
  reason?: string;
  hookSpecificOutput?: {
    hookEventName: string;
    additionalContext?: string;
    /** Never "allow": no hook of ours grants a permission. */
    permissionDecision?: "ask" | "deny";
    permissionDecisionReason?: string;
  };
}

export function parseHookInput(fields: JsonObject): HookInput {
  return {
    event: asString(fields.hook_event_name) ?? "",
    sessionId: asString(fields.session_id) ?? "",
    cwd: asString(fields.cwd) || process.cwd(),
    transcriptPath: asString(fields.transcript_path),
    toolName: asString(fields.tool_name),
    toolInput: asObject(fields.tool_input),
    agentId: asString(fields.agent_id),
    agentType: asString(fields.agent_type),
    fields,
  };
}

/** Repeats a blocking call while a non-blocking pipe is not ready. Node's streams would cost every hook milliseconds. */
function whenReady(call: () => number): number {
  for (;;) {
    try {
      return call();
    } catch (error) {
      if (errorCode(error) === "EOF") return 0;
      if (errorCode(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

function readStandardInput(): string {
  const chunks: Buffer[] = [];
  for (;;) {
    const chunk = Buffer.allocUnsafe(65_536);
    const count = whenReady(() => readSync(0, chunk));
    if (count === 0) return Buffer.concat(chunks).toString("utf8");
    chunks.push(chunk.subarray(0, count));
  }
}

function writeStandardOutput(text: string): void {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length; ) done += whenReady(() => writeSync(1, bytes, done));
}

type HookHandler = (input: HookInput) => HookOutput | undefined | Promise<HookOutput | undefined>;

/** Runs a hook that fails open: any fault exits 0 in silence and leaves a line in the log. */
export async function runHook(name: string, handle: HookHandler): Promise<void> {
  process.on("uncaughtException", (error) => {
    logFault(name, error);
    process.exit(0);
  });
  try {
    const fields = parseJson(readStandardInput());
    if (!isObject(fields)) throw new Error("the hook's input is not a JSON object");
    const output = await handle(parseHookInput(fields));
    if (output) writeStandardOutput(JSON.stringify(output));
  } catch (error) {
    logFault(name, error);
  }
}

/** Has a forked skill's sub-agent hand back our text as its own result. */
export function replyExactly(text: string): string {
  return `Your work is over. Use no tool. Reply with exactly this closing text and nothing else:\n\n${text}`;
}
