import type { AnyAct, Ending } from "../../session/acts.ts";
import type { Call, Place, ShownEvent } from "../../session/events.ts";
import type { MomentKind } from "./schema.ts";

/** Anything that a selector can be tried on. */
export type PatternMoment =
  | AnyAct
  | ShownEvent
  | { type: "call"; at: Place; call: Call; ending: Ending }
  | { type: "request" | "reply" | "finish" | "end"; at: Place; text: string }
  /** A skill whose text reached the agent with no call of its own. */
  | { type: "loaded"; at: Place; name: string };

const SKILL_FILE = /([^/]+)\/SKILL\.md$/i;
const ACTION_OF: Partial<Record<MomentKind, string>> = { search: "search", skill: "skill", agent: "delegate" };

export function isOfKind(moment: PatternMoment, is: MomentKind): boolean {
  if (moment.type === "call") return is === "tool" || ACTION_OF[is] === moment.call.action.type;
  if (moment.type === "change") return is === "edit";
  if (moment.type === "shown") return is === "read";
  // Reading a skill's file loads it as well as the host's tool does.
  if (is === "skill") return moment.type === "loaded" || (moment.type === "read" && SKILL_FILE.test(moment.path));
  return moment.type === is;
}

/** What `name` is tried on. A plugin's skill or agent goes by its bare name too. */
export function momentNames(moment: PatternMoment, is: MomentKind): string[] {
  const spellings = (name: string): string[] => [name, name.slice(name.lastIndexOf(":") + 1)];
  if (moment.type === "loaded" || moment.type === "branch") return spellings(moment.name);
  if (moment.type === "read") return [SKILL_FILE.exec(moment.path)?.[1] ?? ""];
  if (moment.type !== "call") return [];
  const { action, tool } = moment.call;
  if (is === "skill" && action.type === "skill") return spellings(action.name);
  return is === "agent" && action.type === "delegate" ? spellings(action.agentType) : [tool];
}

export const listOf = <Item>(value: Item | Item[] | undefined): Item[] =>
  value === undefined ? [] : Array.isArray(value) ? value : [value];
