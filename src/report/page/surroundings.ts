// Reads, for each moment, what was asked and done around it.
import { redact, redactedStringsIn } from "../../platform/redact.ts";
import { clipMiddle } from "../../platform/text.ts";
import type { Call, SessionEvent } from "../../session/events.ts";
import { readSession } from "../../session/read.ts";
import type { Moment } from "../report.ts";

const BEFORE = 4;
const AFTER = 3;
const STEP_CHARS = 500;
const MOMENT_CHARS = 1500;

export interface Step {
  who: "user" | "agent" | "call";
  label: string;
  text: string;
  line: number;
  outcome?: string;
  isMoment?: boolean;
  /** How many steps before it are not shown. */
  skipped?: number;
}

function callText({ action, input }: Call): string {
  if (action.type === "shell") return action.command;
  if (action.type === "read") return action.path;
  if (action.type !== "change") return redactedStringsIn(input).join(" ");
  return action.changes.map(({ path, added }) => `${path}\n${added}`).join("\n");
}

function stepOf(event: SessionEvent): Step | undefined {
  const { line, agent } = event.at;
  if (event.type === "prompt" && event.via !== "skill") {
    const text =
      event.via === "command" && !event.text.startsWith("/") ? `/${event.command} ${event.text}` : event.text;
    return { who: "user", label: "You", text, line };
  }
  if (event.type === "prose" && !agent) return { who: "agent", label: "Agent", text: event.text, line };
  if (event.type !== "call") return undefined;
  return { who: "call", label: `${agent ? "Sub-agent: " : ""}${event.call.tool}`, text: callText(event.call), line };
}

/** Redacted whole before it is cut, since half a secret no longer looks like one. */
function shown(step: Step, more: Partial<Step>): Step {
  const text = clipMiddle(redact(step.text).trim(), more.isMoment ? MOMENT_CHARS : STEP_CHARS);
  return structuredClone({ ...step, ...more, text });
}

interface Scene {
  steps: Step[];
  moment: Step;
  skipped: number;
  after: number;
}

function readScenes(transcript: string, ids: Set<string>): Map<string, Scene> {
  const scenes = new Map<string, Scene>();
  const running = new Map<string, Step>();
  const recent: Step[] = [];
  let request: Step | undefined;
  let sinceRequest = 0;
  readSession(transcript, (event) => {
    const { id } = event.at;
    const call = event.type === "result" ? running.get(id) : undefined;
    if (call && event.type === "result" && running.delete(id) && event.outcome !== "ok") call.outcome = event.outcome;
    const step = stepOf(event);
    if (!step) return;
    if (step.who === "call") running.set(id, step);
    for (const scene of scenes.values()) if (scene.after++ < AFTER) scene.steps.push(step);
    if (ids.has(id) && !scenes.has(id)) {
      const opening = request && !recent.includes(request) ? [request] : [];
      const skipped = opening.length > 0 ? sinceRequest - BEFORE : 0;
      scenes.set(id, { steps: [...opening, ...recent, step], moment: step, skipped, after: 0 });
    }
    [request, sinceRequest] = step.who === "user" ? [step, 0] : [request, sinceRequest + 1];
    if (recent.push(step) > BEFORE) recent.shift();
  });
  return scenes;
}

/** The steps around each moment whose transcript can still be read. */
export function surroundingsOf(
  moments: Moment[],
  progress: (done: number, total: number) => void,
): Map<Moment, Step[]> {
  const found = new Map<Moment, Step[]>();
  const transcripts = [...new Set(moments.filter(({ pruned }) => !pruned).map(({ transcript }) => transcript))];
  transcripts.forEach((transcript, index) => {
    const own = moments.filter((moment) => moment.transcript === transcript);
    try {
      const scenes = readScenes(transcript, new Set(own.map(({ id }) => id)));
      for (const moment of own) {
        const scene = scenes.get(moment.id);
        const steps = scene?.steps.map((step, at) =>
          shown(step, { isMoment: step === scene.moment, skipped: at === 1 ? scene.skipped : 0 }),
        );
        if (steps) found.set(moment, steps);
      }
    } catch {
      // The host prunes transcripts at any time. The page then shows the quote alone.
    }
    progress(index + 1, transcripts.length);
  });
  return found;
}
