import { readRunRecords } from "../../src/close/run-record.ts";
import { logFault } from "../../src/platform/log.ts";
import { recordSession } from "../../src/trail/record-session.ts";

const [sessionId = "", cwd = "", transcript] = process.argv.slice(2);

recordSession({ sessionId, cwd, transcript, audits: readRunRecords(sessionId) }).catch((error) =>
  logFault("trail-close", error),
);
