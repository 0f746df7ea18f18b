// What a command line's `gh` calls, and their output, say about the session's issues and pull requests.

import { namedRepository } from "../../github/hosts.ts";
import type { Repository } from "../../platform/git.ts";
import { asObject, asString, parseJson } from "../../platform/json.ts";
import { hasOption, optionValues, type ParsedArgs, parseArgs } from "../../shell/options.ts";
import { folderAfter } from "../../shell/parse.ts";
import { isKnown, type Program } from "../../shell/program.ts";
import { ISSUE_VERBS, VALUED_OPTIONS } from "./gh-words.ts";
import type { Ref, TrackedItem } from "./items.ts";
import { closedIssues, type Kind, parseAddress } from "./references.ts";

export interface ShellRun {
  programs: Program[];
  output: string;
  failed: boolean;
  cwd: string;
  env: NodeJS.ProcessEnv;
  baseRepository(folder: string, env: NodeJS.ProcessEnv): Repository | undefined;
}

interface GhCall {
  program: Program;
  noun: string;
  verb: string;
  targets: string[];
  args: ParsedArgs;
}

function readCall(program: Program): GhCall {
  const name = parseArgs(program.args, VALUED_OPTIONS.everywhere).operands.slice(0, 2).join(" ");
  const args = parseArgs(program.args, [...VALUED_OPTIONS.everywhere, ...(VALUED_OPTIONS.byCommand.get(name) ?? [])]);
  const [noun = "", verb = "", ...targets] = args.operands;
  return { program, noun, verb, targets, args };
}

function creates({ noun, verb, args }: GhCall): Kind | undefined {
  if (noun === "api") {
    const sendsFields = hasOption(args, "-f", "-F", "--field", "--raw-field", "--input");
    const method = optionValues(args, "-X", "--method").at(-1) ?? (sendsFields ? "POST" : "GET");
    const collection = /^\/?repos\/.+\/(pulls|issues)$/.exec(verb)?.[1];
    if (method.toUpperCase() !== "POST" || !collection) return undefined;
    return collection === "pulls" ? "pull" : "issues";
  }
  if ((verb !== "create" && verb !== "new") || hasOption(args, "--dry-run", "--web", "-w")) return undefined;
  return noun === "pr" ? "pull" : noun === "issue" ? "issues" : undefined;
}

/** gh prints what it made as a line of its own, which a script may give a short lead-in. `gh api` prints JSON. */
function printedRefs(output: string, kind: Kind): Ref[] {
  const lines = output.split("\n").map((line) => line.trim());
  return lines.flatMap((line, index) => {
    if (line.includes("already exists") || lines[index - 1]?.endsWith("already exists:")) return [];
    const address = asString(asObject(parseJson(line)).html_url) ?? line.slice(line.lastIndexOf(" ") + 1);
    return parseAddress(address, kind) ?? [];
  });
}

function createdRefs(calls: GhCall[], output: string, kind: Kind): Ref[] {
  const count = calls.filter((call) => creates(call) === kind).length;
  if (count === 0) return [];
  const printed = printedRefs(output, kind);
  if (calls.every(creates)) return printed;
  // Other calls print addresses too. What was just made has the highest numbers.
  const numbers = [...new Set(printed.map(({ number }) => number))].sort((a, b) => b - a).slice(0, count);
  return printed.filter(({ number }) => numbers.includes(number));
}

function repositoryOf({ program, args }: GhCall, run: ShellRun): Repository | undefined {
  const env = { ...run.env, ...program.env };
  const named = optionValues(args, "-R", "--repo").at(-1);
  if (named !== undefined) return namedRepository(named, env);
  const folder = folderAfter(run.cwd, program.folders);
  return isKnown(folder) ? run.baseRepository(folder, env) : undefined;
}

function touchedIssues(call: GhCall, run: ShellRun): TrackedItem[] {
  const usualRole = call.noun === "issue" ? ISSUE_VERBS.get(call.verb) : undefined;
  if (!usualRole || call.program.runs === "maybe") return [];
  const takesIt = optionValues(call.args, "--add-assignee").some((logins) => logins.split(",").includes("@me"));
  const onlyLists = call.verb === "develop" && hasOption(call.args, "-l", "--list");
  const role = takesIt ? "claimed" : onlyLists ? "viewed" : usualRole;
  return call.targets.flatMap((target) => {
    const addressed = parseAddress(target.replace(/#issuecomment-\d+$/, ""), "issues");
    if (addressed) return { ...addressed, role };
    const repository = /^#?\d+$/.test(target) ? repositoryOf(call, run) : undefined;
    return repository ? { ...repository, number: Number(target.replace("#", "")), role } : [];
  });
}

export function itemsFromShell(run: ShellRun): TrackedItem[] {
  const calls = run.programs
    .filter(({ name }) => name === "gh")
    .map(readCall)
    .filter(({ args }) => !hasOption(args, "--help"));
  const opened = createdRefs(calls, run.output, "pull");
  const bodies = calls
    .filter((call) => creates(call) === "pull")
    .flatMap(({ args, program }) => [...optionValues(args, "-b", "--body"), program.input ?? ""]);
  const claimed = opened[0] ? closedIssues(bodies.join("\n"), opened[0]) : [];
  return [
    // After a failure only a printed address proves that something happened.
    ...(run.failed ? [] : calls.flatMap((call) => touchedIssues(call, run))),
    ...createdRefs(calls, run.output, "issues").map((ref): TrackedItem => ({ ...ref, role: "filed" })),
    ...opened.map((ref): TrackedItem => ({ ...ref, role: "opened" })),
    ...claimed.map((ref): TrackedItem => ({ ...ref, role: "claimed" })),
  ];
}
