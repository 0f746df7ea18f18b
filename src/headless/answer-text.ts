// A model's answer, from text to data.
import * as z from "zod/mini";
import { expectation } from "../config/parse.ts";
import { asObject, isObject, type JsonObject, parseJson } from "../platform/json.ts";

import { redact } from "../platform/redact.ts";
import { clip, printable, squeeze } from "../platform/text.ts";

const MAX_LINE_CHARS = 300;

/** Models like to wrap JSON in a fence or a sentence, and to write null for what they leave out. */
function jsonIn(text: string): unknown {
  const fenced = /^```(?:json)?\s*\n([\s\S]*)\n```/m.exec(text)?.[1] ?? "";
  const from = (start: number): unknown => parseJson(text.slice(start, text.lastIndexOf("}") + 1));
  return withoutNulls(parseJson(text) ?? parseJson(fenced) ?? from(text.indexOf("{")) ?? from(text.search(/\{\s*"/)));
}

function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, each]) => (each === null ? [] : [[key, withoutNulls(each)]])),
  );
}

export function parseWith<T>(schema: z.ZodMiniType<T>, value: unknown): { answer: T } | { problem: string } {
  const { data, error } = schema.safeParse(value);
  const [issue] = error?.issues ?? [];
  if (!issue) return { answer: data as T };
  return { problem: `${issue.path.length > 0 ? `\`${issue.path.join(".")}\`` : "it"} ${expectation(issue)}` };
}

export function parseAnswerText<T>(schema: z.ZodMiniType<T>, text: string): { answer: T } | { problem: string } {
  const json = jsonIn(text);
  return json === undefined ? { problem: "the answer holds no JSON object" } : parseWith(schema, json);
}

/** A model's free text, safe to show and to store. */
export function modelsLine(text: string, length: number = MAX_LINE_CHARS): string {
  return clip(squeeze(printable(redact(text))), length);
}

export function jsonSchemaOf(schema: z.ZodMiniType): JsonObject {
  const { $schema: _dialect, ...rest } = asObject(z.toJSONSchema(schema, { io: "input", target: "draft-7" }));
  return rest;
}
