import { parseDocument } from "yaml";
import { asObject, type JsonObject } from "../../platform/json.ts";

const FRONT_MATTER = /^\s*---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/;

/** The host accepts values that YAML does not, such as `description: Use when: …`. */
function readLoosely(text: string): JsonObject {
  const entries = text.split(/\n(?=[\w-]+:)/).flatMap((entry) => {
    const [, key, value = ""] = /^([\w-]+):([\s\S]*)/.exec(entry) ?? [];
    return key ? [[key, value.trim().replace(/^[>|][+-]?\s+|^["']|["']$/g, "")]] : [];
  });
  return Object.fromEntries(entries);
}

function readFields(text: string): JsonObject {
  try {
    const document = parseDocument(text, { logLevel: "silent" });
    return document.errors.length > 0 ? readLoosely(text) : asObject(document.toJS());
  } catch {
    return readLoosely(text);
  }
}

export function splitFrontMatter(text: string): { fields: JsonObject; body: string } {
  const [whole = "", fields = ""] = FRONT_MATTER.exec(text) ?? [];
  return { fields: readFields(fields), body: text.slice(whole.length) };
}
