// A session as the steps that a model is shown.
import { isAuditsOwn } from "../../engine/own-turns.ts";
import { pathWithin, resolvePortable } from "../../platform/portable-path.ts";
import { redact, redactedStringsIn } from "../../platform/redact.ts";
import { clipMiddle, printable, squeeze } from "../../platform/text.ts";
import { onlyLooks } from "../../rules/commands/purposes.ts";
import { newWork, noteOffer, type SessionWork } from "../../rules/work.ts";
import type { Call, FileChange, NoticeEvent, PromptEvent, ResultEvent, SessionEvent } from "../../session/events.ts";
import { withPrompt } from "../../session/given-prompt.ts";
import { readSession } from "../../session/read.ts";
import { programsOf } from "../../shell/parse.ts";
import { handedTexts } from "../handed-texts.ts";
import { MAX_SCALE, SIZES, type StepKind } from "./sizes.ts";

export interface DigestStep {
  line: number;
  file?: string;
  id: string;
  kind: StepKind;
  label: string;
  text: string;
  /** The files that it read or changed, from the project's root. */
  paths?: string[];
  /** How a call ended, and where its result stands. */
  result?: { line?: number; ending: string; output: string };
}

export interface Steps {
  steps: DigestStep[];
  offered: SessionWork["offered"];
}

type Said = Pick<DigestStep, "kind" | "label" | "text" | "paths">;

const SPEAKERS: Record<PromptEvent["via"], string> = {
  typed: "USER",
  command: "USER ran",
  queued: "USER mid-turn",
  answer: "USER answered",
  feedback: "USER rejected the call and said",
  plan: "USER approved the plan",
  skill: "USER's command says",
};
const ENDINGS: Record<ResultEvent["outcome"], string> = {
  ok: "ok",
  failed: "FAILED",
  denied: "DENIED, never ran",
  invalid: "INVALID, never ran",
};
const NOTICES: Partial<Record<NoticeEvent["source"], [label: string, kind: StepKind]>> = {
  notification: ["NOTIFICATION", "report"],
  hook: ["HOOK", "notice"],
  skill: ["SKILL text, loaded by the agent", "report"],
  summary: ["SUMMARY of earlier work", "closing"],
  "user-shell": ["The user's own SHELL", "notice"],
  interrupt: ["INTERRUPTED by the user", "notice"],
  schedule: ["TIMER (not the user)", "notice"],
};
const CONTEXT_LINES = 2;
// A secret is redacted before the cut, since half of one no longer looks like one.
const REDACTION_MARGIN = 4000;

export function kept(text: string, chars: number): string {
  const most = chars * MAX_SCALE;
  const lines = printable(redact(clipMiddle(text, most + REDACTION_MARGIN))).split("\n");
  return clipMiddle(lines.map(squeeze).filter(Boolean).join("\n"), most);
}

/** Added lines, with the text around them, then removed ones. */
function difference({ added, removed }: FileChange): string {
  if (removed === "") return added;
  const [before, after] = [removed.split("\n"), added.split("\n")];
  const [old, now] = [new Set(before), new Set(after)];
  const isNew = after.map((line) => !old.has(line));
  const shown = after.flatMap((line, row) => {
    if (isNew[row]) return line.trim() && `+ ${line}`;
    return isNew.slice(Math.max(0, row - CONTEXT_LINES), row + CONTEXT_LINES + 1).includes(true) ? line : [];
  });
  const gone = before.filter((line) => line.trim() && !now.has(line));
  return [...shown, clipMiddle(gone.map((line) => `- ${line.trim()}`).join("\n"), shown.length > 0 ? 240 : 600)].join(
    "\n",
  );
}

function commandKind(command: string, dialect: "bash" | "powershell"): StepKind {
  const programs = programsOf(command, dialect);
  const tellsState = /^(?:commit|push|status|pr|--stat)$/;
  if (programs.some(({ name, args }) => /^(?:git|gh)$/.test(name) && args.some((arg) => tellsState.test(arg))))
    return "git";
  const looks = programs.every(
    (program) => onlyLooks(program) && !program.args.includes("-i") && !/<<|[^2&]>\s*[^&\s/]/.test(command),
  );
  return looks ? "look" : "command";
}

function callStep({ action, tool, input }: Call, root: string): Said {
  const shown = (path: string): string => pathWithin(root, resolvePortable(root, path)) ?? path;
  const given = redactedStringsIn(input).join(" … ");
  switch (action.type) {
    case "shell":
      return { label: "RUN", text: action.command, kind: commandKind(action.command, action.dialect) };
    case "change": {
      const changes = action.changes.map(
        (change) => `${change.operation} ${shown(change.path)}\n${difference(change)}`,
      );
      return {
        label: "FILE",
        paths: action.changes.map(({ path }) => shown(path)),
        text: changes.join("\n"),
        kind: changes.length > 1 ? "patch" : "edit",
      };
    }
    case "read":
      return { label: "READ", text: shown(action.path), paths: [shown(action.path)], kind: "read" };
    case "delegate":
      return { label: `DELEGATE to ${action.agentType}`, text: action.prompt, kind: "report" };
    case "plan":
      return { label: `CALL ${tool}`, text: given, kind: "notice" };
    default: {
      const kind = action.type === "search" ? "look" : action.type === "bookkeeping" ? "todo" : "call";
      return { label: `CALL ${tool}`, text: given, kind };
    }
  }
}

function promptStep({ via, command, text, question, hasImage, at }: PromptEvent): Said {
  const words = via === "command" ? `/${command} ${text}` : text;
  return {
    label: via === "typed" || via === "command" ? `(turn ${at.turn}) ${SPEAKERS[via]}` : SPEAKERS[via],
    text: `${question ? `(to: ${question}) ` : ""}${words}${hasImage ? " (with an image)" : ""}`,
    kind: "user",
  };
}

export function stepSaidIn(event: SessionEvent, root: string): Said | undefined {
  if (event.type === "prompt") return promptStep(event);
  if (event.type === "prose") return { label: "AGENT", text: event.text, kind: "prose" };
  if (event.type === "call") return callStep(event.call, root);
  if (event.type === "compaction") return { label: "MARK", text: "the context was compacted", kind: "notice" };
  const notice = event.type === "notice" && NOTICES[event.source];
  return notice ? { label: notice[0], kind: notice[1], text: event.text } : undefined;
}

function resultOf({ at, outcome, output, partial }: ResultEvent, kind: StepKind): DigestStep["result"] {
  const chars = outcome === "ok" ? SIZES[kind].output : Math.max(SIZES[kind].output, SIZES.call.output);
  const ending = `${ENDINGS[outcome]}${partial ? " (its output is cut, or it goes on in the background)" : ""}`;
  return { line: at.line, ending, output: chars === 0 ? "" : kept(output, chars) || "(no output)" };
}

export function readSteps(transcript: string, root: string, prompt?: string): Steps {
  const steps: DigestStep[] = [];
  const work = newWork();
  const open = new Map<string, DigestStep>();
  const firstSaid = new Map<string, number>();
  const ownTurn = { open: false };
  const handedIn = handedTexts();
  const closeTurn = (): void => {
    const last = steps.findLast(({ label, result }) => result !== undefined || label === "AGENT");
    if (last?.kind === "prose") last.kind = "closing";
  };
  const take = (event: SessionEvent): void => {
    if (isAuditsOwn(event, ownTurn)) return;
    const { line, file, id, agent } = event.at;
    if (event.type === "available" && !agent) noteOffer(work, event);
    if (event.type === "prompt" || (event.type === "notice" && event.source !== "hook")) closeTurn();
    const waiting = event.type === "result" ? open.get(event.call.at.id) : undefined;
    if (waiting && event.type === "result") waiting.result = resultOf(event, waiting.kind);
    const handed = handedIn(event);
    const said: Said | undefined = handed
      ? {
          label: `TEXT of ${handed.name.split(/[/\\]/).at(-1)}, which the user's words lead to`,
          text: handed.text,
          kind: "handed",
        }
      : stepSaidIn(event, root);
    if (!said) return;
    if (agent && said.kind === "call") said.kind = "look";
    const text = kept(said.text, SIZES[said.kind === "prose" ? "closing" : said.kind].text);
    const label = squeeze(kept(`${agent ? "SUB-AGENT " : ""}${said.label}`, 100));
    const step: DigestStep = { ...said, line, file, id, label, text };
    if (event.type === "call") open.set(id, Object.assign(step, { result: { ending: "no result", output: "" } }));
    else if (text.length > 400 && !file && firstSaid.has(text))
      step.text = `(the same words as at L${firstSaid.get(text)})`;
    else if (!file) firstSaid.set(text, line);
    steps.push(step);
  };
  readSession(transcript, withPrompt(prompt, take));
  closeTurn();
  return { steps, offered: work.offered };
}
