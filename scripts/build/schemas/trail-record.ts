export { recordSchema as schema } from "../../../src/trail/record/schema.ts";
