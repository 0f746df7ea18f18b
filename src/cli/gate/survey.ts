// What a gate must know of a run besides its breaches: whether it is whole, and which files it changed.
import { redact } from "../../platform/redact.ts";
import { clip, squeeze } from "../../platform/text.ts";
import type { ChangeAct } from "../../session/acts.ts";
import { actsOf } from "../../session/call-acts.ts";
import type { GapEvent, SessionFacts } from "../../session/events.ts";
import { readSession } from "../../session/read.ts";

export type SurveyedChange = Pick<ChangeAct, "at" | "path" | "text" | "operation">;

export interface Survey {
  /** The folder that the run began in. */
  cwd?: string;
  /** Why the run or its record is not whole, one sentence each. */
  incomplete: string[];
  /** The first change of each file. */
  changes: SurveyedChange[];
}

/** The gaps in which a whole call may be lost. */
const LOSSES = new Set<GapEvent["kind"]>(["corrupt-line", "long-line"]);

export function surveyRun(transcript: string): Survey {
  const facts: SessionFacts = {};
  const changes = new Map<string, SurveyedChange>();
  const losses = new Map<GapEvent["kind"], string>();
  let cwd: string | undefined;
  let ending: { failure?: string } | undefined;
  readSession(transcript, (event) => {
    if (event.type === "facts") {
      Object.assign(facts, event.facts);
      cwd ??= facts.cwd;
    } else if (event.type === "run" && event.status !== "warning") {
      const cause = clip(squeeze(redact(event.message)), 200);
      ending = event.status === "failed" ? { failure: `the run did not finish: ${cause}` } : {};
    } else if (event.type === "gap" && !losses.has(event.kind)) {
      // A format that records no ending shows a crash only by the call that it left open.
      if (LOSSES.has(event.kind) || (event.kind === "unfinished-call" && !ending)) losses.set(event.kind, event.detail);
    } else if (event.type === "result" && (event.outcome === "ok" || event.outcome === "failed")) {
      for (const act of actsOf(event.call, { ...event, outcome: event.outcome }, facts)) {
        if (act.type !== "change" || !act.certain || changes.has(act.path)) continue;
        changes.set(act.path, { at: act.at, path: act.path, text: act.text, operation: act.operation });
      }
    }
  });
  return { cwd, incomplete: [ending?.failure ?? [], ...losses.values()].flat(), changes: [...changes.values()] };
}
