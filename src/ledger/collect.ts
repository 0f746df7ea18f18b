import { statSync } from "node:fs";
import { configMentions } from "../config/files.ts";
import { logFault } from "../platform/log.ts";
import { append } from "./append.ts";
import type { EventFields } from "./event.ts";
import { canBeSame } from "./names.ts";
import { ledgerPath, scanLedger } from "./read.ts";

const TAIL_BYTES = 64 * 1024;

async function isRecording(folder: string): Promise<boolean> {
  try {
    if (!configMentions(folder, "record")) return true;
    const { loadConfig } = await import("../config/load.ts");
    return loadConfig(folder).config.ledger.record;
  } catch (error) {
    // The broken file may be the one that turns recording off. A backfill makes up for what is missed.
    logFault("ledger", error);
    return false;
  }
}

/** Whether a Skill call only passes on the command that the user typed in this same turn. */
function relaysCommand(folder: string, call: EventFields): boolean {
  const turn = call.detail?.prompt_id;
  if (call.item_type !== "skill" || turn === undefined) return false;
  const size = statSync(ledgerPath(folder), { throwIfNoEntry: false })?.size ?? 0;
  let relays = false;
  scanLedger(folder, { offset: Math.max(size - TAIL_BYTES, 0) }, ({ item_type, item_name, detail }) => {
    relays ||= item_type === "command" && detail?.prompt_id === turn && canBeSame(item_name, call.item_name);
  });
  return relays;
}

/** Records what a hook saw. The session's folder follows its `cd`, so the host's project folder comes first. */
export async function collect(fields: EventFields, cwd: string): Promise<void> {
  const folder = process.env.CLAUDE_PROJECT_DIR || cwd;
  if ((await isRecording(folder)) && !relaysCommand(folder, fields)) append(folder, fields);
}
