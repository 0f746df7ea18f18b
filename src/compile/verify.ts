// Nothing that the model wrote is trusted: each obligation becomes an entry only as far as it checks out.

import { modelsLine } from "../headless/answer-text.ts";
import { errorMessage, UserError } from "../platform/errors.ts";
import type { JsonObject } from "../platform/json.ts";
import { squeeze } from "../platform/text.ts";
import { type Citation, parseEntry } from "../rulebook/checks-file.ts";
import { lineOfQuote, ruleAtLine } from "../rulebook/cited-line.ts";
import type { Rule } from "../rulebook/rule.ts";
import { sectionAt } from "../rulebook/sections.ts";
import type { Obligation } from "./answer-format.ts";
import { exampleFault } from "./examples.ts";
import type { Source } from "./job.ts";

export interface Located {
  source: Source;
  citation: Citation & { passage?: string };
}

/** An obligation whose words stand in the file. `fields` is its entry, less the id. */
export interface VerifiedObligation extends Located {
  base: Rule;
  fields: JsonObject;
}

export function locate({ file, line, quote }: Citation, sources: Source[]): Located | undefined {
  const source = sources.find(({ path }) => path === file.replace(/^\.\//, ""));
  const found = source && lineOfQuote(source.text, quote, line);
  if (!source || !found) return undefined;
  const passage = sectionAt(source.text, found)?.hash;
  return { source, citation: { file: source.stored, line: found, quote: squeeze(quote), passage } };
}

function checkFields({ builtin, ...options }: JsonObject): JsonObject {
  return builtin === undefined ? { ...options, kind: "pattern" } : { kind: "builtin", rule: builtin, ...options };
}

function faultOf(base: Rule, check: JsonObject, examples: Pick<Obligation, "breaks" | "keeps">): string | undefined {
  try {
    const { use } = parseEntry({ ...check, id: base.id }, () => "it is not valid");
    return use && check.kind === "pattern" ? exampleFault(base, use, examples) : undefined;
  } catch (error) {
    if (error instanceof UserError) return errorMessage(error);
    throw error;
  }
}

export function verify(obligation: Obligation, sources: Source[]): VerifiedObligation | undefined {
  const located = locate(obligation, sources);
  if (!located) return undefined;
  const { source, citation } = located;
  const { muted: _muted, ...base } = ruleAtLine(source, citation.line, citation.quote);
  // A personal file's words never reach the project's checks.
  const kin = sources.filter(({ owner }) => owner === source.owner);
  const also = obligation.also.flatMap((each) => locate(each, kin)?.citation ?? []);
  const { text, fix, severity, breaks, keeps } = obligation;
  const heading = {
    text: modelsLine(text),
    source: citation,
    ...(also.length > 0 && { also }),
    severity,
    fix: fix && modelsLine(fix),
  };
  if (!obligation.check) return { ...located, base, fields: heading };
  const { kind, ...options } = checkFields(obligation.check);
  const why = faultOf(base, { kind, ...options }, obligation);
  const examples = kind === "pattern" ? { breaks, keeps } : undefined;
  const rest = why
    ? { dropped: { why, check: JSON.stringify({ ...obligation.check, ...examples }) } }
    : { kind, ...options, examples };
  return { ...located, base, fields: { ...heading, ...rest } };
}
