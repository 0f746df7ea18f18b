// The request and the steps around some moments of a session, read in one pass that holds only a few events.
import * as z from "zod/mini";
import { kept, stepSaidIn } from "../auditor/brief/steps.ts";
import { pathWithin } from "../platform/portable-path.ts";
import { clipMiddle, squeeze } from "../platform/text.ts";
import { actsOf } from "../session/call-acts.ts";
import type { ResultEvent, SessionEvent, SessionFacts } from "../session/events.ts";
import { withPrompt } from "../session/given-prompt.ts";
import { readSession } from "../session/read.ts";

const STEPS_BEFORE = 3;
const STEPS_AFTER = 2;
const STEP_CHARS = 240;
const REQUEST_CHARS = 600;

const stepSchema = z.object({
  line: z.number(),
  /** Who spoke or what was done, such as `RUN`. */
  label: z.string(),
  text: z.string(),
  /** Set for a call that did not end well. */
  outcome: z.optional(z.string()),
  /** Set for the step that broke the rule. */
  breach: z.optional(z.boolean()),
});

export const surroundingsSchema = z.object({
  /** What the user had last typed. */
  request: z.optional(z.string()),
  steps: z.array(stepSchema),
  /** Such as `commit 1a2b3c4` or `file src/a.ts`. */
  concerns: z.optional(z.string()),
});

export type Surroundings = z.output<typeof surroundingsSchema>;

interface Step {
  event: SessionEvent;
  outcome?: ResultEvent["outcome"];
}

interface Around {
  request?: SessionEvent;
  steps: Step[];
  stillAfter: number;
  concerns?: string;
}

function concernOf({ call, outcome, ...ending }: ResultEvent, facts: SessionFacts, root: string): string | undefined {
  if (outcome !== "ok" && outcome !== "failed") return undefined;
  const acts = actsOf(call, { ...ending, outcome }, facts);
  const [sha] = acts.flatMap((act) => (act.type === "commit" && act.sha) || []);
  const [path] = acts.flatMap(
    (act) => ((act.type === "change" || act.type === "read") && pathWithin(root, act.path)) || [],
  );
  return sha ? `commit ${sha.slice(0, 12)}` : path && `file ${path}`;
}

function worded(id: string, { request, steps, concerns }: Around, root: string): Surroundings {
  const short = (text: string, chars: number): string => clipMiddle(squeeze(kept(text, chars)), chars);
  const asked = request && stepSaidIn(request, root);
  return {
    request: asked && short(asked.text, REQUEST_CHARS),
    steps: steps.flatMap(({ event, outcome = "ok" }) => {
      const said = stepSaidIn(event, root);
      if (!said) return [];
      return {
        line: event.at.line,
        label: short(`${event.at.agent ? "SUB-AGENT " : ""}${said.label}`, 60),
        text: short(said.text, STEP_CHARS),
        ...(outcome !== "ok" && { outcome }),
        ...(event.at.id === id && { breach: true }),
      };
    }),
    concerns: concerns && short(concerns, STEP_CHARS),
  };
}

/** By the id of each call or record. All text is redacted. */
export function readSurroundings(
  { transcript, root, prompt }: { transcript: string; root: string; prompt?: string },
  ids: Set<string>,
): Map<string, Surroundings> {
  const found = new Map<string, Around>();
  const facts: SessionFacts = {};
  let recent: Step[] = [];
  let open: Around[] = [];
  let request: SessionEvent | undefined;
  const noteResult = (result: ResultEvent): void => {
    const steps = [...recent, ...[...found.values()].flatMap((around) => around.steps)];
    const step = steps.find(({ event }) => event.type === "call" && event.at.id === result.call.at.id);
    if (step) step.outcome = result.outcome;
    const around = found.get(result.call.at.id);
    if (around) around.concerns = concernOf(result, facts, root);
  };
  const take = (event: SessionEvent): void => {
    if (event.type === "facts" && !event.at.agent) Object.assign(facts, event.facts);
    if (event.type === "result") noteResult(event);
    if (event.type !== "prompt" && event.type !== "prose" && event.type !== "call") return;
    if (event.type === "prompt" && event.via === "skill") return;
    if (event.type === "prompt" && (event.via === "typed" || event.via === "command")) request = event;
    const step = { event };
    for (const around of open) around.steps.push(step);
    open = open.filter((around) => --around.stillAfter > 0);
    if (ids.has(event.at.id) && !found.has(event.at.id)) {
      const around = { request, steps: [...recent, step], stillAfter: STEPS_AFTER };
      found.set(event.at.id, around);
      open.push(around);
    }
    recent = [...recent, step].slice(-STEPS_BEFORE);
  };
  readSession(transcript, withPrompt(prompt, take));
  return new Map([...found].map(([id, around]) => [id, worded(id, around, root)]));
}
