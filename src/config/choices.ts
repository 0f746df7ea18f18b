// What the user decided with `dismiss` and `guard`. It is theirs alone, so it lives in the state folder.
import * as z from "zod/mini";
import { readUtf8 } from "../platform/files.ts";
import { rememberProject } from "../platform/known-projects.ts";
import { askedPath, choicesPath, findProject } from "../platform/project.ts";
import { type Format, peekStored, readStored, updateStored } from "../platform/store.ts";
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
  return (cwd && readUtf8(askedPath(findProject(cwd)))?.split("\n")) || [];
}

const CHOICES: Format<Choices> = { holds: "guards and dismissals", forPeople: true, parser: choicesSchema };
const none = (): Choices => ({ v: 1, dismissals: [], guard: {} });

/** A damaged file is an error until a session's start sets it aside: else dismissed findings would be filed. */
export function readChoices(cwd: string | undefined): Choices {
  return (cwd && peekStored(choicesPath(findProject(cwd)), CHOICES)) || none();
}

export async function changeChoices(cwd: string, change: (choices: Choices) => void): Promise<void> {
  const project = findProject(cwd);
  peekStored(choicesPath(project), CHOICES);
  rememberProject(project);
  await updateStored(choicesPath(project), CHOICES, (choices = none()) => {
    change(choices);
    return choices;
  });
}

export function setAsideDamagedChoices(cwd: string): void {
  readStored(choicesPath(findProject(cwd)), CHOICES);
}
