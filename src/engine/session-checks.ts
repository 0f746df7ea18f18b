import type { Rule, Rulebook } from "../rulebook/rule.ts";
import type { InstructionsEvent, SessionEvent } from "../session/events.ts";
import { Engine, type EngineState, newEngineState } from "./engine.ts";
import { isAuditsOwn, type OwnTurn } from "./own-turns.ts";
import type { RulesInForce } from "./rules-in-force.ts";
import type { Sink } from "./running-check.ts";

/** What the checks need of a session's rules. RulesInForce is the usual one; a cache can stand in for it. */
export type RuleSource = Pick<RulesInForce, "sessionRoot" | "note" | "rulebook">;

/** Where the checks stopped. Plain JSON: with the reader's bookmark, it lets them go on from there. */
export interface Checkpoint {
  engine?: EngineState;
  ownTurn: OwnTurn;
  /** The session's opening, held back until it has said which rules it had. */
  held: SessionEvent[];
  cwd?: string;
  loaded: Pick<InstructionsEvent, "complete" | "files">[];
}

const MAX_HELD = 1000;

/** Runs a session's events through the rules that were in force at each moment. */
export class SessionChecks<Source extends RuleSource> {
  private started: { source: Source; engine: Engine; rulebook: Rulebook } | undefined;

  constructor(
    private readonly rulesFor: (cwd: string | undefined) => Source,
    private readonly sink: Sink & { rules?(rulebook: Rulebook): Rule[] },
    readonly checkpoint: Checkpoint = { ownTurn: { open: false }, held: [], loaded: [] },
  ) {}

  /** False for an event of the audit's own, which is not checked. */
  push(event: SessionEvent): boolean {
    const { checkpoint } = this;
    if (isAuditsOwn(event, checkpoint.ownTurn)) return false;
    if (event.type === "facts") checkpoint.cwd ??= event.facts.cwd;
    if (event.type === "instructions") {
      this.noteInstructions(event);
      for (const { path } of event.files) this.push({ type: "shown", at: event.at, path });
    } else if (checkpoint.engine || event.type === "call" || event.type === "prose") this.start().engine.push(event);
    else if (checkpoint.held.push(event) > MAX_HELD) this.start();
    return true;
  }

  /** The engine and its rules, which are settled now where the agent has not acted yet. */
  start(): { source: Source; engine: Engine; rulebook: Rulebook } {
    if (this.started) return this.started;
    const { checkpoint } = this;
    const source = this.rulesFor(checkpoint.cwd);
    for (const loaded of checkpoint.loaded) source.note(loaded);
    checkpoint.engine ??= newEngineState(source.sessionRoot);
    checkpoint.engine.scene.facts.cwd ??= source.sessionRoot;
    const engine = new Engine(checkpoint.engine, this.sink);
    this.started = { source, engine, rulebook: this.apply(source, engine) };
    for (const event of checkpoint.held.splice(0)) engine.push(event);
    return this.started;
  }

  private apply(source: Source, engine: Engine): Rulebook {
    const rulebook = source.rulebook();
    engine.setRules(this.sink.rules?.(rulebook) ?? [...rulebook.rules, ...rulebook.observed]);
    return rulebook;
  }

  private noteInstructions({ at, complete, files }: InstructionsEvent): void {
    // A sub-agent may be given fewer files than the session, which takes no rule away.
    if (at.agent && complete) return;
    const { checkpoint } = this;
    const started = checkpoint.engine && this.start();
    const repeats = (old: Checkpoint["loaded"][number]): boolean =>
      complete ? old.complete : !old.complete && old.files[0]?.path === files[0]?.path;
    checkpoint.loaded = complete
      ? [{ complete, files }, ...checkpoint.loaded.filter((old) => !repeats(old))]
      : [...checkpoint.loaded.filter((old) => !repeats(old)), { complete, files }];
    if (started?.source.note({ complete, files })) started.rulebook = this.apply(started.source, started.engine);
  }
}
