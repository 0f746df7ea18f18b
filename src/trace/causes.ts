import { redact } from "../platform/redact.ts";
import { clip, clipMiddle, printable, squeeze } from "../platform/text.ts";
import type { Call, ResultEvent } from "../session/events.ts";
import { mainPrograms } from "./goals.ts";
import type { Cause, Failure, ScannedAttempt } from "./report.ts";

const TELLING = /\b(?:error|fatal|fail(?:ed|ure)?|conflict|not found|no such|denied|cannot|timed out|aborted)\b/i;
const MAX_LINE_CHARS = 500;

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

/** The line that says why: a command's first complaint, or else a message's first line. */
function tellingLine({ call, outcome, output }: ResultEvent): string {
  const command = call.action.type === "shell" ? call.action.command : undefined;
  // A refusal often repeats the command, on several lines if it has them.
  const text = outcome !== "failed" && command && command.length > 3 ? output.replaceAll(command, "…") : output;
  const ran = outcome === "failed" && command !== undefined;
  return (
    text.split("\n").find((line) => (ran ? line.length <= MAX_LINE_CHARS && TELLING.test(line) : line.trim())) ?? ""
  );
}

function causeOf(result: ResultEvent): string {
  const line = clip(printable(redact(tellingLine(result))), MAX_LINE_CHARS);
  const general = PARTICULARS.reduce((rest, [pattern, mark]) => rest.replace(pattern, mark), line);
  if (/\p{L}{2}/u.test(general)) return clip(squeeze(general), 160);
  const { call, exitCode } = result;
  if (exitCode === undefined) return "no cause is given";
  const program = call.action.type === "shell" ? mainPrograms(call.action).at(-1)?.name : call.tool;
  return `${excerpt(program ?? "the shell", 60)} exited with ${exitCode}`;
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
