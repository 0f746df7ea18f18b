import { asArray, asObject, asString, type JsonObject, stringsIn } from "../../platform/json.ts";
import type { LoadedInstructions, Place } from "../events.ts";
import { noteFacts, type Reading } from "../reader.ts";
import { emitSpeech, type MessageMemory } from "./messages.ts";
import { speechOf } from "./speaker.ts";

interface AttachmentMemory extends MessageMemory {
  /** The main agent's instruction files, which a resume changes by path. */
  instructions?: LoadedInstructions[];
}

function loadedFile(value: unknown): LoadedInstructions[] {
  const fields = asObject(value);
  const [path, content] = [asString(fields.path), asString(fields.rawContent ?? fields.content)];
  if (!path || content === undefined) return [];
  const globs = stringsIn(fields.globs);
  return [{ path, content, origin: asString(fields.type) ?? "Project", ...(globs.length > 0 && { globs }) }];
}

/** The host hands over a nested AGENTS.md as the context of a hook of its own. */
function filesInHookContext({ hookName, content }: JsonObject): LoadedInstructions[] {
  return (hookName === "tool.call" ? stringsIn(content) : []).flatMap((text) => {
    const [heading, path] = /^Contents of (.+):\n\n/.exec(text) ?? [];
    return heading && path ? { path, content: text.slice(heading.length), origin: "Project" } : [];
  });
}

function recordsInstructions(hostVersion: string = "0"): boolean {
  const [major = 0, minor = 0, patch = 0] = hostVersion.split(".").map((part) => Number.parseInt(part, 10));
  return major * 1e8 + minor * 1e4 + patch >= 2_0001_0358;
}

/** On a resume the host lists only the files that changed, and those that are gone. */
function readInstructions(attachment: JsonObject, at: Place, { own, emit }: Reading<AttachmentMemory>): void {
  const listed = asArray(attachment.files).flatMap(loadedFile);
  const before = attachment.changed !== true ? [] : at.agent ? undefined : own.instructions;
  if (!at.agent) own.instructed = true;
  if (!before) {
    // With no record of what it changes, it can only add to what is found on disk.
    for (const file of listed) emit({ type: "instructions", at, complete: false, files: [file] });
    return;
  }
  const byPath = new Map([...before, ...listed].map((file) => [file.path, file]));
  for (const path of stringsIn(attachment.removed)) byPath.delete(path);
  const files = [...byPath.values()];
  if (!at.agent) own.instructions = files;
  emit({ type: "instructions", at, complete: true, files });
}

export function readAttachment(attachment: JsonObject, at: Place, reading: Reading<AttachmentMemory>): void {
  switch (attachment.type) {
    case "queued_command":
      if (attachment.commandMode === "bash") break;
      emitSpeech(speechOf(attachment.prompt, attachment, "queued"), at, reading);
      break;
    case "session_context":
      // It follows the instructions, which a host of this age leaves out only where it loaded none.
      if (at.agent || reading.own.instructed || !recordsInstructions(reading.state.facts.hostVersion)) break;
      readInstructions({}, at, reading);
      break;
    case "instructions":
      readInstructions(attachment, at, reading);
      break;
    case "nested_memory":
      reading.emit({ type: "instructions", at, complete: false, files: loadedFile(attachment.content) });
      break;
    case "file":
      if (typeof attachment.filename === "string") reading.emit({ type: "shown", at, path: attachment.filename });
      break;
    case "hook_additional_context":
      for (const file of filesInHookContext(attachment))
        reading.emit({ type: "instructions", at, complete: false, files: [file] });
      reading.emit({ type: "notice", at, source: "hook", text: stringsIn(attachment.content).join("\n") });
      break;
    case "plan_mode":
      if (!at.agent) noteFacts(reading, at, { permissionMode: "plan" });
      break;
    case "plan_mode_exit":
      if (reading.state.facts.permissionMode === "plan") noteFacts(reading, at, { permissionMode: "default" });
      break;
  }
}
