// What config may say for each kind of check. It stands apart from the kinds, so that the guard need not load zod.
import * as z from "zod/mini";
import { patternOptions } from "./pattern/schema.ts";

const texts = z.array(z.string().check(z.minLength(1), z.maxLength(300))).check(z.minLength(1));

/** Other words by which a user asks for the action, such as "dev server". */
const requestWords = z.optional(texts);

const flag = z.optional(z.boolean());

const OPTIONS = {
  "ask-first": z.strictObject({
    commands: z.optional(texts),
    action: z.optional(z.enum(["add-dependency", "delete-file"])),
    askedBy: requestWords,
  }),
  "branch-name": z.strictObject({ prefixes: z.optional(texts), lowerCase: flag }),
  "commit-message": z.strictObject({
    conventional: flag,
    /** The only types that a Conventional Commit may have. */
    types: z.optional(texts),
    maxSubject: z.optional(z.int().check(z.minimum(1))),
    noEmoji: flag,
    noFinalPeriod: flag,
    firstLetter: z.optional(z.enum(["upper", "lower"])),
    oneLine: flag,
    signOff: flag,
    /** A ticket's key, such as PAY-12, must be in the message. */
    ticket: flag,
    forbiddenWords: z.optional(texts),
  }),
  "forbidden-command": z.strictObject({
    commands: texts,
    /** Forms of those commands that are allowed. */
    except: z.optional(texts),
    askedBy: requestWords,
  }),
  "forbidden-phrase": z.strictObject({
    phrases: z.optional(texts),
    emoji: flag,
    /** Where in a message it is forbidden. Anywhere, where this is left out. */
    at: z.optional(z.enum(["start", "end"])),
  }),
  "forbidden-text": z.strictObject({
    texts,
    /** Globs. Without them, every file of code. */
    files: z.optional(texts),
    except: z.optional(texts),
    extensions: z.optional(texts),
    tests: z.optional(z.enum(["only", "except"])),
  }),
  pattern: patternOptions,
  "protected-branch": z.strictObject({
    branches: texts,
    never: z.array(z.enum(["commit", "push", "force-push"])).check(z.minLength(1)),
  }),
  "protected-path": z.strictObject({
    paths: texts,
    except: z.optional(texts),
    never: z.array(z.enum(["edit", "create", "delete", "read", "stage"])).check(z.minLength(1)),
    askedBy: requestWords,
    /** The rule only wants the agent to ask first. */
    unasked: flag,
  }),
  "required-command": z.strictObject({
    /** Any one of these. `test`, `lint`, `typecheck`, `build` and `format` stand for any tool of that kind. */
    run: texts,
    before: z.enum(["commit", "push", "pull-request", "finishing"]),
    mustPass: flag,
    /** The rule holds only after edits to files with these endings. */
    extensions: z.optional(texts),
  }),
  "tool-choice": z.strictObject({ use: z.string().check(z.minLength(1)), instead: texts }),
};

export type KindId = keyof typeof OPTIONS;
export type OptionsOf<Id extends KindId> = z.output<(typeof OPTIONS)[Id]>;

export function optionsSchema(id: KindId): z.ZodMiniType {
  return OPTIONS[id];
}
