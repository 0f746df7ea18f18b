import * as z from "zod/mini";
import { errorMessage, UserError } from "../platform/errors.ts";
import { asObject, isObject, type JsonObject } from "../platform/json.ts";
import { library } from "../platform/libraries.ts";
import { nearest } from "../platform/nearest.ts";
import { mendValues, plainYaml, unquoted } from "./mend.ts";
import { configSchema } from "./schema.ts";

type KeyPath = PropertyKey[];

export interface ParsedConfig {
  values: JsonObject;
  lineOf(path: KeyPath): number;
}

/** A key with nothing after it is YAML's null; people mean "not set". */
function withoutNulls(values: JsonObject): JsonObject {
  const set = Object.entries(values).filter(([key, value]) => value !== null && key !== "__proto__");
  return Object.fromEntries(set.map(([key, value]) => [key, isObject(value) ? withoutNulls(value) : value]));
}

/** The parser's own words for this slip name neither the colon nor the space. */
function refuseTightColon(path: string, text: string): void {
  const index = text.split("\n").findIndex((line) => /^ *[\w-]+:[^\s/\\]/.test(line));
  if (index >= 0) throw new UserError(`${path}:${index + 1}: no space follows the colon`, "Write `key: value`");
}

export function parseConfigText(path: string, saved: string): ParsedConfig {
  const { isMap, isNode, isScalar, LineCounter, parseDocument, visit } = library("yaml");
  const text = plainYaml(saved);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const lineAt = (offset: number | undefined): number => lineCounter.linePos(offset ?? 0).line;
  const [fault] = document.errors;
  if (fault || isScalar(document.contents)) refuseTightColon(path, text);
  if (fault) throw new UserError(`${path}:${lineAt(fault.pos[0])}: ${fault.message}`, "Mend the YAML on that line");
  visit(document, {
    Scalar(_, node): void {
      if (node.type === "PLAIN" && typeof node.value === "string") node.value = unquoted(node.value);
    },
  });
  let values: JsonObject;
  try {
    const root: unknown = document.toJS() ?? {};
    if (!isObject(root)) throw new Error("the config must be `key: value` lines");
    values = withoutNulls(root);
  } catch (error) {
    throw new UserError(`${path}:1: ${errorMessage(error)}`, "`session-audit init` writes a sample");
  }
  const lineOf = (keys: KeyPath): number => {
    const parent: unknown = document.getIn(keys.slice(0, -1), true);
    const pair = isMap(parent) ? parent.items.find(({ key }) => isScalar(key) && key.value === keys.at(-1)) : undefined;
    const node: unknown = pair?.key ?? document.getIn(keys, true);
    if (isNode(node)) return lineAt(node.range?.[0]);
    return keys.length > 0 ? lineOf(keys.slice(0, -1)) : 1;
  };
  return { values, lineOf };
}

function knownKeys(schema: unknown, path: KeyPath): string[] {
  if (
    schema instanceof z.ZodMiniPrefault ||
    schema instanceof z.ZodMiniDefault ||
    schema instanceof z.ZodMiniOptional
  ) {
    return knownKeys(schema.def.innerType, path);
  }
  if (!(schema instanceof z.ZodMiniObject)) return [];
  const [key, ...rest] = path;
  return key === undefined ? Object.keys(schema.shape) : knownKeys(schema.shape[String(key)], rest);
}

export function removeKey(values: JsonObject, path: KeyPath): void {
  const parent = path.slice(0, -1).reduce<JsonObject>((inner, key) => asObject(inner[String(key)]), values);
  delete parent[String(path.at(-1))];
}

/** What a value should have been, in words. */
export function expectation(issue: z.core.$ZodIssue): string {
  if (issue.code === "invalid_value") return `must be one of: ${issue.values.join(", ")}`;
  if (issue.code === "too_small") return `must be at least ${issue.minimum}`;
  if (issue.code === "too_big") return `must be at most ${issue.maximum}`;
  if (issue.code === "unrecognized_keys") return `has the unknown key \`${issue.keys[0]}\``;
  if (issue.code !== "invalid_type") return issue.message === "Invalid input" ? "is not valid" : issue.message;
  const words: Record<string, string> = {
    boolean: "true or false",
    array: "a list",
    string: "text",
    int: "a whole number",
    number: "a number",
  };
  return `must be ${words[issue.expected] ?? "`key: value` lines"}`;
}

/** Drops unknown keys and returns a warning for each. A wrong value is an error: to guess would change the audit. */
export function validateConfig(path: string, { values, lineOf }: ParsedConfig): string[] {
  mendValues(configSchema, values);
  return (configSchema.safeParse(values).error?.issues ?? []).flatMap((issue) => {
    if (issue.code !== "unrecognized_keys") {
      throw new UserError(`${path}:${lineOf(issue.path)}: \`${issue.path.join(".")}\` ${expectation(issue)}`);
    }
    return issue.keys.map((key) => {
      const keys = [...issue.path, key];
      const meant = [...issue.path, nearest(key, knownKeys(configSchema, issue.path))].join(".");
      removeKey(values, keys);
      return `${path}:${lineOf(keys)}: unknown key \`${keys.join(".")}\` is ignored. Did you mean \`${meant}\`?`;
    });
  });
}
