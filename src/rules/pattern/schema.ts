// The check language as people and models write it. Only its types reach the guard.
import * as z from "zod/mini";
import { regexFault } from "./regex.ts";

const text = z.string().check(z.minLength(1), z.maxLength(600));
const oneOrMore = <Item extends z.ZodMiniType>(item: Item): z.ZodMiniUnion<[Item, z.ZodMiniArray<Item>]> =>
  z.union([item, z.array(item).check(z.minLength(1), z.maxLength(40))]);
const regex = text.check(
  z.superRefine((source, context) => {
    const message = regexFault(source);
    if (message) context.addIssue({ code: "custom", message });
  }),
);
const texts = z.optional(oneOrMore(text));
const regexes = z.optional(oneOrMore(regex));
const flag = z.optional(z.boolean());
const count = z.optional(z.int().check(z.minimum(0)));

const FIELDS = {
  run: texts,
  whole: flag,
  typed: regexes,
  line: regexes,
  output: regexes,
  folder: texts,
  ok: flag,
  subject: regexes,
  message: regexes,
  branch: regexes,
  force: flag,
  text: regexes,
  files: texts,
  moreFilesThan: count,
  moreLinesThan: count,
  path: texts,
  added: regexes,
  code: regexes,
  removed: regexes,
  around: regexes,
  operation: z.optional(oneOrMore(z.enum(["edit", "write", "create", "delete"]))),
  name: regexes,
  input: regexes,
  by: z.optional(z.enum(["main", "sub"])),
  agent: regexes,
};

const GIT = ["subject", "message", "branch", "force", "text", "files", "output", "folder"] as const;
const CALL = ["name", "input", "output", "ok"] as const;

/** What each kind of moment can be asked, besides who acted. */
const FIELDS_OF = {
  command: ["run", "whole", "typed", "line", "output", "folder", "branch", "ok"],
  commit: [...GIT, "moreFilesThan", "moreLinesThan"],
  push: GIT,
  "pull-request": GIT,
  branch: ["name"],
  edit: ["path", "added", "code", "removed", "around", "operation", "branch"],
  read: ["path"],
  search: CALL,
  tool: CALL,
  skill: CALL,
  agent: CALL,
  request: ["text"],
  reply: ["text"],
  finish: ["text"],
  end: ["text"],
} as const satisfies Record<string, readonly (keyof typeof FIELDS)[]>;

export type MomentKind = keyof typeof FIELDS_OF;

const kind = z.enum(Object.keys(FIELDS_OF) as [MomentKind, ...MomentKind[]]);
const fields = z.strictObject({ is: z.optional(kind), ...FIELDS });

export type Fields = z.output<typeof fields>;

function strayField(is: MomentKind, given: Fields[]): string | undefined {
  const allowed: string[] = [...FIELDS_OF[is], "is", "not", "by", "agent"];
  const stray = given.flatMap(Object.keys).find((key) => !allowed.includes(key));
  return stray && `has \`${stray}\`, and \`is: ${is}\` takes only ${FIELDS_OF[is].join(", ")}`;
}

const selector = z.strictObject({ is: kind, ...FIELDS, not: z.optional(oneOrMore(fields)) }).check(
  z.superRefine((value, context) => {
    const message = strayField(value.is, [value, value.not ?? []].flat());
    if (message) context.addIssue({ code: "custom", message });
  }),
);
const selectors = oneOrMore(selector);

export type Selector = z.output<typeof selector>;

export const patternOptions = z
  .strictObject({
    when: selectors,
    if: z.optional(selectors),
    unless: z.optional(selectors),
    needs: z.optional(selectors),
    needsAll: z.optional(z.array(selectors).check(z.minLength(1), z.maxLength(12))),
    since: z.optional(z.union([z.enum(["session", "turn"]), z.strictObject({ after: selectors })])),
    same: z.optional(z.enum(["path", "folder", "name"])),
    must: z.optional(oneOrMore(z.strictObject({ ...fields.shape, not: z.optional(oneOrMore(fields)) }))),
    ask: z.optional(text),
    finding: z.optional(text),
  })
  .check(
    z.superRefine(({ when, must, needs, needsAll, since, same }, context) => {
      const wanted = [must ?? []].flat();
      for (const { is } of [when].flat()) {
        const message = strayField(is, wanted);
        if (message) context.addIssue({ code: "custom", message, path: ["must"] });
      }
      if ((since || same) && !needs && !needsAll)
        context.addIssue({
          code: "custom",
          message: "means nothing without `needs`",
          path: [since ? "since" : "same"],
        });
    }),
  );

export type PatternOptions = z.output<typeof patternOptions>;
