import { asArray, asObject, asString, type JsonObject, stringsIn } from "../../platform/json.ts";
import type { LoadedInstructions, Place } from "../events.ts";
import { noteFacts, type Reading } from "../reader.ts";
import { emitSpeech, type MessageMemory } from "./messages.ts";
import { speechOf } from "./speaker.ts";

function loadedFile(value: unknown): LoadedInstructions[] {
  const fields = asObject(value);
  const [path, content] = [asString(fields.path), asString(fields.rawContent ?? fields.content)];
  if (!path || content === undefined) return [];
  const globs = stringsIn(fields.globs);
  return [{ path, content, origin: asString(fields.type) ?? "Project", ...(globs.length > 0 && { globs }) }];
}

function recordsInstructions(hostVersion: string = "0"): boolean {
  const [major = 0, minor = 0, patch = 0] = hostVersion.split(".").map((part) => Number.parseInt(part, 10));
  return major * 1e8 + minor * 1e4 + patch >= 2_0001_0358;
}

export function readAttachment(attachment: JsonObject, at: Place, reading: Reading<MessageMemory>): void {
  switch (attachment.type) {
    case "queued_command":
      if (attachment.commandMode === "bash") break;
      emitSpeech(speechOf(attachment.prompt, attachment, "queued"), at, reading);
      break;
    case "session_context":
      // It follows the instructions, which a host of this age leaves out only where it loaded none.
      if (at.agent || reading.own.instructed || !recordsInstructions(reading.state.facts.hostVersion)) break;
      reading.own.instructed = true;
      reading.emit({ type: "instructions", at, complete: true, files: [] });
      break;
    case "instructions":
      reading.own.instructed ||= !at.agent;
      reading.emit({ type: "instructions", at, complete: true, files: asArray(attachment.files).flatMap(loadedFile) });
      break;
    case "nested_memory":
      reading.emit({ type: "instructions", at, complete: false, files: loadedFile(attachment.content) });
      break;
    case "hook_additional_context":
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
