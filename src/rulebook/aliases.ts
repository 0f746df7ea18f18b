// The other ids under which a rule may have been muted, and its breaches routed, dismissed or judged.
import { asObject, stringsIn } from "../platform/json.ts";
import { lineOfQuote, ruleAtLine } from "./cited-line.ts";
import { ruleId } from "./ids.ts";
import { isRewordingOf } from "./likeness.ts";
import { hasTerm } from "./parts.ts";
import type { InstructionFile, Part, Rule } from "./rule.ts";
import { sectionAt } from "./sections.ts";

export type Named = Pick<Rule, "id" | "text" | "path" | "line" | "aliases" | "parts">;

function sentencesCited(rule: Rule, files: InstructionFile[]): Named[] {
  const repeats = (rule.also ?? []).flatMap(({ file: path, line, quote }) => {
    const file = files.find((each) => each.path === path);
    const found = file && lineOfQuote(file.text, quote, line);
    return found ? ruleAtLine(file, found, quote) : [];
  });
  return [{ ...rule, id: ruleId(rule.text) }, ...repeats];
}

/** The grammar puts a list's lead-in before an item's words. */
const states = (rule: Rule, { path, line, text }: Named): boolean =>
  rule.path === path && rule.line === line && rule.text.endsWith(text);

/** The names in a sentence that a rule's check looks for. */
function termsOf({ text }: Rule, { checks }: Rule): string[] {
  const sought = checks.flatMap(({ options }) => stringsIn(asObject(options).when ?? options)).join(" ");
  const unescaped = sought.replace(/\\[a-z]/gi, " ");
  return [...text.matchAll(/`([^`]+)`/g)].flatMap(([, term = ""]) => (hasTerm(unescaped, term) ? term : []));
}

/** Ties compiled rules to the grammar's in the passages that a model has read. `taken` ids still name other rules. */
export function withAliases(compiled: Rule[], replaced: Rule[], taken: Set<string>, files: InstructionFile[]): Rule[] {
  const cited = new Map(compiled.map((rule) => [rule, sentencesCited(rule, files)]));
  const allCited = [...cited.values()].flat();
  const uncited = replaced.filter((old) => !allCited.some((sentence) => states(old, sentence)));
  const sectionOf = ({ path, line = 0 }: Rule): unknown => {
    const file = files.find((each) => each.path === path);
    return file && sectionAt(file.onDisk ?? file.text, line)?.hash;
  };
  return [...cited].map(([rule, sentences]) => {
    const same = [...sentences, ...replaced.filter((old) => sentences.some((sentence) => states(old, sentence)))];
    const aliases = [...new Set(same.map(({ id }) => id))].filter((id) => !taken.has(id));
    // A lead-in speaks for the lines beneath it, even for one that has an entry of its own too.
    const parts = (rule.text.endsWith(":") ? replaced : uncited)
      .filter((old) => old.id !== rule.id && old.path === rule.path && sectionOf(old) === sectionOf(rule))
      .map((old): Part => ({ id: old.id, terms: termsOf(old, rule) }))
      .filter(({ terms }) => terms.length > 0);
    // Several entries make this built-in, and a mute of one's sentence is none of the others'.
    if (rule.checks.length > 1) parts.push(...aliases.splice(0).map((id) => ({ id, terms: [] })));
    return { ...rule, ...(aliases.length > 0 && { aliases }), ...(parts.length > 0 && { parts }) };
  });
}

/**
 * The ids under which this rule's breach of a call is the same breach. Of the `stored` ids, those count that read
 * like an earlier wording of it, and that name no rule on another line.
 */
function formerIds(rule: Named, standing: Named[], stored: Set<string>): string[] {
  const isElsewhere = (id: string): boolean =>
    standing.some((other) => other.id === id && (other.path !== rule.path || other.line !== rule.line));
  const reworded = [...stored].filter(
    (id) => rule.line !== undefined && id !== rule.id && isRewordingOf(id, rule.text) && !isElsewhere(id),
  );
  return [...new Set([...(rule.aliases ?? []), ...(rule.parts ?? []).map(({ id }) => id), ...reworded])];
}

/** By the id of each `sought` rule that has any. */
export function aliasesOf(sought: Named[], standing: Named[], stored: string[]): Record<string, string[]> {
  const ids = new Set(stored);
  const all = sought.map((rule) => [rule.id, formerIds(rule, standing, ids)] as const);
  return Object.fromEntries(all.filter(([, former]) => former.length > 0));
}
