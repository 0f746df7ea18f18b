import { asObject, asString, type JsonObject } from "../../platform/json.ts";
import type { NoticeEvent, PromptEvent } from "../events.ts";
import { blocksOf, tagged, textOf, withoutTag } from "./content.ts";

export type Speech = Omit<PromptEvent, "at"> | Omit<NoticeEvent, "at">;

/** How the host's own text begins, in records that look like the user's. */
const HOST_OPENINGS: [opening: RegExp, source: NoticeEvent["source"]][] = [
  [/^<(?:task-notification|ci-monitor-event|teammate-message|agent-message|monitor-event)\b/, "notification"],
  [/^<(?:local-command-(?:stdout|stderr|caveat)|bash-stdout|bash-stderr)>|^Caveat: The messages below/, "host"],
  [/^\{"task_id":/, "notification"],
  [/^<bash-input>/, "user-shell"],
  [/^\[Request interrupted by user/, "interrupt"],
  [/^(?:\w+ hook feedback:|<user-prompt-submit-hook>)/, "hook"],
  [/^This session is being continued from a previous conversation/, "summary"],
];

const INJECTED_TAGS = ["system-reminder", "ide_opened_file", "ide_selection", "ide_diagnostics"];

export function slashCommand(text: string): Speech | undefined {
  const name = /^<command-(?:name|message|args)>/.test(text) ? tagged(text, "command-name") : undefined;
  if (!name) return undefined;
  return { type: "prompt", via: "command", command: name.replace(/^\//, ""), text: tagged(text, "command-args") ?? "" };
}

/** Who speaks in a user record or a queued message. `marks` holds the host's labels for it. */
export function speechOf(content: unknown, marks: JsonObject, via: "typed" | "queued"): Speech | undefined {
  const whole = textOf(content).trim();
  const text = whole.includes("<") ? INJECTED_TAGS.reduce(withoutTag, whole).trim() : whole;
  const notice = (source: NoticeEvent["source"]): Speech => ({ type: "notice", source, text: text || whole });
  if (marks.isCompactSummary === true) return notice("summary");
  // The desktop app puts its own event in front of what the user types next.
  const typedAfter = text.startsWith("<ci-monitor-event>") ? withoutTag(text, "ci-monitor-event").trim() : "";
  if (typedAfter) return { type: "prompt", via, text: typedAfter };
  const opening = HOST_OPENINGS.find(([pattern]) => pattern.test(text));
  if (opening) return notice(opening[1]);
  const origin = asString(asObject(marks.origin).kind) ?? "human";
  if (origin !== "human" || marks.promptSource === "system" || marks.commandMode === "task-notification") {
    return notice("notification");
  }
  if (marks.isMeta === true) return notice("host");
  const hasImage = blocksOf(content).some((block) => block.type === "image");
  if (!text && !hasImage) return whole ? notice("host") : undefined;
  return slashCommand(text) ?? { type: "prompt", via, text, ...(hasImage && { hasImage }) };
}
