import type { ResultEvent } from "../session/events.ts";
import { goalsOf } from "./goals.ts";
import type { Failure } from "./report.ts";

interface Waiting {
  failure: Failure;
  unmet: number;
}

/** Marks a failure as recovered once later calls have done all that it tried. */
export class Recovery {
  private readonly waiting = new Map<string, Waiting[]>();

  failed(failure: Failure, { call }: ResultEvent): void {
    const goals = new Set(goalsOf(call, false));
    const entry = { failure, unmet: goals.size };
    for (const goal of goals) {
      const entries = this.waiting.get(goal) ?? [];
      entries.push(entry);
      this.waiting.set(goal, entries);
    }
  }

  succeeded({ call, partial }: ResultEvent): void {
    if (this.waiting.size === 0) return;
    const proven = partial ? [] : goalsOf(call, true);
    for (const goal of goalsOf(call, false)) {
      const entries = this.waiting.get(goal);
      if (!entries) continue;
      // For a call that never ran, getting to run is recovery enough.
      const left = proven.includes(goal) ? [] : entries.filter(({ failure }) => failure.kind === "failed");
      for (const entry of entries) {
        if (left.length === 0 || entry.failure.kind !== "failed") entry.failure.recovered = --entry.unmet === 0;
      }
      if (left.length > 0) this.waiting.set(goal, left);
      else this.waiting.delete(goal);
    }
  }
}
