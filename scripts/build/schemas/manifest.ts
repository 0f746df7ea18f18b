export { manifestSchema as schema } from "../../../src/trace/manifest-format.ts";
