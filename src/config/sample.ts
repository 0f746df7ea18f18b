import * as z from "zod/mini";
import { asArray, asObject, asString, isObject, type JsonObject } from "../platform/json.ts";
import type { ConfigFile } from "./files.ts";
import { configSchema, USER_ONLY } from "./schema.ts";

export const SCHEMA_FILE = "config.schema.json";

const HEADING = `# yaml-language-server: $schema=./${SCHEMA_FILE}
## Every setting is optional, and is shown with its default. To change one, remove the "# " before it
## and before the section that holds it.

v: 1`;

function settingLines(path: string[], setting: JsonObject, leftOut: string[]): string[] {
  if (leftOut.includes(path.join("."))) return [];
  const indent = "  ".repeat(path.length - 1);
  const choices = asArray(setting.enum).join(" | ");
  const comment = `## ${indent}${asString(setting.description)}${choices && ` (${choices})`}`;
  const key = `# ${indent}${path.at(-1)}:`;
  if (!isObject(setting.properties)) {
    const shown = JSON.stringify(setting.default)?.replace(/^"([a-z][\w ]*)"$/i, "$1");
    return [comment, shown === undefined ? key : `${key} ${shown}`];
  }
  const inner = Object.entries(setting.properties);
  return [comment, key, ...inner.flatMap(([name, each]) => settingLines([...path, name], asObject(each), leftOut))];
}

/** A config that changes nothing: each setting that its owner may give, as a comment. */
export function sampleConfig(owner: ConfigFile["owner"]): string {
  const leftOut = ["v", ...(owner === "project" ? USER_ONLY : [])];
  const blocks = Object.entries(z.toJSONSchema(configSchema, { io: "input" }).properties ?? {}).map(([name, setting]) =>
    settingLines([name], asObject(setting), leftOut).join("\n"),
  );
  return `${[HEADING, ...blocks.filter(Boolean)].join("\n\n")}\n`;
}
