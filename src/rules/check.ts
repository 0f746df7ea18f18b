import type {
  BranchAct,
  ChangeAct,
  CommandAct,
  CommitAct,
  Ending,
  PullRequestAct,
  PushAct,
  ReadAct,
} from "../session/acts.ts";
import type {
  Call,
  GapEvent,
  NoticeEvent,
  Place,
  PromptEvent,
  ProseEvent,
  ResultEvent,
  ShownEvent,
} from "../session/events.ts";
import type { KindId } from "./kind-options.ts";
import type { Scene } from "./scene.ts";

export type Severity = "low" | "med" | "high";

interface TurnEnd {
  /** The agent's last words, where the turn ended with them and was not interrupted. */
  closing?: ProseEvent;
}

/** What a check can listen to. Acts come only from calls that ran, or that the guard is asking about. */
export interface Happenings {
  prompt: PromptEvent;
  notice: NoticeEvent;
  /** What the agent said to the user. A sub-agent's words are not that. */
  prose: ProseEvent;
  attempt: Call;
  result: ResultEvent;
  /** Any call that ran, or is about to, whatever it does. */
  call: { call: Call; ending: Ending };
  command: CommandAct;
  commit: CommitAct;
  push: PushAct;
  "pull-request": PullRequestAct;
  branch: BranchAct;
  change: ChangeAct;
  read: ReadAct;
  shown: ShownEvent;
  gap: GapEvent;
  turnEnd: TurnEnd;
  sessionEnd: Record<string, never>;
}

export interface Sighting {
  at: Place;
  /** Verbatim from the line that `at` names. */
  quote: string;
  /** What happened, in our own words: it goes into titles and backlogs, which carry no transcript text. */
  description: string;
  /** What code cannot settle. With this the sighting is a lead for the auditor, never a finding. */
  doubt?: string;
  /** The rule wants the user's yes, and the only doubt is whether they gave it. The guard can put that to them. */
  needsYes?: boolean;
  severity?: Severity;
  /** In place of the turn. */
  moment?: string;
}

export interface Context<State, Options> {
  /** The check's own memory. Plain JSON, and small however long the session is. */
  state: State;
  options: Options;
  scene: Scene;
  /** For a check that hears all: whether this is such an outside file. */
  unbound: boolean;
  report(sighting: Sighting): void;
  /** Notes an occasion that the rule speaks to, kept or broken. Reporting implies it. */
  applied(): void;
}

type Listeners<State, Options> = {
  [Name in keyof Happenings]?: (happening: Happenings[Name], context: Context<State, Options>) => void;
};

export interface Check<State = unknown, Options = unknown> {
  id: string;
  summary: string;
  severity: Severity;
  fix: string;
  /** Whether the guard can ask this check before a call runs, or before the agent stops. */
  guards?: (options: Options) => "call" | "stop" | undefined;
  /** What its breaks are a share of: `calls` for a ban that applies only where it is broken or waived. */
  measure?: (options: Options) => "occasions" | "calls";
  /** Hears of files outside those that its rule is limited to, since what it needs may be anywhere. */
  hearsAll?: boolean;
  /** False where, with these options, its listener would do nothing. */
  hears?: (options: Options, name: keyof Happenings) => boolean;
  start?: (options: Options) => State;
  on: Listeners<State, Options>;
}

/** A rule that needs no instruction file. Add it to the list in builtins.ts. */
export interface BuiltinRule<State = unknown, Options = unknown> extends Check<State, Options> {
  /** The file where its author keeps it. */
  source: string;
  /** Set where the rule presumes Claude Code's own tools, so that other agents are not held to it. */
  claudeOnly?: boolean;
  /** `auditor` where code only gives leads. */
  decidedBy: "code" | "auditor";
}

/** A check that instruction files and config fill in. Add it to the list in kinds.ts, and its options to kind-options.ts. */
export interface CheckKind<State = unknown, Options = unknown> extends Check<State, Options> {
  id: KindId;
  /** What it looks for, in a phrase. */
  explain(options: Options): string;
}

// Lists hold checks of many state and option types; each is only ever given its own.
export function defineRule<State, Options = unknown>(rule: BuiltinRule<State, Options>): BuiltinRule {
  return rule as BuiltinRule;
}

export function defineKind<State, Options>(kind: CheckKind<State, Options>): CheckKind {
  return kind as CheckKind;
}
