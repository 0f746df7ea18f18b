import { counted } from "../platform/text.ts";
import type { GapEvent, SessionEvent, SessionFacts } from "../session/events.ts";
import { blindSpotOf } from "./blind-spots.ts";

const NAMED_LINES = 10;

const GAP_NOUNS: Record<GapEvent["kind"], [one: string, many: string]> = {
  "corrupt-line": ["torn or corrupt line", "torn or corrupt lines"],
  "long-line": ["line too long to read", "lines too long to read"],
  "missing-subagent": ["sub-agent whose transcript is missing", "sub-agents whose transcripts are missing"],
  "orphan-result": ["result with no call", "results with no call"],
  "unfinished-call": ["call with no result", "calls with no result"],
  "past-limit": ["part too large to follow", "parts too large to follow"],
  "unclear-result": ["call whose outcome is not recorded", "calls whose outcome is not recorded"],
  "unknown-tool": ["call of a tool whose effect is not known", "calls of tools whose effect is not known"],
  "unknown-command": ["command that starts what we cannot follow", "commands that start what we cannot follow"],
  "cut-stream": ["stream that ends before its run does", "streams that end before their runs do"],
};

/** Counts what a session holds and what it lacks. */
export class Tally {
  readonly facts: SessionFacts = {};
  turns = 0;
  calls = 0;
  lastWorkLine = 0;
  usesMemory = false;
  private readonly gaps = new Map<GapEvent["kind"], { count: number; places: string[] }>();

  push(event: SessionEvent): void {
    const { at } = event;
    this.turns = at.turn;
    if (event.type === "facts") Object.assign(this.facts, event.facts);
    else if (event.type === "gap") this.count(event);
    else if (event.type === "result") this.count(blindSpotOf(event));
    else if (event.type === "call" || event.type === "prose") {
      const action = event.type === "call" ? event.call.action : undefined;
      const remembers = action?.type === "mcp" && action.name.startsWith("mem_");
      if (action) this.calls += 1;
      if (remembers) this.usesMemory = true;
      else if (!at.file) this.lastWorkLine = at.line;
    }
  }

  private count(event: GapEvent | undefined): void {
    if (!event) return;
    const { at, kind } = event;
    const gap = this.gaps.get(kind) ?? { count: 0, places: [] };
    this.gaps.set(kind, gap);
    if (++gap.count <= NAMED_LINES) gap.places.push(at.file ? `${at.file}:${at.line}` : `line ${at.line}`);
  }

  gapSentences(rulesInForce: number): string[] {
    const sentences = [...this.gaps].map(
      ([kind, { count, places }]) =>
        `${counted(count, ...GAP_NOUNS[kind])}: ${places.join(", ")}${count > places.length ? ", …" : ""}`,
    );
    return rulesInForce > 0 ? sentences : [...sentences, "no rule was in force"];
  }
}
