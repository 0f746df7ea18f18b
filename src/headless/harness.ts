import type { JsonObject } from "../platform/json.ts";
import type { Bounds } from "./gate.ts";

export interface Setup {
  systemPromptFile: string;
  model?: string;
  bounds: Bounds;
  /** Whether it may also list files by name. */
  glob?: boolean;
  /** A JSON Schema, of an object, for the answer. */
  schema?: JsonObject;
  /** It is stopped after the reply that takes it past this. */
  maxCostUsd?: number;
}

export interface Conversation {
  bounds: Bounds;
  /** Counts a call and returns its number. With an id, it counts once however often it is heard of. */
  count(id?: string): number;
  /** Adds to the cost so far, for a program that keeps to no limit itself. */
  spend(usd: number): void;
  /** Hands over an answer that the program has held to the schema. */
  answer(value: unknown): void;
  /** Says that the program stopped itself at the cost limit. */
  overspent(): void;
  send(message: JsonObject): void;
  /** Closes the agent's input, after a last text. */
  end(text?: string): void;
}

/** How one program is run as a clean, read-only agent. */
export interface Harness {
  /** The reader of its output. */
  format: string;
  /** What it needs in its working folder, by name. Throws where it must not start. */
  files(project: string): Record<string, string>;
  args(setup: Setup): string[];
  env(setup: Setup): Record<string, string | undefined>;
  begin(prompt: string, conversation: Conversation): void;
  hear(record: JsonObject, conversation: Conversation): void;
}
