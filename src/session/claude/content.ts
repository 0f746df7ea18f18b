import { asArray, asObject, type JsonObject } from "../../platform/json.ts";

/** A message's content is a string or a list of blocks. */
export function blocksOf(content: unknown): JsonObject[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : asArray(content).map(asObject);
}

export function textOf(content: unknown): string {
  if (typeof content === "string") return content;
  return blocksOf(content)
    .map((block) => block.text)
    .filter((text) => typeof text === "string")
    .join("\n");
}

/** The text between `<name>` and `</name>`. */
export function tagged(text: string, name: string): string | undefined {
  const start = text.indexOf(`<${name}>`);
  const end = start === -1 ? -1 : text.indexOf(`</${name}>`, start);
  return end === -1 ? undefined : text.slice(start + name.length + 2, end).trim();
}

/** The text without any `<name>…</name>` part. */
export function withoutTag(text: string, name: string): string {
  const [first = "", ...rest] = text.split(`<${name}>`);
  const close = `</${name}>`;
  return (
    first + rest.map((part) => (part.includes(close) ? part.slice(part.indexOf(close) + close.length) : part)).join("")
  );
}
