// What the user decided with `dismiss` and `guard`. It is theirs alone, so it lives in the state folder.
import * as z from "zod/mini";
import { UserError } from "../platform/errors.ts";
import { readText, writeAtomic } from "../platform/files.ts";
import { parseJson } from "../platform/json.ts";
import { rememberProject } from "../platform/known-projects.ts";
import { withLock } from "../platform/lock.ts";
import { askedPath, choicesPath, findProject } from "../platform/project.ts";
import { guardModeSchema } from "./rules.ts";

const choicesSchema = z.object({
  v: z.literal(1),
  /** With `finding`, one breach was wrong; without, the whole rule is muted. */
  dismissals: z.array(
    z.object({
      rule_id: z.optional(z.string()),
      finding: z.optional(z.string()),
      reason: z.string(),
      time: z.string(),
    }),
  ),
  guard: z.record(z.string(), guardModeSchema),
});

export type Choices = z.output<typeof choicesSchema>;

/** The breaches that the guard put to the user. One that then ran had their yes, which no transcript shows. */
export function askedKeys(cwd: string | undefined): string[] {
  return (cwd && readText(askedPath(findProject(cwd)))?.split("\n")) || [];
}

export function readChoices(cwd: string | undefined): Choices {
  const path = cwd && choicesPath(findProject(cwd));
  const text = path ? readText(path) : undefined;
  if (text === undefined) return { v: 1, dismissals: [], guard: {} };
  const { data } = choicesSchema.safeParse(parseJson(text));
  if (!data) throw new UserError(`${path} is not a valid list of dismissals and guards`, "Mend it, or move it away");
  return data;
}

export async function changeChoices(cwd: string, change: (choices: Choices) => void): Promise<void> {
  const project = findProject(cwd);
  rememberProject(project);
  await withLock(`${choicesPath(project)}.lock`, () => {
    const choices = readChoices(cwd);
    change(choices);
    writeAtomic(choicesPath(project), `${JSON.stringify(choices, null, 2)}\n`);
  });
}
