export { runRecordSchema as schema } from "../../../src/close/run-record.ts";
