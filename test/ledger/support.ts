import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import Ajv from "ajv";
import addFormats from "ajv-formats";
import { expect } from "vitest";
import { append } from "../../src/ledger/append.ts";
import { writeFiles } from "../support/scratch.ts";

export const LEDGER = ".claude/session-ledger.jsonl";

let compiled = null;
export function fitsSchema(event) {
  compiled ??= addFormats(new Ajv()).compile(
    JSON.parse(readFileSync(".build/schemas/session-ledger.schema.json", "utf8")),
  );
  return compiled(event);
}

/** Every line of a ledger, each held to the published schema. */
export function validLines(root) {
  const lines = readFileSync(join(root, LEDGER), "utf8").split("\n");
  expect(lines.pop()).toBe("");
  const events = lines.map((line) => JSON.parse(line));
  expect(events.filter((event) => !fitsSchema(event))).toEqual([]);
  return events;
}

export const brief = (events) => events.map((event) => `${event.item_type} ${event.item_name}`);
export const names = (items) => items.map(({ name }) => name);
export const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
export const use = (root, item_name, more = {}) => append(root, { item_type: "skill", item_name, ...more });
export const inHome = (files) => writeFiles(homedir(), files);

export const described = (name, description = `About ${name}`, more = "") =>
  `---\nname: ${name}\ndescription: ${description}\n${more}---\nDo the work.\n`;

/** The files of a marketplace named `market`, with each plugin's files by its name. */
export function marketplaceFiles(plugins) {
  const listed = Object.keys(plugins).map((name) => ({ name, source: `./${name}` }));
  const files = {
    ".claude-plugin/marketplace.json": JSON.stringify({ name: "market", owner: { name: "Test" }, plugins: listed }),
  };
  for (const [name, own] of Object.entries(plugins)) {
    files[`${name}/.claude-plugin/plugin.json`] = JSON.stringify({ name });
    for (const [path, content] of Object.entries(own)) files[`${name}/${path}`] = content;
  }
  return files;
}
