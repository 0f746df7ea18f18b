export { configSchema as schema } from "../../../src/platform/config/schema.ts";
