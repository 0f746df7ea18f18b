import { UserError } from "../platform/errors.ts";
import { parseJson } from "../platform/json.ts";
import { eventSchema } from "./event-schema.ts";
import { describeMisfit } from "./json-file.ts";
import { visitLines } from "./read.ts";

const MAX_LISTED = 100;

export interface Validation {
  path: string;
  exists: boolean;
  valid: number;
  invalid: number;
  /** The first invalid lines. */
  errors: { line: number; message: string }[];
}

/** Holds each line to the published schema. Blank lines are not counted. */
export function validateLedger(path: string, { mustExist }: { mustExist: boolean }): Validation {
  const result: Validation = { path, exists: false, valid: 0, invalid: 0, errors: [] };
  const reject = (line: number, message: string): void => {
    result.invalid += 1;
    if (result.errors.length < MAX_LISTED) result.errors.push({ line, message });
  };
  result.exists = visitLines(path, {
    line(bytes, start, end, line): undefined {
      const text = bytes.toString("utf8", start, end);
      if (!text.trim()) return;
      const value = parseJson(text);
      const { error } = eventSchema.safeParse(value);
      if (error) reject(line, value === undefined ? "it is not one whole JSON record" : describeMisfit(error));
      else result.valid += 1;
    },
    tooLong: (line) => reject(line, "it is too long to read"),
  });
  if (mustExist && !result.exists) throw new UserError(`Cannot read ${path}: there is no such file`, "Check the path");
  return result;
}
