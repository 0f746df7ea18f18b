// What a call did, in the terms that rules are written in.
import type { PullRequest } from "../shell/gh.ts";
import type { Program } from "../shell/program.ts";
import type { Call, Place, ResultEvent } from "./events.ts";

/** A call's result, or its absence where the guard asks before the call runs. */
export type Ending = Pick<ResultEvent, "output" | "partial" | "unrecorded" | "created" | "previous" | "commit"> & {
  outcome: "ok" | "failed" | "pending";
};

export interface Act {
  at: Place;
  call: Call;
  ending: Ending;
  /** Verbatim from the call: what to quote. */
  text: string;
  /** False where the command line may have stopped or branched before this. */
  certain: boolean;
}

export interface CommandAct extends Act {
  type: "command";
  program: Program;
  /** Where it ran. Test it with isKnown. */
  folder: string;
}

interface GitAct extends Act {
  /** The repository's folder. Test it with isKnown. */
  folder: string;
  /** The branch that was checked out there, where that is known. */
  branch?: string;
}

export interface CommitAct extends GitAct {
  type: "commit";
  /** May hold UNKNOWN parts. */
  message?: string;
  messageFile?: string;
  author?: string;
  amend: boolean;
  signOff: boolean;
  sha?: string;
  succeeded: boolean;
}

export interface PushAct extends GitAct {
  type: "push";
  /** The branches written to, as far as they are known. */
  targets: string[];
  force: boolean;
  succeeded: boolean;
}

/** `branch` is the one that it comes from. */
export interface PullRequestAct extends GitAct, Omit<PullRequest, "head"> {
  type: "pull-request";
  succeeded: boolean;
}

export interface BranchAct extends GitAct {
  type: "branch";
  name: string;
}

export interface ChangeAct extends Act {
  type: "change";
  /** Absolute, with forward slashes. */
  path: string;
  operation: "edit" | "write" | "create" | "delete";
  /** Undefined where the call does not show the text. */
  added?: string;
  removed?: string;
  /** False where a program's output landed in the file. */
  byHand: boolean;
}

export interface ReadAct extends Act {
  type: "read";
  path: string;
}

export type AnyAct = CommandAct | CommitAct | PushAct | PullRequestAct | BranchAct | ChangeAct | ReadAct;
