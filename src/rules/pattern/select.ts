// Whether a moment is one that a selector names. `maybe` is what the transcript does not show.
import { stringsIn } from "../../platform/json.ts";
import { memoizedWeakly } from "../../platform/memoized.ts";
import type { CommandAct, CommitAct, PullRequestAct, PushAct } from "../../session/acts.ts";
import { isKnown } from "../../shell/program.ts";
import { matchesGlobs } from "../code/globs.ts";
import { invocationOf } from "../commands/invocation.ts";
import { commitMessageOf, type MessageFiles } from "../commands/message-files.ts";
import { mayBeAmong, meetsCommand, runsCommand } from "../commands/pattern.ts";
import { purposesOf } from "../commands/purposes.ts";
import { asPurpose } from "../commands/runs.ts";
import { verdictOf } from "../commands/verdict.ts";
import { inProject, type Scene } from "../scene.ts";
import { sizeOf } from "../work.ts";
import { addedMatch, removedText } from "./edit-text.ts";
import { isOfKind, listOf, momentNames, type PatternMoment } from "./moment.ts";
import { regexTest } from "./regex.ts";
import type { Fields, MomentKind, Selector } from "./schema.ts";

export type Match = "yes" | "maybe" | "no";

export interface SelectorContext {
  scene: Scene;
  written: MessageFiles;
  /** Set where a match speaks for the agent: then a near form of a command or a path counts too. */
  generous: boolean;
}

type GitMoment = CommitAct | PushAct | PullRequestAct;
type Test = (fields: Fields, moment: PatternMoment, setting: SelectorContext, is: MomentKind) => Match | boolean;

export const either = (a: Match, b: Match): Match => (a === "yes" || b === "no" ? a : b);
export const anyOf = (matches: Match[]): Match => matches.reduce(either, "no");

function textMatch(sources: string | string[] | undefined, text: string | undefined): Match {
  if (text === undefined) return "maybe";
  if (listOf(sources).some((source) => regexTest(source, text))) return "yes";
  return isKnown(text) ? "no" : "maybe";
}

export function pathMatch(globs: string[], path: string, { scene, generous }: SelectorContext): boolean {
  const relative = inProject(scene, path);
  if (relative !== undefined) return matchesGlobs(globs, relative || ".") || (relative === "" && globs.includes("."));
  // To accuse, `/docs` is this project's folder or the disk's, never that of the repository next door.
  const outside = globs.flatMap((glob) => {
    if (generous || glob.startsWith("~")) return `**/${glob.replace(/^[~.]?\//, "")}`;
    return glob.startsWith("/") ? glob : [];
  });
  return matchesGlobs(outside, path.replace(/^\//, ""));
}

const isGit = (moment: PatternMoment): moment is GitMoment =>
  moment.type === "commit" || moment.type === "push" || moment.type === "pull-request";

function messageOf(moment: PatternMoment, { written }: SelectorContext): string | undefined {
  if (moment.type === "commit") return commitMessageOf(moment, written);
  if (moment.type !== "pull-request") return undefined;
  return moment.body ?? written.files.find(({ path }) => path === moment.bodyFile)?.text;
}

export function momentSubject(moment: PatternMoment, setting: SelectorContext): string | undefined {
  return moment.type === "pull-request" ? moment.title : messageOf(moment, setting)?.split("\n")[0];
}

function textOf(moment: PatternMoment, setting: SelectorContext): string | undefined {
  if (moment.type === "commit") return messageOf(moment, setting);
  if (moment.type !== "pull-request") return "text" in moment ? moment.text : undefined;
  const body = messageOf(moment, setting);
  return body === undefined ? undefined : `${moment.title ?? ""}\n${body}`;
}

/** A commit may hold more than this session is seen to change; git's own count says whether it does. */
export function holdsFiles(globs: string[], moment: GitMoment, setting: SelectorContext): Match {
  const { work } = setting.scene;
  const held = moment.type === "commit" ? work.lastCommit : work.committed;
  if (held.some((path) => pathMatch(globs, path, setting))) return "yes";
  return moment.type === "commit" && !moment.amend && (sizeOf(moment)?.files ?? Infinity) <= held.length
    ? "no"
    : "maybe";
}

const runsOf = memoizedWeakly(({ run }: Fields) => {
  const commands = listOf(run).filter((command) => !asPurpose(command));
  return {
    purposes: listOf(run).flatMap((command) => asPurpose(command) ?? []),
    commands,
    mayBe: mayBeAmong(commands),
  };
});

function runMatch(fields: Fields, { program }: CommandAct, { generous }: SelectorContext): Match {
  const { purposes, commands, mayBe } = runsOf(fields);
  if (purposes.some((purpose) => purposesOf(program).includes(purpose))) return "yes";
  if (!mayBe(program)) return "no";
  return anyOf(
    commands.map((command): Match => {
      const met = generous ? meetsCommand(command, program) : runsCommand(command, program) ? "fully" : undefined;
      if (met !== "fully") return met ? "maybe" : "no";
      const narrowed = fields.whole && invocationOf(program).words.some((word) => !command.includes(word));
      return narrowed ? "maybe" : "yes";
    }),
  );
}

function endedMatch({ ok }: Fields, moment: PatternMoment): Match | boolean {
  const exitFailed = "ending" in moment && moment.ending.outcome === "failed";
  if (moment.type !== "command") return exitFailed !== ok;
  const [purpose] = purposesOf(moment.program);
  const failed = verdictOf(moment, purpose ?? "test") === "failed";
  // A program of no known purpose may only be printing another's failure, as from a log.
  return failed && !purpose && !exitFailed ? "maybe" : failed !== ok;
}

function addsMatch(field: "added" | "code", fields: Fields, moment: PatternMoment): Match | boolean {
  if (moment.type !== "change") return false;
  return moment.added === undefined ? "maybe" : addedMatch(moment, field, fields) !== undefined;
}

function agentMatch({ agent }: Fields, { at }: PatternMoment, { scene }: SelectorContext): Match | boolean {
  const matches = new Set(Object.values(scene.work.delegated).map((type) => textMatch(agent, type)));
  return at.agent !== undefined && (matches.size === 1 ? anyOf([...matches]) : "maybe");
}

function branchesOf(moment: PatternMoment, { scene }: SelectorContext): (string | undefined)[] {
  if (moment.type === "push" && moment.targets.length > 0) return moment.targets;
  return [isGit(moment) ? moment.branch : moment.at.agent ? undefined : scene.facts.branch];
}

/** The branch for which a selector chose the moment. */
export function branchChosen({ branch }: Fields, moment: PatternMoment, setting: SelectorContext): string | undefined {
  return branchesOf(moment, setting).find((each) => textMatch(branch, each) === "yes");
}

function exceeds(measure: "files" | "lines", limit: number | undefined, moment: PatternMoment): Match | boolean {
  const size = moment.type === "commit" ? sizeOf(moment) : undefined;
  return size ? size[measure] > (limit ?? 0) : "maybe";
}

/** Cheapest first: the first `no` ends the matter. */
const TESTS = Object.entries<Test>({
  by: ({ by }, { at }) => (by === "sub") === (at.agent !== undefined),
  operation: ({ operation }, moment) => moment.type === "change" && listOf(operation).includes(moment.operation),
  force: ({ force }, moment) => (moment.type === "push" && moment.force) === force,
  path: ({ path }, moment, setting) => "path" in moment && pathMatch(listOf(path), moment.path, setting),
  run: (fields, moment, setting) => moment.type === "command" && runMatch(fields, moment, setting),
  name: ({ name }, moment, _, is) => anyOf(momentNames(moment, is).map((each) => textMatch(name, each))),
  typed: ({ typed }, moment) => moment.type === "command" && textMatch(typed, moment.text),
  line: ({ line }, moment) =>
    "call" in moment && moment.call.action.type === "shell" && textMatch(line, moment.call.action.command),
  folder: ({ folder }, moment, setting) =>
    "folder" in moment && (isKnown(moment.folder) ? pathMatch(listOf(folder), moment.folder, setting) : "maybe"),
  agent: agentMatch,
  branch: ({ branch }, moment, setting) => anyOf(branchesOf(moment, setting).map((each) => textMatch(branch, each))),
  subject: ({ subject }, moment, setting) => textMatch(subject, momentSubject(moment, setting)),
  message: ({ message }, moment, setting) => textMatch(message, messageOf(moment, setting)),
  text: ({ text }, moment, setting) => textMatch(text, textOf(moment, setting)),
  files: ({ files }, moment, setting) => isGit(moment) && holdsFiles(listOf(files), moment, setting),
  moreFilesThan: ({ moreFilesThan }, moment) => exceeds("files", moreFilesThan, moment),
  moreLinesThan: ({ moreLinesThan }, moment) => exceeds("lines", moreLinesThan, moment),
  ok: endedMatch,
  added: (fields, moment) => addsMatch("added", fields, moment),
  code: (fields, moment) => addsMatch("code", fields, moment),
  removed: ({ removed }, moment) =>
    moment.type === "change" && textMatch(removed, moment.removed === undefined ? undefined : removedText(moment)),
  around: ({ around }, moment) => moment.type === "change" && textMatch(around, moment.added),
  input: ({ input }, moment) => "call" in moment && textMatch(input, stringsIn(moment.call.input).join("\n")),
  output: ({ output }, moment) =>
    "ending" in moment && (moment.ending.outcome === "pending" ? "maybe" : textMatch(output, moment.ending.output)),
});

const testsOf = memoizedWeakly((fields: Fields) => TESTS.flatMap(([field, test]) => (field in fields ? test : [])));

/** Whether the moment has all of these fields, and none of the sets under `not`. */
export function fieldsMatch(
  fields: Omit<Selector, "is">,
  moment: PatternMoment,
  setting: SelectorContext,
  is: MomentKind,
): Match {
  let result: Match = "yes";
  for (const test of testsOf(fields)) {
    const match = test(fields, moment, setting, is);
    if (match === "no" || match === false) return "no";
    if (match === "maybe") result = "maybe";
  }
  if (!fields.not) return result;
  const excepted = anyOf(listOf(fields.not).map((each) => fieldsMatch(each, moment, setting, is)));
  return excepted === "yes" ? "no" : excepted === "maybe" ? "maybe" : result;
}

export function selectorMatch(selector: Selector, moment: PatternMoment, setting: SelectorContext): Match {
  if (!isOfKind(moment, selector.is)) return "no";
  // With no path named, an edit is one to the project; a formatter's or generator's output is nobody's edit.
  if (moment.type === "change" && !setting.generous) {
    const isWork = inProject(setting.scene, moment.path)?.startsWith(".git/") === false;
    if (!moment.byHand || (!selector.path && !isWork)) return "no";
  }
  return fieldsMatch(selector, moment, setting, selector.is);
}
