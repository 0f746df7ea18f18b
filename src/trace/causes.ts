import { redact } from "../platform/redact.ts";
import { clip, clipMiddle, printable, squeeze } from "../platform/text.ts";
import type { Call, ResultEvent } from "../session/events.ts";
import { goalsOf } from "./goals.ts";
import type { Cause, Failure, ScannedAttempt } from "./report.ts";

const TELLING = /\b(?:error|fatal|fail(?:ed|ure)?|conflict|not found|no such|denied|cannot|timed out)\b/i;
const STATUS_LINE = /^(?:Exit code \d+|Command exited with code \d+)$/;

/** What differs between failures that have one cause. */
const PARTICULARS: [RegExp, string][] = [
  [/<\/?tool_use_error>/g, ""],
  [/(?<!\w)(?:`[^`]*`|'[^']*'|\\?"[^"]*")(?!\w)/g, "…"],
  [/(?<![^\s(])(?:[^\s/\\]*[/\\][^\s:,)]*|[\w-]+\.[a-z]{1,4}(?=[\s:,)]|$))/g, "…"],
  [/\b(?:[0-9a-f]{7,}|\d[\d.]*[a-z]{0,2})\b/g, "N"],
];

/** Text from a trace, made fit to leave it. */
export function excerpt(text: string, length: number): string {
  return clipMiddle(printable(redact(text)).trim(), length);
}

function inputOf({ action, input }: Call): string {
  if (action.type === "shell") return action.command;
  if (action.type === "read") return action.path;
  if (action.type === "change") return [...new Set(action.changes.map(({ path }) => path))].join(", ");
  return Object.values(input)
    .filter((value) => typeof value === "string")
    .join(" ");
}

function causeOf({ call, outcome, output, exitCode }: ResultEvent): string {
  const command = call.action.type === "shell" ? call.action.command : "";
  // A refusal often repeats the command, on several lines if it has them.
  const text = outcome !== "failed" && command.length > 3 ? output.replaceAll(command, "…") : output;
  const lines = text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line && !STATUS_LINE.test(line));
  const ran = outcome === "failed" && call.action.type === "shell";
  const line = ran ? lines.find((candidate) => TELLING.test(candidate)) : lines[0];
  if (line === undefined) {
    const what = ran ? excerpt(goalsOf(call, false).at(-1)?.split(" ").slice(0, 2).join(" ") ?? "", 60) : call.tool;
    return `${what} ${exitCode === undefined ? `was ${outcome === "failed" ? "reported as failed" : outcome}` : `exited with ${exitCode}`}`;
  }
  const general = PARTICULARS.reduce(
    (rest, [pattern, mark]) => rest.replace(pattern, mark),
    clip(printable(redact(line)), 400),
  );
  return clip(squeeze(general), 160);
}

export function failureOf(result: ResultEvent, kind: Failure["kind"]): Failure {
  const { at, call } = result;
  return {
    call_id: at.id,
    tool: call.tool,
    kind,
    line: at.line,
    call_line: call.at.line,
    file: at.file,
    agent: call.at.agent,
    input: excerpt(inputOf(call), 300),
    message: excerpt(result.output, 500),
    exit_code: result.exitCode,
    cause: causeOf(result),
    recovered: false,
  };
}

/** Like failures together, the commonest first. */
export function groupByCause(attempts: ScannedAttempt[]): Cause[] {
  const groups = new Map<string, Cause>();
  for (const { id, failures } of attempts) {
    for (const { cause, kind, tool, recovered, line, input } of failures) {
      const key = `${kind} ${tool} ${cause}`;
      const example = { attempt: id, line, input };
      const group = groups.get(key) ?? { cause, kind, tool, count: 0, recovered_count: 0, attempts: [], example };
      groups.set(key, group);
      group.count += 1;
      group.recovered_count += Number(recovered);
      if (group.attempts.at(-1) !== id) group.attempts.push(id);
    }
  }
  return [...groups.values()].sort((one, other) => other.count - one.count);
}
