import * as z from "zod/mini";
import { expectation } from "../config/parse.ts";
import { parseJson } from "../platform/json.ts";

const line = z.pipe(
  z.union([z.int(), z.string().check(z.regex(/^L?\d+$/))]),
  z.transform((value) => Number(String(value).replace("L", ""))),
);
const citation = z.object({ line, quote: z.string(), file: z.nullish(z.string()) });

const answerSchema = z.object({
  failures: z.array(
    z.object({
      rule_id: z.string(),
      description: z.string(),
      proposed_fix: z.nullish(z.string()),
      scope: z.nullish(z.string()),
      evidence: z._default(z.array(citation), []),
      instruction: z.nullish(citation),
    }),
  ),
  observations: z._default(
    z.array(z.object({ description: z.string(), why_soft: z._default(z.string(), "the auditor's judgment") })),
    [],
  ),
});

export type Answer = z.output<typeof answerSchema>;
export type Claim = Answer["failures"][number];
export type Citation = z.output<typeof citation>;

/** Models like to wrap JSON in a fence or a sentence. */
function jsonIn(text: string): unknown {
  const fenced = /^```(?:json)?\s*\n([\s\S]*)\n```/m.exec(text)?.[1] ?? "";
  const from = (start: number): unknown => parseJson(text.slice(start, text.lastIndexOf("}") + 1));
  return parseJson(fenced) ?? from(text.indexOf("{")) ?? from(text.search(/\{\s*"(?:verdict|failures)"/));
}

export function parseAnswer(text: string): { answer: Answer } | { problem: string } {
  const json = jsonIn(text);
  if (json === undefined) return { problem: "the answer holds no JSON object" };
  const { data, error } = answerSchema.safeParse(json);
  const [issue] = error?.issues ?? [];
  return data
    ? { answer: data }
    : {
        problem: issue ? `\`${issue.path.join(".")}\` ${expectation(issue)}` : "the answer is not in the required form",
      };
}
