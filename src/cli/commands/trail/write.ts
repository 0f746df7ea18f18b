import { buffer } from "node:stream/consumers";
import { readRunRecords } from "../../../close/run-record.ts";
import { decodeText } from "../../../platform/encoding.ts";
import { UserError } from "../../../platform/errors.ts";
import { isFolder, readNamedText } from "../../../platform/files.ts";
import { findProject } from "../../../platform/project.ts";
import { counted } from "../../../platform/text.ts";
import { type Backfill, backfillTrail } from "../../../trail/backfill.ts";
import { TRAIL_FOLDER } from "../../../trail/folder.ts";
import { runningSession } from "../../../trail/open.ts";
import { typedPath } from "../../../trail/query/files.ts";
import { recordJson, recordVerdict } from "../../../trail/record/from-tools.ts";
import type { TrailRecord } from "../../../trail/record/schema.ts";
import { workingFolder } from "../../define.ts";
import { namedSessionId } from "../../named-transcript.ts";
import { respond, table, warn } from "../../output.ts";
import { showProgress } from "../../progress.ts";
import type { Options } from "./answer.ts";

interface RecordOptions extends Options {
  session?: string;
  critic?: string;
  verdict?: string;
  reason?: string;
  file?: string[];
}

async function record(path: string | undefined, options: RecordOptions): Promise<TrailRecord> {
  const cwd = workingFolder(options);
  const [project, now] = [findProject(cwd), new Date()];
  const { critic, verdict, reason } = options;
  const session = namedSessionId(options.session, cwd) ?? runningSession(cwd)?.sessionId;
  if (critic || verdict || reason || options.file) {
    if (path) throw new UserError("A record's file and a verdict's flags cannot go together", "Give one or the other");
    if (!critic || !verdict) throw new UserError("A verdict needs both --critic and --verdict");
    if (!session) throw new UserError("No session is running here", "Name one with --session");
    const files = options.file?.map((file) => typedPath(project, cwd, file));
    return recordVerdict(project, session, { critic, verdict, reason, files }, now);
  }
  const named = path === "-" ? undefined : path;
  if (!named && process.stdin.isTTY)
    throw new UserError("There is nothing to record", "Give a file, or --critic and --verdict");
  const text = named ? readNamedText(named) : decodeText(await buffer(process.stdin));
  return recordJson(project, text, named ?? "Standard input", { session_id: session, timestamp: now.toISOString() });
}

export async function recordCommand(path: string | undefined, options: RecordOptions): Promise<void> {
  respond(
    options,
    await record(path, options),
    ({ session_id, iterations = [], final_status = "no status" }) =>
      `Recorded in ${TRAIL_FOLDER}/${session_id}.json: ${counted(iterations.length, "iteration")}, ${final_status}`,
  );
}

function renderBackfill({ applied, transcripts, sessions, up_to_date, changed_nothing }: Backfill): string {
  const rows = sessions.map(({ session_id, timestamp, files, record }) => [
    session_id,
    timestamp.slice(0, 10),
    files,
    record,
  ]);
  const done = `${applied ? "Wrote" : "Would write"} ${counted(sessions.length, "record")} from ${counted(transcripts, "transcript")}`;
  const summary = `${done}: ${up_to_date} up to date, ${changed_nothing} changed nothing.`;
  if (rows.length === 0) return summary;
  return `${table(["SESSION", "DAY", "FILES", "RECORD"], rows)}\n\n${summary}${applied ? "" : " Add --apply to write them."}`;
}

export async function backfillCommand(options: Options & { transcripts?: string; apply?: boolean }): Promise<void> {
  const { transcripts, apply = false } = options;
  if (transcripts && !isFolder(transcripts))
    throw new UserError(`${transcripts} is not a folder`, "Give --transcripts a folder of sessions");
  const result = await backfillTrail(workingFolder(options), {
    auditsOf: readRunRecords,
    transcripts,
    apply,
    progress: showProgress("Reading sessions"),
  });
  for (const { transcript, why } of result.skipped) warn(`Skipped ${transcript}: ${why}`);
  respond(options, result, renderBackfill);
}
