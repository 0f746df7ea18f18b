import { counted } from "../../platform/text.ts";
import { isoDay } from "../../platform/time.ts";

/** Bounds are inclusive, and an open end is infinite. */
export type Criterion =
  | { type: "verdict"; critic?: string; verdict?: string }
  | { type: "status"; status: string }
  | { type: "file"; pattern: string }
  | { type: "time"; from: number; to: number }
  | { type: "iterations"; min: number; max: number };

/** Holds where any one of its criteria does; negated, where none does. */
export interface Condition {
  any: Criterion[];
  negated?: boolean;
}

export interface TrailQuery {
  conditions: Condition[];
  text: string;
}

const VERBS: Record<string, string> = { approve: "approved", veto: "vetoed" };

function describe(criterion: Criterion): string {
  switch (criterion.type) {
    case "verdict":
      return `${criterion.critic ? `the ${criterion.critic}` : "a"} critic ${VERBS[criterion.verdict ?? ""] ?? "gave a verdict"}`;
    case "status":
      return `ended ${criterion.status}`;
    case "file":
      return `changed ${criterion.pattern}`;
    case "time": {
      const bounds = Object.entries({ from: criterion.from, through: criterion.to }).filter(([, time]) =>
        Number.isFinite(time),
      );
      return `${bounds.map(([word, time]) => `${word} ${isoDay(time)}`).join(" ")} (UTC)`;
    }
    case "iterations": {
      const { min, max } = criterion;
      if (min === max) return `exactly ${counted(min, "iteration")}`;
      if (!Number.isFinite(max)) return `at least ${counted(min, "iteration")}`;
      return min > 0 ? `${min} to ${max} iterations` : `at most ${counted(max, "iteration")}`;
    }
  }
}

export function describeCondition({ any, negated }: Condition): string {
  const text = any.map(describe).join(" or ");
  return negated ? `not (${text})` : text;
}
