export { eventSchema as schema } from "../../../src/ledger/event-schema.ts";
