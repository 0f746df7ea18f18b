import { timeOf } from "../../platform/time.ts";
import type { ChangeAct, CommitAct } from "../../session/acts.ts";
import { actsOf } from "../../session/call-acts.ts";
import type { Place, PromptEvent, ResultEvent, SessionEvent, SessionFacts, UsageEvent } from "../../session/events.ts";
import { isKnown } from "../../shell/program.ts";
import { marksOfNewLines, quote } from "./excerpts.ts";
import type { ToProjectPath } from "./project-paths.ts";
import type { Change, Commit, Request, TrailRecord } from "./schema.ts";

const REQUEST_LENGTH = 2000;
const REASON_LENGTH = 600;
const MAX_CHANGES = 5000;
/** After this many calls that change nothing, what the agent last said no longer explains what it does. */
const REASON_LASTS_CALLS = 3;
/** Questions to the trail are not part of it. */
const OWN_COMMAND = /^(?:session-audit:)?(?:audit-trail|session-audit)$/;

function placeOf({ id, turn, line, time }: Place): Pick<Request, "id" | "turn" | "line" | "time"> {
  return { id, turn, line, time: Number.isNaN(timeOf(time)) ? undefined : time };
}

function wordsOf({ via, text, command = "", question }: PromptEvent): string | undefined {
  if (via === "skill" || OWN_COMMAND.test(command)) return undefined;
  if (via === "command") return `/${command} ${text}`;
  return via === "answer" ? `${question} → ${text}` : text || "(an image)";
}

/** Folds a session's events into its record. */
export class RecordBuilder {
  readonly facts: SessionFacts = {};
  private readonly requests: Request[] = [];
  private readonly changes = new Map<string, Change>();
  private readonly files = new Set<string>();
  private readonly commits: Commit[] = [];
  /** By sub-agent; the main agent is "". */
  private readonly said = new Map<string, { text: string; callsSince: number }>();
  private readonly tokens = new Map<string, number>();
  private cacheReads = 0;
  private lastWorkTurn = -1;
  private times?: { first: string; last: string };

  constructor(private readonly locate: ToProjectPath) {}

  take(event: SessionEvent): void {
    const { time } = placeOf(event.at);
    if (time) this.times = { first: this.times?.first ?? time, last: time };
    if (event.type === "facts") Object.assign(this.facts, event.facts);
    else if (event.type === "prompt") this.takePrompt(event);
    else if (event.type === "prose") this.takeProse(event.text, event.at);
    else if (event.type === "result") this.takeResult(event);
    else if (event.type === "usage") this.takeUsage(event);
  }

  get didWork(): boolean {
    return this.files.size > 0 || this.commits.length > 0;
  }

  /** `critics` are the sub-agents whose tokens count as overhead. */
  record(sessionId: string, fallbackTime: string, critics: string[]): TrailRecord {
    const sum = (agents: Iterable<string>): number =>
      [...new Set(agents)].reduce((total, agent) => total + (this.tokens.get(agent) ?? 0), 0);
    const [tokens, overhead] = [sum(this.tokens.keys()), sum(critics)];
    const share = overhead > 0 && overhead < tokens ? overhead / (tokens - overhead) : undefined;
    return {
      session_id: sessionId,
      timestamp: this.times?.last ?? fallbackTime,
      started_at: this.times?.first,
      operation: "session",
      branch: this.facts.branch,
      cost: { tokens, cache_read_tokens: this.cacheReads, overhead_pct: share && Math.round(share * 1000) / 10 },
      files_changed: [...this.files],
      // What was asked after the last change explains none.
      requests: this.requests
        .filter(({ turn }) => turn <= this.lastWorkTurn || !this.didWork)
        .map((request) => ({ ...request, reply: request.reply && quote(request.reply, REASON_LENGTH) })),
      changes: [...this.changes.values()],
      commits: this.commits,
    };
  }

  private takePrompt(event: PromptEvent): void {
    this.said.delete("");
    const words = wordsOf(event);
    if (words) this.requests.push({ ...placeOf(event.at), text: quote(words, REQUEST_LENGTH) });
  }

  private takeProse(text: string, { agent, turn }: Place): void {
    this.said.set(agent ?? "", { text, callsSince: 0 });
    const request = this.requests.at(-1);
    if (!agent && request?.turn === turn) request.reply = text;
  }

  private takeUsage({ at, input, output, cacheRead, cacheWrite }: UsageEvent): void {
    const agent = at.agent ?? "";
    this.tokens.set(agent, (this.tokens.get(agent) ?? 0) + input + output + cacheWrite);
    this.cacheReads += cacheRead;
  }

  private takeResult(result: ResultEvent): void {
    const { call, outcome } = result;
    if (outcome !== "ok" && outcome !== "failed") return;
    const said = this.said.get(call.at.agent ?? "");
    const reason = said && said.callsSince <= REASON_LASTS_CALLS ? said.text : undefined;
    if (said && call.action.type !== "change" && call.action.type !== "bookkeeping") said.callsSince += 1;
    for (const act of actsOf(call, { ...result, outcome }, this.facts)) {
      if (act.type === "change" && act.certain) this.takeChange(act, reason);
      if (act.type === "commit" && act.certain && act.succeeded) this.takeCommit(act);
    }
  }

  private takeChange({ at, path, operation, added, removed }: ChangeAct, reason: string | undefined): void {
    const located = this.locate(path);
    if (!located) return;
    const file = quote(located, REQUEST_LENGTH);
    this.files.add(file);
    this.lastWorkTurn = Math.max(this.lastWorkTurn, at.turn);
    if (this.changes.size >= MAX_CHANGES) return;
    const key = `${at.id} ${file}`;
    const marks = [this.changes.get(key)?.wrote ?? [], marksOfNewLines(added ?? "", removed ?? "")].flat();
    const why = reason && quote(reason, REASON_LENGTH);
    this.changes.set(key, { ...placeOf(at), file, operation, reason: why, wrote: marks.join(" ") || undefined });
  }

  private takeCommit({ at, folder, sha, message, branch }: CommitAct): void {
    if (isKnown(folder) && this.locate(folder) === undefined) return;
    const [subject = ""] = (message ?? "").split("\n");
    const { time, turn } = placeOf(at);
    this.lastWorkTurn = Math.max(this.lastWorkTurn, turn);
    this.commits.push({
      sha,
      subject: subject && isKnown(subject) ? quote(subject, 200) : undefined,
      branch,
      time,
      turn,
    });
  }
}
