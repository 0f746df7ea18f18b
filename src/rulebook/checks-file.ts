// checks.yml: what a model made of the instruction files. It is data, and all that it can do is check.
import { dirname, join } from "node:path";
import * as z from "zod/mini";
import { projectConfigPath, userConfigPath } from "../config/files.ts";
import { parseConfigText } from "../config/parse.ts";
import { errorMessage, UserError } from "../platform/errors.ts";
import { shortHash } from "../platform/hash.ts";
import { asObject, asString, type JsonObject } from "../platform/json.ts";
import { memoized } from "../platform/memoized.ts";
import { checkHeading, type Locate, parseCheckPart, parseKind } from "./handwritten.ts";
import { ruleId } from "./ids.ts";
import type { CheckUse, InstructionFile } from "./rule.ts";

export type Owner = "project" | "user";

export const citationSchema = z.object({ file: z.string(), line: z.int(), quote: z.string() });

/** `passage` is the hash of its section when it was compiled. */
const tiedCitation = z.extend(citationSchema, { passage: z.optional(z.string()) });

/** What an entry has beside the options of its kind. With no `kind` it is left to the auditor's reading. */
export const entryHeading = {
  ...checkHeading,
  kind: z.optional(z.string()),
  source: z.optional(tiedCitation),
  also: z.optional(z.array(tiedCitation)),
  examples: z.optional(z.object({ breaks: z.array(z.unknown()), keeps: z.array(z.unknown()) })),
  /** The model has yet to see this entry's hits or fault. Until then it gives only leads. */
  review: z.optional(z.literal("due")),
  dropped: z.optional(z.object({ why: z.string(), check: z.optional(z.string()) })),
  /** Of the entry as it was compiled: where it no longer fits, a person has edited the entry. */
  sum: z.optional(z.string()),
};

export const builtinOptions = z.strictObject({
  rule: z.enum(["commit-authorization", "ai-attribution", "unverified-claim"]),
  actions: z.optional(z.array(z.enum(["commit", "push"])).check(z.minLength(1))),
});

/** What the model noticed about the files themselves, for `advise`. */
export const noteSchema = z.extend(citationSchema, {
  kind: z.enum(["conflict", "repeat", "vague"]),
  other: z.optional(citationSchema),
  why: z.string(),
  rewrite: z.string(),
});

export const fileShape = {
  v: z._default(z.literal(1), 1),
  checks: z._default(z.array(z.unknown()), []),
  notes: z._default(z.array(noteSchema), []),
  /** By file, the sections that were read: each one's hash, then its heading. */
  compiled: z._default(z.record(z.string(), z.array(z.string())), {}),
  /** Each check that a compile left here: its id, then the hashes of its sentences. One with no entry was deleted. */
  written: z._default(z.array(z.string()), []),
};

const headingSchema = z.object(entryHeading);

export type Citation = z.output<typeof citationSchema>;
export type Note = z.output<typeof noteSchema>;

export interface Entry extends z.output<typeof headingSchema> {
  use?: CheckUse;
  /** As it stands in the file. */
  written: JsonObject;
  line: number;
}

export interface ChecksFile {
  entries: Entry[];
  notes: Note[];
  compiled: Record<string, string[]>;
  written: { id: string; sentences: string[] }[];
  /** Entries whose checks cannot be used, or why the whole file cannot. */
  faults: string[];
}

export function checksPath(owner: Owner, root: string): string {
  return join(dirname(owner === "user" ? userConfigPath() : projectConfigPath(root)), "checks.yml");
}

/** A file that only its user has is compiled into their own config folder, never into the project. */
export function ownerOf({ path }: Pick<InstructionFile, "path">): Owner {
  return /^[~/]|^[A-Za-z]:|\.local\.md$/.test(path) ? "user" : "project";
}

export function parseEntry(written: unknown, locate: Locate): Omit<Entry, "line"> {
  const heading = parseCheckPart(headingSchema, written, locate);
  const own = Object.fromEntries(Object.entries(asObject(written)).filter(([key]) => !(key in entryHeading)));
  const entry = { ...heading, written: asObject(written) };
  if (heading.kind === "builtin") {
    const { rule, actions } = parseCheckPart(builtinOptions, own, locate);
    return { ...entry, use: { check: rule, options: { actions } } };
  }
  if (heading.kind === undefined && Object.keys(own).length === 0) return entry;
  const { kind, options } = parseKind(heading.kind ?? "pattern", own, locate);
  return { ...entry, use: { check: kind.id, options } };
}

/** What can be read of a faulty entry, so that its rule is left to the auditor and not lost. */
function salvaged(written: JsonObject, line: number, taken: Map<string, Entry>): Entry | undefined {
  const own = checkHeading.id.safeParse(written.id).data;
  const source = tiedCitation.safeParse(written.source).data;
  const text = asString(written.text);
  if (!own && !source && !text) return undefined;
  return { id: own && !taken.has(own) ? own : `${own ?? "check"}-line-${line}`, text, source, written, line };
}

function parseFile(path: string, text: string): ChecksFile {
  const { values, lineOf } = parseConfigText(path, text);
  if (Number(values.v) > 1) throw new UserError(`${path} was written by a newer session-audit`);
  // A misspelt `checks` would pass for a file that has none.
  const schema = "checks" in values ? z.object(fileShape) : z.strictObject(fileShape);
  const file = parseCheckPart<z.output<typeof schema>>(schema, values, (keys) => `${path}:${lineOf(keys)}`);
  const faults: string[] = [];
  const entries = new Map<string, Entry>();
  for (const [index, written] of file.checks.entries()) {
    const locate: Locate = (keys) => `${path}:${lineOf(["checks", index, ...keys])}`;
    const line = lineOf(["checks", index]);
    try {
      const entry = parseEntry(written, locate);
      const twin = entries.get(entry.id);
      if (twin) throw new UserError(`${locate(["id"])}: the check at line ${twin.line} has the id \`${twin.id}\` too`);
      entries.set(entry.id, { ...entry, line });
    } catch (error) {
      faults.push(errorMessage(error));
      const entry = salvaged(asObject(written), line, entries);
      if (entry) entries.set(entry.id, entry);
    }
  }
  const written = file.written.map((each) => each.split(" ")).map(([id = "", ...sentences]) => ({ id, sentences }));
  return { entries: [...entries.values()], notes: file.notes, compiled: file.compiled, written, faults };
}

export function unreadableChecks(fault: string): ChecksFile {
  return { entries: [], notes: [], compiled: {}, written: [], faults: [fault] };
}

/** Never throws: a damaged file must not stop an audit. Many sessions share one file, so a text is parsed once. */
export const parseChecksFile = memoized((path: string) =>
  memoized((text: string): ChecksFile => {
    try {
      return parseFile(path, text);
    } catch (error) {
      return unreadableChecks(errorMessage(error));
    }
  }),
);

export const sentenceHash = (text: string): string => shortHash(ruleId(text)).slice(-8);

export function deletedChecks({ written, entries }: ChecksFile): ChecksFile["written"] {
  return written.filter(({ id }) => !entries.some((entry) => entry.id === id));
}

export function compiledHashes({ compiled }: ChecksFile): Set<string> {
  return new Set(Object.values(compiled).flatMap((sections) => sections.map((each) => each.split(" ")[0] ?? "")));
}
