// Codex gives the model its own context as messages from the user.
import { asObject, asString, type JsonObject } from "../../platform/json.ts";
import { blocksOf, tagged } from "../claude/content.ts";
import type { LoadedInstructions, NoticeEvent, Place } from "../events.ts";
import { noteFacts, type Reading } from "../reader.ts";
import { type Dialect, dialectOf } from "./commands.ts";

export interface SpeakerMemory {
  dialect: Dialect;
  /** Set in a sub-agent's own rollout, where the requests are its parent's. */
  delegated?: boolean;
}

const HOST_OPENINGS: [opening: RegExp, source: NoticeEvent["source"]][] = [
  [/^<user_shell_command>/, "user-shell"],
  [/^<turn_aborted>/, "interrupt"],
  [/^<(?:subagent_notification|heartbeat)\b/, "notification"],
  [/^<hook_prompt\b/, "hook"],
  [/^Another language model started to solve this problem/, "summary"],
  [/^<(?:\w+_(?:context|instructions|plugins|action)|permissions instructions)\b|^<\/?image\b[^>]*>$/, "host"],
  [/^Warning: (?:apply_patch was requested|The maximum number of unified exec)/, "host"],
];

const EDITOR_REQUEST = "## My request for Codex:";

/** The user's own file comes first, then the project's. */
function instructionsIn(text: string, cwd: string | undefined): LoadedInstructions[] | undefined {
  const heading = /^# AGENTS\.md instructions(?: for (.+))?\n/.exec(text);
  const body = heading
    ? tagged(text, "INSTRUCTIONS")
    : text.startsWith("<user_instructions>")
      ? tagged(text, "user_instructions")
      : undefined;
  if (body === undefined) return undefined;
  // The list of skills that some versions append is the host's.
  const written = body.split(/(?:^|\n)## Skills\n(?=These skills are discovered|A skill is a set of)/)[0] ?? "";
  const parts = written.split("\n--- project-doc ---\n").map((part) => part.trim());
  // The heading names a folder only where the project has a file.
  const userOnly = heading && !heading[1] && parts.length === 1;
  const project = {
    path: `${heading?.[1]?.trim() ?? cwd ?? "."}/AGENTS.md`,
    origin: "Project",
    content: userOnly ? "" : (parts.pop() ?? ""),
  };
  const user = { path: "~/.codex/AGENTS.md", origin: "User", content: parts.join("\n") };
  return [user, project].filter(({ content }) => content);
}

/** Emits a block that the host wrote. False for a person's words. */
function readHostBlock(text: string, at: Place, reading: Reading<SpeakerMemory>): boolean {
  const { emit, own, state } = reading;
  const files = instructionsIn(text, state.facts.cwd);
  const skill = text.startsWith("<skill>") ? tagged(text, "name") : undefined;
  const source = HOST_OPENINGS.find(([opening]) => opening.test(text))?.[1];
  if (files) emit({ type: "instructions", at, complete: true, files });
  else if (skill) emit({ type: "prompt", at, via: "skill", command: skill, text });
  else if (source) emit({ type: "notice", at, source, text });
  if (text.startsWith("<environment_context>")) {
    const shell = tagged(text, "shell");
    if (shell) own.dialect = dialectOf(shell);
    noteFacts(reading, at, { cwd: tagged(text, "cwd") });
  }
  return Boolean(files ?? skill ?? source);
}

export function readUserMessage(message: JsonObject, at: Place, reading: Reading<SpeakerMemory>): void {
  const blocks = blocksOf(message.content);
  const whole = blocks
    .flatMap((block) => asString(block.text)?.trim() || [])
    .filter((text) => !readHostBlock(text, at, reading))
    .join("\n");
  const hasImage = blocks.some((block) => block.type === "input_image");
  if (!whole && !hasImage) return;
  // An editor puts its open files and selection ahead of the request.
  const text = whole.split(EDITOR_REQUEST).at(-1)?.trim() ?? whole;
  const kinds = asObject(message.internal_chat_message_metadata_passthrough).content_item_kinds;
  const byHost = Array.isArray(kinds) && !kinds.some((kind) => /^(?:user|unknown)\b/.test(asString(kind) ?? ""));
  if (reading.own.delegated || byHost) {
    reading.emit({ type: "notice", at, source: byHost ? "host" : "delegation", text });
    return;
  }
  reading.state.turn += 1;
  reading.emit({
    type: "prompt",
    at: { ...at, turn: reading.state.turn },
    via: "typed",
    text,
    ...(hasImage && { hasImage }),
  });
}
