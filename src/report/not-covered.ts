// What the counts leave out, one sentence each.
import { counted } from "../platform/text.ts";
import { type CountedSession, isWithin, type Window } from "./counted.ts";
import { countOf } from "./digest.ts";
import { type Gathered, oneEach } from "./gather.ts";

const NAMED_FILES = 5;

function sentencesOf(notes: [count: number, noun: string, rest: string][]): string[] {
  return notes.flatMap(([count, noun, rest]) => (count > 0 ? `${counted(count, noun)} ${rest}` : []));
}

/** What is missing within the sessions that were counted. */
export class Omissions {
  pruned = 0;
  audited = 0;
  private uncoded = 0;
  private leads = 0;
  private readonly gaps: Record<string, number> = {};

  add({ pruned, audited, uncoded, works, gaps }: CountedSession): void {
    if (pruned) this.pruned += 1;
    if (audited) this.audited += 1;
    this.uncoded = Math.max(this.uncoded, uncoded);
    for (const { leads } of works) this.leads += leads;
    for (const [kind, count] of Object.entries(gaps)) this.gaps[kind] = countOf(this.gaps, kind) + count;
  }

  sentences(): string[] {
    const gaps = (...kinds: string[]): number => kinds.reduce((sum, kind) => sum + countOf(this.gaps, kind), 0);
    return sentencesOf([
      [
        this.uncoded,
        "rule",
        this.audited > 0
          ? `counted only in the ${counted(this.audited, "session")} that the auditor read`
          : "not counted: only the auditor can judge such rules",
      ],
      [this.leads, "doubtful moment", "not counted as broken: code could not be sure"],
      [this.pruned, "session", "known only by stored counts: the transcript is gone or unreadable"],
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
    ]);
  }
}

/** `omissions`, with what only the machine that holds the transcripts knows. */
export function notCovered(
  { sessions, unreadable, elsewhere }: Gathered,
  window: Window,
  omissions: string[],
): string[] {
  const digests = oneEach(sessions).map(({ digest }) => digest);
  const isDated = !isWithin(window, "");
  const today = digests.filter(
    ({ basis, stretches }) => basis === "today" && (!isDated || stretches.some(({ day }) => isWithin(window, day))),
  );
  return [
    ...sentencesOf([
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
    ]),
    ...omissions,
    ...sentencesOf([
      [
        digests.filter(({ started }) => isDated && !started).length,
        "session",
        `left out by ${window.since ? "--since" : "--until"}: the transcript has no times`,
      ],
      [elsewhere, "transcript", "of other projects left out: --all adds them"],
      [unreadable.length, "file", "could not be read"],
    ]),
    ...[...new Set(unreadable.map(({ error }) => error))].slice(0, NAMED_FILES),
  ];
}
