import { counted } from "../platform/text.ts";
import { countOf } from "./digest.ts";
import type { Work } from "./distinct-work.ts";
import type { Gathered, Session } from "./gather.ts";

const NAMED_FILES = 5;

/** What the counts leave out, one sentence each. */
export function notCovered(gathered: Gathered, sessions: Session[], works: Work[], since?: string): string[] {
  const { unreadable, elsewhere } = gathered;
  const digests = sessions.map(({ digest }) => digest);
  const gaps = (...kinds: string[]): number =>
    digests.reduce((sum, digest) => kinds.reduce((more, kind) => more + countOf(digest.gaps, kind), sum), 0);
  const today = digests.filter(({ basis }) => basis === "today");
  const undated = gathered.sessions.filter(({ digest }) => since && !digest.started).length;
  const notes: [count: number, noun: string, rest: string][] = [
    [
      today.filter(({ cwd }) => cwd).length,
      "session",
      "judged by today's rules: no record or git history shows all that held then",
    ],
    [
      today.filter(({ cwd }) => !cwd).length,
      "session",
      "judged by today's user rules alone: the project's folder is not on this machine",
    ],
    [
      digests.reduce((most, { uncoded }) => Math.max(most, uncoded), 0),
      "rule",
      "not counted: only the auditor can judge such rules",
    ],
    [
      works.reduce((sum, { stretch }) => sum + stretch.leads.length, 0),
      "doubtful moment",
      "not counted as broken: code could not be sure",
    ],
    [
      sessions.filter(({ pruned }) => pruned).length,
      "session",
      "known only by stored counts: the transcript is gone or unreadable",
    ],
    [gaps("missing-subagent"), "sub-agent", "not checked: the transcript is missing"],
    [gaps("corrupt-line", "long-line"), "line", "skipped: torn, corrupt or too long"],
    [
      gaps("unfinished-call", "unclear-result", "orphan-result"),
      "call",
      "not checked: the call or its outcome is not recorded",
    ],
    [
      gaps("unknown-tool", "unknown-command"),
      "call",
      "not checked in full: what the tool or command starts is not known",
    ],
    [gaps("cut-stream"), "stream", "cut before the end of the run"],
    [gaps("past-limit"), "part", "skipped: too large to follow"],
    [undated, "session", "left out by --since: the transcript has no times"],
    [elsewhere, "transcript", "of other projects left out: --all adds them"],
    [unreadable.length, "file", "could not be read"],
  ];
  const errors = [...new Set(unreadable.map(({ error }) => error))].slice(0, NAMED_FILES);
  return [...notes.flatMap(([count, noun, rest]) => (count > 0 ? `${counted(count, noun)} ${rest}` : [])), ...errors];
}
