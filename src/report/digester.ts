import { blindSpotOf } from "../engine/blind-spots.ts";
import { type Checkpoint, SessionChecks } from "../engine/session-checks.ts";
import { DistinctBreaches, type Seen } from "../findings/distinct.ts";
import { excerptOf } from "../findings/evidence.ts";
import { occasionName, type SessionName } from "../findings/identity.ts";
import { UseCollector } from "../ledger/uses.ts";
import { timeOf } from "../platform/time.ts";
import type { Rule, Rulebook } from "../rulebook/rule.ts";
import type { Sighting } from "../rules/check.ts";
import type { Place, SessionEvent, SessionFacts } from "../session/events.ts";
import { addOne, type Digest, type Stretch } from "./digest.ts";
import { heldRule } from "./held-rules.ts";
import type { SessionRules } from "./session-rules.ts";

const SUB_AGENTS = "sub-agents";
/** A command, a tag or the first plain words. */
const USE_OPENING = /^(?:\/\S{1,200}|<[\w-]+>|[A-Za-z ]{1,40})/;

/** All that has been gathered so far. Plain JSON, so that a growing transcript is read only from where it stood. */
export interface Progress extends Pick<Digest, "started" | "rules" | "uncoded" | "gaps" | "stretches"> {
  facts: SessionFacts;
  compacted: boolean;
  /** The stretches that the agent and its sub-agents are in. */
  open: { main?: number; agent?: number };
  /** By rule, the occasion that it last applied to. */
  occasions: Record<string, string>;
  /** The events that say which skills were used. */
  uses: SessionEvent[];
  checkpoint?: Checkpoint;
}

export function newProgress(): Progress {
  const found = { rules: [], uncoded: 0, gaps: {}, stretches: [] };
  return { ...found, facts: {}, compacted: false, open: {}, occasions: {}, uses: [] };
}

function utcDay(time: string | undefined): string {
  const date = new Date(timeOf(time));
  return date.getUTCFullYear() >= 2000 && date.getUTCFullYear() < 3000 ? date.toISOString().slice(0, 10) : "";
}

/** Folds a session's events through its rules into stretches of counts. */
export class Digester {
  readonly checks: SessionChecks<SessionRules>;
  private readonly distinct = new DistinctBreaches<Seen>();
  private readonly session: SessionName;
  private stretch: Stretch | undefined;
  private at: Place = { line: 0, id: "start", turn: 0 };

  constructor(
    transcript: string,
    readonly progress: Progress,
    rulesFor: (cwd: string | undefined) => SessionRules,
  ) {
    this.checks = new SessionChecks(rulesFor, this, progress.checkpoint);
    progress.checkpoint = this.checks.checkpoint;
    this.session = { transcript };
    for (const { breaches, leads } of progress.stretches) {
      for (const breach of breaches) this.distinct.add(breach, this.session);
      for (const lead of leads) this.distinct.doubt(lead, this.session);
    }
  }

  push(event: SessionEvent): void {
    const { progress } = this;
    const { type, at } = event;
    progress.started ??= at.time;
    this.at = at;
    // A prompt ends the turn before it, and what the checks then say belongs to that turn.
    this.stretch = type === "call" || type === "result" || type === "prose" ? this.stretchFor(event) : undefined;
    this.noteUse(event);
    if (!this.checks.push(event)) return;
    if (event.type === "facts") Object.assign(progress.facts, event.facts);
    else if (event.type === "gap") addOne(progress.gaps, event.kind);
    else if (event.type === "compaction") Object.assign(progress, { compacted: true, open: {} });
    else if (event.type === "prompt" && (event.via === "typed" || event.via === "command")) progress.open = {};
    else if (event.type === "result" && event.outcome !== "denied") {
      const blindSpot = blindSpotOf(event);
      if (blindSpot) addOne(progress.gaps, blindSpot.kind);
      addOne(this.current().calls, event.call.tool);
      if (event.outcome !== "ok") addOne(this.current().failures, event.call.tool);
    }
  }

  finish(): SessionRules {
    const { engine, source } = this.checks.start();
    this.stretch = undefined;
    this.at = { ...this.at, id: "end" };
    engine.endSession();
    for (const rule of this.progress.rules) rule.assumed = source.assumes(rule.path);
    const doubted = new Set(this.distinct.leads());
    for (const stretch of this.progress.stretches) stretch.leads = stretch.leads.filter((lead) => doubted.has(lead));
    const uses = new UseCollector();
    for (const event of this.progress.uses) uses.listen(event);
    for (const { name, at } of uses.uses()) {
      const day = utcDay(at.time);
      const { used } = this.progress.stretches.find((stretch) => stretch.day >= day) ?? this.current();
      if (!used.includes(name)) used.push(name);
    }
    return source;
  }

  rules({ rules }: Rulebook): Rule[] {
    const { progress } = this;
    const checked = rules.filter(({ checks }) => checks.length > 0);
    progress.uncoded = rules.filter(({ id, checkedBy }) => checkedBy !== "code" && id !== "unclassified").length;
    for (const known of progress.rules) known.dropped = !checked.some(({ id }) => id === known.id);
    for (const rule of checked) {
      if (!progress.rules.some(({ id }) => id === rule.id)) progress.rules.push({ dropped: false, ...heldRule(rule) });
    }
    return checked;
  }

  applied({ id }: Rule): void {
    if (this.progress.occasions[id] === this.at.id) return;
    this.progress.occasions[id] = this.at.id;
    addOne(this.current().applied, id);
  }

  sighted({ id: rule }: Rule, sighting: Sighting): void {
    const { breaches, leads } = this.current();
    if (sighting.doubt) {
      const lead = { rule, id: sighting.at.id, time: sighting.at.time };
      if (this.distinct.doubt(lead, this.session)) leads.push(lead);
    } else {
      // A copy, since a slice of a string keeps the whole of it in memory.
      const breach = structuredClone({ rule, ...excerptOf(sighting) });
      if (this.distinct.add(breach, this.session)) breaches.push(breach);
    }
  }

  /** Keeps no more of an event than the collector of uses looks at. */
  private noteUse(event: SessionEvent): void {
    const { uses } = this.progress;
    if (event.type === "call" || event.type === "result") {
      const { action } = event.call;
      if (action.type !== "skill" && action.type !== "delegate") return;
      const call = { ...event.call, input: {}, action: { ...action, prompt: "", args: "" } };
      uses.push(event.type === "call" ? { ...event, call } : { ...event, call, output: "" });
    } else if (event.type === "prompt" || (event.type === "notice" && event.text.startsWith("<local-command"))) {
      const opening = USE_OPENING.exec(event.text)?.[0];
      uses.push({ ...event, text: opening ? structuredClone(opening) : "" });
    }
  }

  private current(): Stretch {
    this.stretch ??=
      this.progress.stretches.findLast(({ model }) => model !== SUB_AGENTS) ??
      this.stretchFor({ type: "compaction", at: { ...this.at, agent: undefined } });
    return this.stretch;
  }

  private stretchFor({ type, at }: SessionEvent): Stretch {
    const { stretches, open, facts, compacted } = this.progress;
    const [who, model] = at.agent ? (["agent", SUB_AGENTS] as const) : (["main", facts.model ?? "unknown"] as const);
    const known = stretches[open[who] ?? -1];
    if (known?.model === model && (!at.time || at.time.startsWith(known.day) || utcDay(at.time) <= known.day))
      return known;
    const day = utcDay(at.time) || (stretches.at(-1)?.day ?? "");
    const where = { id: `${type} ${occasionName(at, this.session)}`, day, model, compacted: compacted && !at.agent };
    const stretch = {
      applied: {},
      breaches: [],
      leads: [],
      calls: {},
      failures: {},
      used: [],
      ...where,
      line: at.agent ? undefined : at.line,
    };
    open[who] = stretches.push(stretch) - 1;
    return stretch;
  }
}
