// The one model of a session. Every reader gives these events, in the order that things happened.
import type { JsonObject } from "../platform/json.ts";

export interface Place {
  /** Counts from 1, in `file` or else in the transcript. */
  line: number;
  /** Set where the event is in another file, such as a sub-agent's transcript. */
  file?: string;
  /** The call's or the record's id. It stays the same when a session is resumed or forked. */
  id: string;
  /** How many turns the user had begun. */
  turn: number;
  time?: string;
  /** Set where a sub-agent acted: its id. */
  agent?: string;
}

export interface FileChange {
  /** As the agent wrote it: absolute, or relative to the working folder. */
  path: string;
  /** `write` replaces a whole file, which may or may not have existed. */
  operation: "edit" | "write" | "create" | "delete";
  removed: string;
  added: string;
}

/** What a call does, in no host's terms. */
export type Action =
  | { type: "shell"; command: string; dialect: "bash" | "powershell"; cwd?: string; background?: boolean }
  | { type: "change"; changes: FileChange[] }
  | { type: "read"; path: string }
  | { type: "search"; path?: string }
  | { type: "delegate"; agentType: string; prompt: string }
  | { type: "skill"; name: string; args: string }
  | { type: "question"; questions: string[] }
  | { type: "plan"; stage: "enter" | "propose" }
  | { type: "mcp"; server: string; name: string }
  /** Changes nothing and learns nothing: to-do lists, tool lookups. */
  | { type: "bookkeeping" }
  | { type: "other" };

export interface Call {
  at: Place;
  /** The host's own name for the tool, for display. */
  tool: string;
  input: JsonObject;
  action: Action;
}

/** Facts that hold from here on. Only those that changed are set. */
export interface SessionFacts {
  sessionId?: string;
  cwd?: string;
  branch?: string;
  model?: string;
  permissionMode?: string;
  hostVersion?: string;
  /** How the host was started: `cli`, `sdk-cli` for a headless run, and so on. */
  entrypoint?: string;
}

interface FactsEvent {
  type: "facts";
  at: Place;
  facts: SessionFacts;
}

/** What a person said, or had said for them. */
export interface PromptEvent {
  type: "prompt";
  at: Place;
  /**
   * `typed` and `command` begin a turn. `queued` was typed mid-turn, `answer` answers a question, `feedback` came with
   * a rejected call, `plan` is a plan that they approved, and `skill` is the body of a command that they invoked.
   */
  via: "typed" | "command" | "queued" | "answer" | "feedback" | "plan" | "skill";
  text: string;
  /** The name without its slash, for `command` and `skill`. */
  command?: string;
  /** What was asked, for `answer`. */
  question?: string;
  hasImage?: boolean;
}

/** Text that reaches the agent and is nobody's request. */
export interface NoticeEvent {
  type: "notice";
  at: Place;
  /** `schedule` is a wake-up or a loop's prompt, sent by a timer. */
  source:
    | "notification"
    | "hook"
    | "skill"
    | "summary"
    | "user-shell"
    | "interrupt"
    | "delegation"
    | "schedule"
    | "rewind"
    | "host";
  text: string;
  /** The skill's name, where the agent loaded one. */
  name?: string;
  /** For `rewind`: the last turn that still holds. Unset where the session went to a branch that we cannot follow. */
  keptTurn?: number;
}

export interface ProseEvent {
  type: "prose";
  at: Place;
  text: string;
}

interface CallEvent {
  type: "call";
  at: Place;
  call: Call;
}

export interface ResultEvent {
  type: "result";
  /** Where the result is; `call.at` is where the call is. */
  at: Place;
  call: Call;
  /** `failed` ran and failed. `denied` (by the user, a rule or a hook) and `invalid` never ran. */
  outcome: "ok" | "failed" | "denied" | "invalid";
  output: string;
  exitCode?: number;
  /** The output is cut or elsewhere, or the work goes on in the background. */
  partial?: boolean;
  /** The outcome `ok` is a guess: nothing says how the call ended, or with `start`, whether it even began. */
  unrecorded?: "outcome" | "start";
  /** For a write: whether it made a new file, and the text that it replaced, where the host says. */
  created?: boolean;
  previous?: string;
  commit?: { sha: string; branch?: string };
}

/** What one model reply adds to the session's token use. */
export interface UsageEvent {
  type: "usage";
  at: Place;
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

interface CompactionEvent {
  type: "compaction";
  at: Place;
}

export interface LoadedInstructions {
  path: string;
  /** The host's word for where it came from: User, Project, Local, Managed. */
  origin: string;
  content: string;
  globs?: string[];
}

export interface InstructionsEvent {
  type: "instructions";
  at: Place;
  /** True for the whole set loaded at the start; false for a file loaded on the way. */
  complete: boolean;
  files: LoadedInstructions[];
}

/** The host gave the agent a file's text with no call, as for an @-mention. */
export interface ShownEvent {
  type: "shown";
  at: Place;
  path: string;
}

/** What the host offered the agent, or with `at.agent` a sub-agent. Most sessions record only a part, or nothing. */
export interface AvailableEvent {
  type: "available";
  at: Place;
  kind: "tool" | "skill" | "agent" | "mcp-server";
  /** As calls spell them: `mcp__github__get_issue`, `plugin:skill`, and a server as in its tools' names. */
  names: string[];
  removed: string[];
  /** True where these are all of their kind. Otherwise they add to what is known, and absence shows nothing. */
  complete: boolean;
}

/** Something that the transcript does not show, or shows wrongly. */
export interface GapEvent {
  type: "gap";
  at: Place;
  kind:
    | "corrupt-line"
    | "long-line"
    | "missing-subagent"
    | "orphan-result"
    | "unfinished-call"
    | "unclear-result"
    | "unknown-tool"
    | "unknown-command"
    | "cut-stream"
    | "past-limit";
  detail: string;
  /** For `unfinished-call`, where the call is known. */
  call?: Call;
}

/** How a headless run ended, or an error that belongs to no call. */
export interface RunEvent {
  type: "run";
  at: Place;
  status: "completed" | "failed" | "warning";
  message: string;
  costUsd?: number;
}

export type SessionEvent =
  | FactsEvent
  | PromptEvent
  | NoticeEvent
  | ProseEvent
  | CallEvent
  | ResultEvent
  | UsageEvent
  | CompactionEvent
  | InstructionsEvent
  | ShownEvent
  | AvailableEvent
  | GapEvent
  | RunEvent;

export type Emit = (event: SessionEvent) => void;
