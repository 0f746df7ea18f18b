// Changes checks.yml in place, so that a person's edits and comments survive.
import { readText, writeAtomic } from "../platform/files.ts";
import { shortHash } from "../platform/hash.ts";
import { asObject, isObject, type JsonObject } from "../platform/json.ts";
import { library } from "../platform/libraries.ts";
import type { Entry, Note } from "../rulebook/checks-file.ts";

const HEADER = ` Written by \`session-audit compile\` from your instruction files. Commit it.
 You may edit, add or delete a check: the next compile leaves your change alone.`;

/** The keys that compile itself moves on, whoever wrote the rest. */
const BOOKKEEPING = new Set(["source", "also", "review", "sum"]);
const FLOW_CHARS = 100;

export interface Changes {
  /** By place in the file: the keys to set on an entry, what takes its place, or that it goes. */
  old: Map<number, { set: JsonObject } | { replace: JsonObject } | "remove">;
  added: JsonObject[];
  notes: Note[];
  compiled: Record<string, string[]>;
  written: string[];
}

function sorted(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(sorted);
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.keys(value)
      .sort()
      .map((key) => [key, sorted(value[key])]),
  );
}

export function sumOf(fields: JsonObject): string {
  const own = Object.fromEntries(Object.entries(fields).filter(([key]) => !BOOKKEEPING.has(key)));
  return shortHash(JSON.stringify(sorted(own))).slice(-6);
}

export const isEdited = ({ written, sum }: Entry): boolean => sum !== sumOf(written);

/** True where the file changed. */
export function writeChecks(path: string, { old, added, notes, compiled, written }: Changes): boolean {
  const yaml = library("yaml");
  const before = readText(path) ?? "";
  const parsed = yaml.parseDocument(before);
  const document: InstanceType<typeof yaml.Document> = yaml.isMap(parsed.contents)
    ? parsed
    : new yaml.Document({ v: 1 });
  if (document !== parsed) document.commentBefore = HEADER;
  const nodeOf = (value: unknown, mayFlow: boolean = true): unknown => {
    const node = document.createNode(value, { aliasDuplicateObjects: false });
    yaml.visit(node, {
      Collection(_key, each): void {
        each.flow = (mayFlow || each !== node) && JSON.stringify(each).length <= FLOW_CHARS;
      },
    });
    return node;
  };
  const entryNode = (fields: JsonObject): unknown => nodeOf({ ...fields, sum: sumOf(fields) }, false);
  const list = document.get("checks");
  const checks = yaml.isSeq(list) ? list : new yaml.YAMLSeq();
  const items = checks.items.flatMap((item, index) => {
    const change = old.get(index);
    if (change === "remove") return [];
    if (change && "replace" in change) return entryNode(change.replace);
    if (!change || !yaml.isMap(item)) return item;
    for (const [key, value] of Object.entries(change.set)) {
      if (value === undefined) item.delete(key);
      else item.set(key, nodeOf(value));
    }
    return item;
  });
  const spaced = [...items, ...added.map(entryNode)].map((item, index) =>
    Object.assign(asObject(item), { spaceBefore: index > 0 }),
  );
  document.set("checks", Object.assign(checks, { flow: false, items: spaced }));
  if (notes.length > 0) document.set("notes", nodeOf(notes, false));
  else document.delete("notes");
  document.set("compiled", document.createNode(compiled, { aliasDuplicateObjects: false }));
  document.set("written", document.createNode(written));
  const after = document.toString({ lineWidth: 0 });
  if (after !== before) writeAtomic(path, after);
  return after !== before;
}
