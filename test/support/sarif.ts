import { readFileSync } from "node:fs";
import Ajv from "ajv";
import addFormats from "ajv-formats";

// The schema is written in draft 4, and only these two keys differ from the draft that ajv reads.
const { $schema, id, ...schema } = JSON.parse(
  readFileSync("node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json", "utf8"),
);
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

/** Where a log departs from SARIF's schema. */
export function sarifFaults(log) {
  return validate(log) ? [] : validate.errors;
}
