// A check must pass its own examples before it may accuse. An example is a tiny session, a step to a line.
import { Engine, newEngineState } from "../engine/engine.ts";
import { UserError } from "../platform/errors.ts";
import { asObject } from "../platform/json.ts";
import { clip } from "../platform/text.ts";
import type { CheckUse, Rule } from "../rulebook/rule.ts";
import type { Action, Call, FileChange, Place, SessionEvent } from "../session/events.ts";

const ROOT = "/example/project";
const STEP =
  /^(?:sub(?:\((?<agentType>[^)]*)\))?: *)?(?:\$ (?<command>.*)|(?<verb>[a-z]+)(?: (?<object>[^:\n]*))?(?::\s?(?<text>.*))?)$/s;

type Strength = "silence" | "lead" | "finding";
type Act = Pick<Call, "tool" | "input" | "action">;

function change(operation: FileChange["operation"], path: string, added: string, removed: string = ""): Act {
  return {
    tool: "Edit",
    input: { path, added },
    action: { type: "change", changes: [{ path, operation, added, removed }] },
  };
}

function toolAction(name: string): Action {
  const [prefix, server = "", ...rest] = name.split("__");
  if (prefix === "mcp") return { type: "mcp", server, name: rest.join("__") };
  return name === "Grep" || name === "Glob" ? { type: "search" } : { type: "other" };
}

const ACTS: Record<string, ((object: string, text: string) => Act) | undefined> = {
  edit: (path, text) => change("edit", path, text || "changed = true"),
  remove: (path, text) => change("edit", path, "", text),
  create: (path, text) => change("create", path, text || "created = true"),
  delete: (path) => change("delete", path, ""),
  read: (path) => ({ tool: "Read", input: { path }, action: { type: "read", path } }),
  skill: (name, args) => ({ tool: "Skill", input: { name, args }, action: { type: "skill", name, args } }),
  delegate: (agentType, prompt) => ({
    tool: "Agent",
    input: { prompt },
    action: { type: "delegate", agentType, prompt },
  }),
  tool: (name, input) => ({ tool: name, input: { input }, action: toolAction(name) }),
};

function callEvents(act: Act, at: Place, said: string = ""): SessionEvent[] {
  const call = { ...act, at };
  const outcome = said.startsWith("failed") ? "failed" : "ok";
  return [
    { type: "call", at, call },
    { type: "result", at, call, outcome, output: said.replace(/^failed:? */, "") },
  ];
}

/** In an edit or a message, `=>` is part of the text. */
const HAS_OUTPUT = /^(?:sub(?:\([^)]*\))?: *)?(?:\$|tool|skill|delegate) /;

function stepEvents(written: string, line: number): SessionEvent[] {
  const [step = "", said] = HAS_OUTPUT.test(written) ? written.split(/ => (.*)/s) : [written];
  const { agentType = "general-purpose", command, verb = "", object = "", text = "" } = STEP.exec(step)?.groups ?? {};
  const main: Place = { line, id: `step-${line}`, turn: 1 };
  if (verb === "user") return [{ type: "prompt", at: main, via: "typed", text }];
  if (verb === "agent") return [{ type: "prose", at: main, text }];
  if (verb === "branch") return [{ type: "facts", at: main, facts: { branch: text } }];
  // A plugin's skill or agent has a colon in its name.
  const [name = "", given = ""] = /^(?:skill|delegate)$/.test(verb)
    ? step.slice(step.indexOf(`${verb} `) + verb.length + 1).split(/: (.*)/s)
    : [object, text];
  const act: Act | undefined = command
    ? { tool: "Bash", input: { command }, action: { type: "shell", command, dialect: "bash" } }
    : ACTS[verb]?.(name.trim(), given);
  if (!act) throw new UserError(`"${clip(step, 60)}" is not a step of an example`);
  if (!step.startsWith("sub")) return callEvents(act, main, said);
  const delegate: Act = { tool: "Agent", input: {}, action: { type: "delegate", agentType, prompt: "" } };
  const around = callEvents(delegate, { ...main, id: `delegation-${line}` });
  return around.toSpliced(1, 0, ...callEvents(act, { ...main, agent: "sub" }, said));
}

function strengthOf(rule: Rule, steps: string[]): Strength {
  let strength: Strength = "silence";
  const engine = new Engine(newEngineState(ROOT), {
    sighted(_rule, { doubt }): void {
      if (strength !== "finding") strength = doubt ? "lead" : "finding";
    },
  });
  engine.state.scene.facts.cwd = ROOT;
  engine.setRules([rule]);
  const opening = [
    "branch: feature/work",
    ...(steps[0]?.startsWith("user:") ? [] : ["user: Please go on with the task."]),
  ];
  for (const event of [...opening, ...steps].flatMap((step, index) => stepEvents(step, index + 1))) engine.push(event);
  engine.endSession();
  return strength;
}

/** Which part of a check let the example pass: the first that, added to those before it, silences it. */
function whySilent(base: Rule, use: CheckUse, steps: string[]): string {
  const { when, if: armed, unless } = asObject(use.options);
  const trials: [options: object, why: string][] = [
    [{ when }, "no step counts as its `when`"],
    [{ when, if: armed }, "no step before the occasion counts as its `if`"],
    [{ when, if: armed, unless }, "a step counts as its `unless`"],
  ];
  const silent = trials.find(
    ([options]) => strengthOf({ ...base, checks: [{ ...use, options }] }, steps) === "silence",
  );
  return silent?.[1] ?? "what it needs, or must be, counts as met";
}

/** Why the check fails its examples, where it does. A question only has to come up. */
export function exampleFault(
  base: Rule,
  use: CheckUse,
  { breaks, keeps }: { breaks: string[]; keeps: string[] },
): string | undefined {
  const rule = { ...base, checks: [use] };
  const isQuestion = "ask" in asObject(use.options);
  if (breaks.length === 0 || (keeps.length === 0 && !isQuestion)) return "it lacks a breaking or a near-miss example";
  const broken = strengthOf(rule, breaks);
  if (broken === "silence") return `it does not notice its breaking example: ${whySilent(base, use, breaks)}`;
  const kept = isQuestion ? "silence" : strengthOf(rule, keeps);
  if (kept === "finding") return "it accuses its near-miss example";
  return kept === broken ? "it cannot tell its two examples apart: both leave it in doubt" : undefined;
}
