import { appendFileSync, mkdirSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { broadName, keyOf } from "../findings/identity.ts";
import type { HookInput, HookOutput } from "../platform/hook.ts";
import { asString } from "../platform/json.ts";
import { askedPath, findProject } from "../platform/project.ts";
import { askChecks } from "./ask.ts";
import { decide } from "./decide.ts";
import type { GuardedRule } from "./modes.ts";

// The host writes its transcript about a tenth of a second late.
const WRITE_LAG_MS = 150;
const LIVE_WITHIN_MS = 1000;

function mayLag(transcript: string | undefined): boolean {
  const written = transcript ? statSync(transcript, { throwIfNoEntry: false })?.mtimeMs : 0;
  return written === undefined || Date.now() - written < LIVE_WITHIN_MS;
}

function noteAsked(folder: string, callId: string, objections: GuardedRule[]): void {
  const path = askedPath(findProject(folder));
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  appendFileSync(path, objections.map((rule) => `${keyOf(broadName(rule.id, { id: callId }))}\n`).join(""));
}

/** The PreToolUse and Stop guard. Where it cannot know enough, it lets the agent go on. */
export async function guard(input: HookInput, folder: string): Promise<HookOutput | undefined> {
  if (input.fields.stop_hook_active === true) return undefined;
  let answer = await askChecks(input, folder);
  if (!answer) {
    (await import("../platform/bundled.ts")).startDetached("worker-guard-catch-up", [
      input.transcriptPath ?? "",
      folder,
    ]);
    return undefined;
  }
  // The user's request for this very call may be among the lines that are not on disk yet.
  if (answer.objections.length > 0 && !answer.current && mayLag(input.transcriptPath)) {
    await new Promise((waited) => setTimeout(waited, WRITE_LAG_MS));
    answer = await askChecks(input, folder);
  }
  const objections = answer?.objections ?? [];
  const output = decide(input.event, objections);
  if (output?.hookSpecificOutput?.permissionDecision === "ask")
    noteAsked(folder, asString(input.fields.tool_use_id) ?? "", objections);
  return output;
}
