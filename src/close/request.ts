// The host does not tell SubagentStart what the skill was asked, so an earlier hook leaves that behind.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { readUtf8, writeAtomic } from "../platform/files.ts";
import { privateTempFolder, sessionFileName } from "../platform/folders.ts";
import type { HookInput } from "../platform/hook.ts";
import { asString } from "../platform/json.ts";
import { isAuditSkill } from "../platform/own-names.ts";

const requestPath = (sessionId: string): string => join(privateTempFolder("requests"), sessionFileName(sessionId));

export function noteRequest({ sessionId, toolInput, fields }: HookInput): undefined {
  if (!isAuditSkill(fields.command_name ?? toolInput.skill)) return;
  writeAtomic(requestPath(sessionId), asString(fields.command_args ?? toolInput.args) ?? "");
}

/** The skill's arguments. */
export function takeRequest(sessionId: string): string {
  const path = requestPath(sessionId);
  const args = readUtf8(path) ?? "";
  rmSync(path, { force: true });
  return args.trim();
}
