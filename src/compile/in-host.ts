// The compile as a skill. Hooks hand a read-only sub-agent its briefs and write the file, so nothing needs a permission.
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { parseAnswerText } from "../headless/answer-text.ts";
import { errorMessage, UserError } from "../platform/errors.ts";
import { writeAtomic } from "../platform/files.ts";
import { privateTempFolder, sessionFileName } from "../platform/folders.ts";
import { type HookInput, type HookOutput, replyExactly } from "../platform/hook.ts";
import { asString } from "../platform/json.ts";
import { COMPILER } from "../platform/own-names.ts";
import { type Format, readStored, writeStored } from "../platform/store.ts";
import { sessionFolder } from "../session/claude/subagent-files.ts";
import { looseAnswerSchema } from "./answer-format.ts";
import { applyAnswer } from "./apply.ts";
import { writeCompileBrief } from "./brief.ts";
import { pastSessions } from "./history.ts";
import { type Job, planJob, requireSources } from "./job.ts";
import { outcomeOf, outcomeText } from "./outcome.ts";

const MAX_ANSWERS = 4;

const roundSchema = z.object({ answers: z.int(), refused: z.array(z.string()) });
type Round = z.output<typeof roundSchema>;
const ROUND: Format<Round> = { holds: "a compile under way", parser: roundSchema, cache: true };

/** What the sub-agent is told next. With no `round` to keep, the compile is over. */
interface Next {
  text: string;
  round?: Round;
}

const closing = (text: string): Next => ({ text: replyExactly(text) });

function nextFor(job: Job, round: Round, brief: string, isOver: boolean): Next {
  const transcripts = pastSessions(job.root, undefined);
  if (job.stage === "done" || isOver) return closing(outcomeText(outcomeOf(job, transcripts, round.refused)));
  writeAtomic(brief, writeCompileBrief(job, transcripts), 0o600);
  return { text: `Your ${round.answers > 0 ? "second " : ""}brief is in this file:\n${brief}`, round };
}

function takeAnswer(text: string, { answers, refused }: Round, cwd: string, brief: string): Next {
  const round = { answers: answers + 1, refused };
  const parsed = parseAnswerText(looseAnswerSchema, text);
  if ("problem" in parsed) {
    if (round.answers >= MAX_ANSWERS - 1) throw new UserError(`the model gave no usable answer: ${parsed.problem}`);
    return {
      text: `Your answer cannot be used: ${parsed.problem}\nAnswer once more, with only the JSON that the brief asks for.`,
      round,
    };
  }
  const job = planJob({ cwd });
  if (job.stage !== "done")
    round.refused = [...refused, ...applyAnswer(job, parsed.answer, pastSessions(job.root, undefined))];
  return nextFor(planJob({ cwd }), round, brief, job.stage !== "read" || round.answers >= MAX_ANSWERS);
}

/** For the compiler's SubagentStart and each of its SubagentStops. */
export function guideCompiler(input: HookInput, cwd: string): HookOutput | undefined {
  if (input.agentType !== COMPILER || !input.transcriptPath) return undefined;
  const name = sessionFileName(input.agentId ?? "compiler");
  const path = join(privateTempFolder("compiles"), `${name}.json`);
  // The session's own folder is the one place outside the project that a sub-agent may read without a prompt.
  const brief = join(sessionFolder(input.transcriptPath), `session-audit-compile-${name}.md`);
  const starts = input.event === "SubagentStart";
  const round = readStored(path, ROUND);
  if (!starts && !round) return undefined;
  let next: Next;
  try {
    next =
      round && !starts
        ? takeAnswer(asString(input.fields.last_assistant_message) ?? "", round, cwd, brief)
        : nextFor(requireSources(planJob({ cwd })), { answers: 0, refused: [] }, brief, false);
  } catch (error) {
    next = closing(`The compile did not finish: ${errorMessage(error)}`);
  }
  if (next.round) writeStored(path, ROUND, next.round);
  else for (const file of [path, brief]) rmSync(file, { force: true });
  return starts
    ? { hookSpecificOutput: { hookEventName: "SubagentStart", additionalContext: next.text } }
    : { decision: "block", reason: next.text };
}
