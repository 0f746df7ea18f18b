import type { Emit, Place, SessionEvent } from "../session/events.ts";
import { BUILT_IN_ACTIONS, BUILT_IN_PROMPTS } from "./built-in-commands.ts";
import { itemCalled, type UsedItem } from "./item-called.ts";
import { canBeSame } from "./names.ts";

type Spoken = Extract<SessionEvent, { text: string }>;

const SKILL_OPENING = "Base directory for this skill";
const LOCAL_CAVEAT = "<local-command-caveat>";

const isBuiltIn = (name: string): boolean => BUILT_IN_ACTIONS.has(name) || BUILT_IN_PROMPTS.has(name);

export interface Use extends UsedItem {
  at: Place;
  /** The host's name for the tool; none for a typed command. */
  tool?: string;
  /** The call has no result, so it may still be running. */
  unfinished?: boolean;
}

/** Collects the skills, agents and commands that one session used. Give it each event, then ask. */
export class UseCollector {
  private readonly found = new Map<string, Use>();
  private readonly hasOwn: (name: string) => boolean;
  /** The command that began this turn. */
  private typed: string | undefined;
  private previous: Spoken | undefined;

  /** `hasOwn` tells whether the user has an item of their own under a built-in command's name. */
  constructor(hasOwn: (name: string) => boolean = (): boolean => false) {
    this.hasOwn = hasOwn;
  }

  readonly listen: Emit = (event) => {
    if (event.type === "prompt" || event.type === "notice" || event.type === "prose") this.readSpeech(event);
    else if (event.type === "call") {
      const { tool, action, at } = event.call;
      const item = itemCalled(tool, action);
      const relaysTyped = item?.type === "skill" && this.typed && canBeSame(this.typed, item.name);
      if (item && !relaysTyped) this.found.set(at.id, { ...item, at, tool, unfinished: true });
    } else if (event.type === "result") {
      const use = this.found.get(event.call.at.id);
      if (use && event.outcome === "ok") use.unfinished = false;
      else this.found.delete(event.call.at.id);
    }
  };

  /** Calls that failed or were refused are left out. */
  uses(): Use[] {
    return [...this.found.values()];
  }

  names(): string[] {
    return [...new Set(this.uses().map(({ name }) => name))];
  }

  private readSpeech(event: Spoken): void {
    const { previous } = this;
    this.previous = event;
    if (event.type !== "prompt") return;
    const { via, command = "", text, at } = event;
    if (via === "command" || via === "typed") this.typed = undefined;
    if (via === "command" && !isBuiltIn(command)) this.addCommand(command, at);
    else if (via === "skill" && previous?.type === "prompt" && isBuiltIn(command) && this.isOwnBody(command, text)) {
      this.addCommand(command, previous.at);
    } else if (via === "typed" && previous?.text.startsWith(LOCAL_CAVEAT)) {
      // A skill that runs in a fork is stored as the bare text that was typed.
      const name = /^\/([\w:.-]+)(?:\s|$)/.exec(text)?.[1];
      if (name && !isBuiltIn(name)) this.addCommand(name, at);
    }
  }

  /** Whether the text that follows a built-in command's name shows it to be the user's own. */
  private isOwnBody(name: string, body: string): boolean {
    return BUILT_IN_ACTIONS.has(name) || body.startsWith(SKILL_OPENING) || this.hasOwn(name);
  }

  private addCommand(name: string, at: Place): void {
    this.typed = name;
    this.found.set(at.id, { type: "command", name, at });
  }
}
