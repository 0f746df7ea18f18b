import { readRunRecords } from "../../close/run-record.ts";
import { logFault } from "../../platform/log.ts";
import { recordSession } from "../../trail/record-session.ts";

const [sessionId = "", cwd = "", transcript] = process.argv.slice(2);

recordSession({ sessionId, cwd, transcript, audits: readRunRecords(sessionId) }).catch((error) =>
  logFault("trail-close", error),
);
