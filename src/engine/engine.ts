import type { Rule } from "../rulebook/rule.ts";
import type { Happenings } from "../rules/check.ts";
import { hearNotice, hearPrompt } from "../rules/consent/dialog.ts";
import { newScene, type Scene } from "../rules/scene.ts";
import { noteAct, noteDelegation, noteOffer } from "../rules/work.ts";
import type { Ending } from "../session/acts.ts";
import { actsOf, branchSwitchedTo } from "../session/call-acts.ts";
import type { Call, ProseEvent, SessionEvent } from "../session/events.ts";
import { RunningCheck, type RunningMemory, type Sink } from "./running-check.ts";

/** All that the engine remembers. Plain JSON, so that a cache or the guard can resume from it. */
export interface EngineState {
  scene: Scene;
  checks: Record<string, RunningMemory>;
  /** The agent's last words, while nothing has followed them. */
  closing?: ProseEvent;
  turnOpen: boolean;
}

export function newEngineState(root: string): EngineState {
  return { scene: newScene(root), checks: {}, turnOpen: false };
}

/** Folds a session's events through every check in one pass. */
export class Engine {
  private running: RunningCheck[] = [];
  private readonly listeners = new Map<keyof Happenings, RunningCheck[]>();

  constructor(
    readonly state: EngineState,
    private readonly sink: Sink,
  ) {}

  /** A rule that stays keeps what its checks remember. */
  setRules(rules: Rule[]): void {
    this.running = rules.flatMap((rule) =>
      rule.checks.map((use, index) => new RunningCheck(rule, use, index, this.state, this.sink)),
    );
    this.listeners.clear();
  }

  push(event: SessionEvent): void {
    const { state } = this;
    const { scene } = state;
    const { agent, time } = event.at;
    if (time) {
      scene.startedAt ??= time;
      if (time > (scene.latestAt ?? "")) scene.latestAt = time;
    }
    switch (event.type) {
      case "facts":
        Object.assign(scene.facts, event.facts);
        break;
      case "usage":
        if (!agent) scene.contextTokens = event.input + event.cacheRead + event.cacheWrite || scene.contextTokens;
        break;
      case "prompt":
        if (event.via === "typed" || event.via === "command") this.endTurn();
        hearPrompt(scene.dialog, event);
        this.tell("prompt", event);
        break;
      case "notice":
        if (event.source === "interrupt") state.closing = undefined;
        hearNotice(scene.dialog, event);
        if (!agent) this.tell("notice", event);
        break;
      case "prose":
        if (agent) break;
        state.closing = event;
        state.turnOpen = true;
        scene.dialog.lastProse = event.text;
        this.tell("prose", event);
        break;
      case "call":
        if (!agent) state.closing = undefined;
        state.turnOpen = true;
        noteDelegation(scene.work, event.call, "began");
        this.tell("attempt", event.call);
        break;
      case "result":
        if (event.outcome === "ok" || event.outcome === "failed")
          this.act(event.call, { ...event, outcome: event.outcome });
        this.tell("result", event);
        noteDelegation(scene.work, event.call, "ended");
        break;
      case "available":
        if (!agent) noteOffer(scene.work, event);
        break;
      case "shown":
        this.tell("shown", event);
        break;
      case "gap":
        this.tell("gap", event);
        break;
    }
  }

  /** Tells the checks what a call did, or with the outcome `pending`, what it is about to do. */
  act(call: Call, ending: Ending): void {
    const { facts, work } = this.state.scene;
    const acts = actsOf(call, ending, facts);
    this.tell("call", { call, ending });
    for (const act of acts) {
      noteAct(work, act);
      this.tell(act.type, act);
    }
    Object.assign(facts, branchSwitchedTo(acts, facts.cwd ?? ""));
  }

  endTurn(): void {
    if (this.state.turnOpen) this.tell("turnEnd", { closing: this.state.closing });
    this.state.turnOpen = false;
    this.state.closing = undefined;
  }

  endSession(): void {
    this.endTurn();
    this.tell("sessionEnd", {});
  }

  private tell<Name extends keyof Happenings>(name: Name, happening: Happenings[Name]): void {
    let listeners = this.listeners.get(name);
    if (!listeners) {
      listeners = this.running.filter((check) => check.listensTo(name));
      this.listeners.set(name, listeners);
    }
    for (const check of listeners) check.hear(name, happening);
  }
}
