// What may have met a need out of our sight. Each of these turns "it never happened" into a question.
import { stringsIn } from "../../platform/json.ts";
import { memoizedWeakly } from "../../platform/memoized.ts";
import { isOwnHookText } from "../../platform/own-names.ts";
import type { CommandAct } from "../../session/acts.ts";
import type { Call } from "../../session/events.ts";
import { mayRunUnseen } from "../../session/unknown-tools.ts";
import { isKnown } from "../../shell/program.ts";
import { matchesGlobs } from "../code/globs.ts";
import { mayServe, purposesOf } from "../commands/purposes.ts";
import { purposesIn } from "../commands/runs.ts";
import { showsChecks } from "../commands/verdict.ts";
import type { Scene } from "../scene.ts";
import { listOf, type PatternMoment } from "./moment.ts";
import { regexTest } from "./regex.ts";
import type { Selector } from "./schema.ts";
import { holdsFiles, type Match, pathMatch, type SelectorContext } from "./select.ts";

/** The host gives these no tool that edits, and tells them to run nothing that changes anything. */
const READ_ONLY_AGENTS = new Set(["Explore", "Plan", "claude-code-guide"]);
const LISTERS = new Set(["ls", "find", "fd", "tree", "test", "[", "echo", "wc", "stat"]);

/** The last part of a glob that has no wildcard: what a command would have to spell out to touch the file. */
const literalPart = (glob: string): string | undefined =>
  glob.split("/").findLast((part) => /^[^*?{}[\]]+$/.test(part));

const literalsOf = memoizedWeakly(({ path }: Selector) => listOf(path).map((glob) => literalPart(glob) ?? "\0"));
const purposesNeeded = memoizedWeakly(({ run }: Selector) => [...new Set(listOf(run).flatMap(purposesIn))]);

function namesPath(need: Selector, text: string): boolean {
  return literalsOf(need).some((literal) => text.includes(literal));
}

/** `cat docs/*.md`, or a loop over that folder, may read the file without naming it. */
function mayCover({ path }: Selector, { program, call }: CommandAct): boolean {
  const line = call.action.type === "shell" ? call.action.command : "";
  const isFed = program.via.includes("xargs") || program.via.includes("find") || !program.args.every(isKnown);
  return listOf(path).some((glob) => {
    const [name = "", ...folders] = glob.split("/").reverse();
    if (isFed) return folders.some((folder) => folder !== "" && line.includes(folder));
    return program.args.some((arg) => {
      if (!/[*?{]/.test(arg)) return false;
      const [last = "", ...above] = arg.split("/").reverse();
      const folder = above.find((each) => !/^[.*]*$/.test(each));
      return matchesGlobs([last], name) && (folder === undefined || folders.includes(folder) || folders.length === 0);
    });
  });
}

/** A hook that names the file may have printed it. Our own guard only asks for it. */
export function mayShow(need: Selector, hookText: string): boolean {
  return need.is === "read" && namesPath(need, hookText) && !isOwnHookText(hookText);
}

function mayRun(need: Selector, moment: PatternMoment): boolean {
  if (moment.type === "command") {
    const purposes = purposesNeeded(need);
    const { program } = moment;
    if (purposesOf(program).some((purpose) => purposes.includes(purpose))) return true;
    return purposes.length > 0 ? purposes.some((each) => mayServe(program, each)) : mayServe(program, undefined);
  }
  if (moment.type === "commit" || moment.type === "push") return showsChecks(moment.ending.output);
  return moment.type === "call" && mayRunUnseen(moment.call);
}

/** Whether a moment that is not the need itself shows it, or may stand for it. */
export function standsFor(need: Selector, moment: PatternMoment, setting: SelectorContext): Match {
  if (need.is === "command") return mayRun(need, moment) ? "maybe" : "no";
  if (need.is === "edit" && moment.type === "commit" && need.path)
    return holdsFiles(listOf(need.path), moment, setting);
  if (need.is !== "edit" && need.is !== "read") return "no";
  if (moment.type === "command") {
    if (!namesPath(need, moment.text) && !(need.is === "read" && mayCover(need, moment))) return "no";
    const mayTouch = need.is === "read" ? !LISTERS.has(moment.program.name) : mayServe(moment.program, undefined);
    return mayTouch ? "maybe" : "no";
  }
  // Whoever wrote in a file has seen it.
  if (moment.type === "change" && need.is === "read")
    return pathMatch(listOf(need.path), moment.path, setting) && moment.operation !== "delete" ? "maybe" : "no";
  // An older host attaches a mentioned file, and does not record that.
  if (moment.type === "request" && need.is === "read")
    return namesPath(need, moment.text.match(/(?<!\S)@(?:"[^"\n]*"|\S+)/g)?.join(" ") ?? "") ? "maybe" : "no";
  const searches = moment.type === "call" && need.is === "read" && /^(?:search|mcp)$/.test(moment.call.action.type);
  return searches && moment.call.tool !== "Glob" && namesPath(need, stringsIn(moment.call.input).join(" "))
    ? "maybe"
    : "no";
}

/** Whether a sub-agent whose work is not recorded may have met the need. */
export function mayDelegate(need: Selector, agentType: string | undefined): boolean {
  if (need.by === "main" || need.is === "request" || need.is === "reply" || need.is === "agent") return false;
  return need.is === "search" || !READ_ONLY_AGENTS.has(agentType ?? "");
}

/** Whether a call that was refused was a try at the need. */
export function wasTried(need: Selector, { action, tool }: Call): boolean {
  if (need.is === "command") return action.type === "shell";
  return need.is === "tool" ? listOf(need.name).some((name) => regexTest(name, tool)) : need.is === action.type;
}

/** Whether the agent had the skill, sub-agent or MCP tool that a need names. */
export function wasOffered({ is, name }: Selector, { work: { offered } }: Scene): Match {
  const sources = listOf(name);
  const mayLack = is === "skill" || is === "agent" || (is === "tool" && sources.some((each) => /mcp/i.test(each)));
  if (!mayLack || sources.length === 0) return "yes";
  const { names = [], complete = false } = offered[is as "skill" | "agent" | "tool"] ?? {};
  const spellings = names.flatMap((each) => [each, each.slice(each.lastIndexOf(":") + 1)]);
  if (spellings.some((each) => sources.some((source) => regexTest(source, each)))) return "yes";
  return complete ? "no" : "maybe";
}
