import type * as z from "zod/mini";

// What editors, web pages and chat windows do to YAML. Every line keeps its number.

const ODD_SPACES = /[\u00a0\u2007\u202f\u3000]/g;
const INVISIBLE = /[\u200b\u2060\ufeff]/g;
const FENCED = /^(\s*)(?:`{3,}|~{3,})[ \w]*(\n[\s\S]*\n) *(?:`{3,}|~{3,})\s*$/;

export function plainYaml(saved: string): string {
  const text = saved.replace(ODD_SPACES, " ").replace(INVISIBLE, "").replace(FENCED, "$1$2");
  // Beside lines that spaces indent, a tab has no known width; the parser then names it.
  return /^ +[^\s#]/m.test(text) ? text : text.replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length));
}

/** Without the curly quotes that a word processor put in place of straight ones. */
export function unquoted(value: string): string {
  return /^[“„‘](.*)[”“’]$/.exec(value)?.[1] ?? value;
}

const FLAGS = new Map([
  ...["true", "yes", "on", "1"].map((word) => [word, true] as const),
  ...["false", "no", "off", "0"].map((word) => [word, false] as const),
]);

/** One value may need two steps: `never: Push` becomes a list, and then its item is put in lower case. */
const PASSES = 2;

/** What a value of the wrong form can only have meant, or undefined where that would be a guess. */
function meaning(value: unknown, issue: z.core.$ZodIssue): unknown {
  if (typeof value === "object" || value === undefined) return undefined;
  const word = String(value).trim().toLowerCase();
  if (issue.code === "invalid_value") return issue.values.find((known) => String(known).toLowerCase() === word);
  if (issue.code !== "invalid_type") return undefined;
  if (issue.expected === "boolean") return FLAGS.get(word);
  if (issue.expected === "number") return /^-?\d+(?:\.\d+)?$/.test(word) ? Number(word) : undefined;
  if (issue.expected === "string") return Number.isSafeInteger(value) ? word : undefined;
  return issue.expected === "array" && typeof value === "string" && !word.includes(",") ? [value] : undefined;
}

/** Rewrites, in place, values whose meaning is plain: `"15"`, `yes`, `ALL`, one item where a list is expected. */
export function mendValues(schema: z.ZodMiniType, values: unknown): void {
  type Holder = Record<PropertyKey, unknown> | undefined;
  for (let pass = 0; pass < PASSES; pass += 1) {
    const issues = schema.safeParse(values).error?.issues;
    if (!issues) return;
    for (const issue of issues) {
      const key = issue.path.at(-1);
      const holder = issue.path.slice(0, -1).reduce<Holder>((outer, step) => outer?.[step] as Holder, values as Holder);
      if (!holder || key === undefined) continue;
      const meant = meaning(holder[key], issue);
      if (meant !== undefined) holder[key] = meant;
    }
  }
}
