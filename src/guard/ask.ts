import { isAuditsOwn } from "../engine/own-turns.ts";
import { readText } from "../platform/files.ts";
import type { HookInput } from "../platform/hook.ts";
import { asString } from "../platform/json.ts";
import { AUDITOR } from "../platform/own-names.ts";
import { resolvePortable } from "../platform/portable-path.ts";
import type { Rule } from "../rulebook/rule.ts";
import type { Sighting } from "../rules/check.ts";
import type { Ending } from "../session/acts.ts";
import { claudeAction } from "../session/claude/tools.ts";
import type { Call, Place } from "../session/events.ts";
import type { Objection } from "./decide.ts";
import { type Followed, follow } from "./follow.ts";
import type { GuardedRule } from "./modes.ts";

export interface GuardAnswer {
  /** The rules that the call or the stop would break. */
  objections: Objection[];
  /** Whether the transcript was seen to be up to date: it holds this call, and every earlier result. */
  current: boolean;
}

const MAX_INLINE_BYTES = 16 * 1024 * 1024;

/** What the host would report of a write, read from the file that it is about to replace. */
function pendingEnding({ action }: Call, cwd: string): Ending {
  const [change] = action.type === "change" ? action.changes : [];
  if (change?.operation !== "write") return { outcome: "pending", output: "" };
  const previous = readText(resolvePortable(cwd, change.path));
  return { outcome: "pending", output: "", created: previous === undefined, previous };
}

function propose({ engine }: Followed, input: HookInput, at: Place): void {
  engine.push({ type: "facts", at, facts: { cwd: input.cwd } });
  if (input.event === "Stop") {
    engine.push({ type: "prose", at, text: asString(input.fields.last_assistant_message) ?? "" });
    engine.endTurn();
    return;
  }
  const tool = input.toolName ?? "";
  const call = { at, tool, input: input.toolInput, action: claudeAction(tool, input.toolInput) };
  const isOurs = input.fields.agent_type === AUDITOR || isAuditsOwn({ type: "call", at, call }, { open: false });
  if (!isOurs) engine.act(call, pendingEnding(call, input.cwd));
}

/** A doubt lets the call go on, unless the user can end it with a yes. */
function objectionOf(rule: GuardedRule, sightings: Sighting[], hostCanAsk: boolean): Objection | undefined {
  const asks = ({ needsYes }: Sighting): boolean => needsYes === true && hostCanAsk && rule.mode !== "warn";
  if (sightings.some((sighting) => !sighting.doubt && !asks(sighting))) return rule;
  return sightings.some(asks) ? { ...rule, mode: "ask", needsYes: true } : undefined;
}

/** Asks the audit's own checks about a call that has not run, or a stop. Undefined where the session is not read yet. */
export async function askChecks(input: HookInput, folder: string): Promise<GuardAnswer | undefined> {
  const at: Place = { line: 0, id: asString(input.fields.tool_use_id) ?? "pending", turn: 0, agent: input.agentId };
  const sightings: (Sighting & { rule: string })[] = [];
  const sink = {
    sighted(rule: Rule, sighting: Sighting): void {
      if (sighting.at === at) sightings.push({ ...sighting, rule: rule.id });
    },
  };
  const followed = await follow({ transcript: input.transcriptPath ?? "", folder }, sink, MAX_INLINE_BYTES);
  if (!followed) return undefined;
  const position = followed.open.findIndex((call) => call.at.id === at.id);
  const earlier = followed.open.slice(0, position === -1 ? undefined : position);
  // What a sub-agent has done so far, or a call whose result is not on disk, may have met a requirement.
  if (at.agent || earlier.length > 0 || !followed.engine.state.scene.startedAt) {
    followed.engine.push({ type: "gap", at, kind: "unfinished-call", detail: "not on disk yet" });
  }
  propose(followed, input, at);
  const objections = followed.rules.flatMap((rule) => {
    const own = sightings.filter((sighting) => sighting.rule === rule.id);
    return objectionOf(rule, own, input.event !== "Stop") ?? [];
  });
  return { objections, current: position === 0 };
}
