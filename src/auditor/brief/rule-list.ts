import { redact } from "../../platform/redact.ts";
import { clip, estimateTokens, squeeze } from "../../platform/text.ts";
import type { Rule } from "../../rulebook/rule.ts";
import { extensionOf, LANGUAGES } from "../../rules/code/file-types.ts";
import { matchesGlobs } from "../../rules/code/globs.ts";
import type { Entry } from "./entries.ts";

const RULE_CHARS = 500;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d_-]{3,}/gu) ?? [];

interface Touched {
  words: Set<string>;
  paths: string[];
}

function touchedBy(entries: Entry[]): Touched {
  const acts = entries.filter(({ kind }) => kind === "command" || kind === "edit");
  const paths = acts.flatMap(({ kind, text }) => (kind === "edit" ? (/^\w+ (.+?) adds: /.exec(text)?.[1] ?? []) : []));
  const endings = new Set(paths.map(extensionOf));
  const languages = Object.keys(LANGUAGES).filter((name) => LANGUAGES[name]?.some((ending) => endings.has(ending)));
  return { words: new Set([...acts.flatMap(({ text }) => wordsOf(text)), ...languages]), paths };
}

/** How far a rule speaks of what this session touched. A word that few rules share tells the most. */
function relevance(rule: Rule, { words, paths }: Touched, rulesWith: Map<string, number>): number {
  const { folder = "", globs } = rule.binding ?? {};
  const binds = paths.some(
    (path) => path.startsWith(folder) && (!globs || matchesGlobs(globs, path.slice(folder ? folder.length + 1 : 0))),
  );
  if (rule.binding && !binds) return -1;
  const own = [...new Set(wordsOf(`${rule.text} ${rule.context ?? ""}`))];
  const named = wordsOf(rule.text.match(/`[^`]+`/g)?.join(" ") ?? "");
  const shared = own
    .filter((word) => words.has(word))
    .reduce((sum, word) => sum + (named.includes(word) ? 3 : 1) / (rulesWith.get(word) ?? 1), 0);
  return (
    shared / Math.sqrt(own.length + 1) +
    (rule.binding ? 1 : 0) +
    (/\b(?:never|always|must)\b/i.test(rule.text) ? 0.3 : 0)
  );
}

function ruleLine({ id, text, context, binding, checkedBy, path }: Rule, showsSource: boolean): string {
  const limit = binding
    ? ` (only for ${[binding.folder && `${binding.folder}/`, binding.globs?.join(", ")].filter(Boolean).join(" ")})`
    : "";
  const more = context ? ` [${clip(context, RULE_CHARS / 2)}]` : "";
  return squeeze(
    redact(
      `- ${id}${checkedBy === "code" ? " (code)" : ""}${limit}${showsSource ? ` in ${path}` : ""}: ${clip(text, RULE_CHARS)}${more}`,
    ),
  );
}

/** The rules that fit in `budget` tokens: those with leads, then those that the session's work touches. */
export function listRules(rules: Rule[], withLeads: Set<string>, entries: Entry[], budget: number): string {
  const touched = touchedBy(entries);
  const rulesWith = new Map<string, number>();
  for (const word of rules.flatMap(({ text }) => [...new Set(wordsOf(text))]))
    rulesWith.set(word, (rulesWith.get(word) ?? 0) + 1);
  const score = (rule: Rule): number =>
    withLeads.has(rule.id) ? 1000 : rule.line === undefined ? 0.5 : relevance(rule, touched, rulesWith);
  const ordered = rules.map((rule) => ({ rule, score: score(rule) })).sort((a, b) => b.score - a.score);
  const mainFile = rules.find(({ line }) => line !== undefined)?.path;
  const lines: string[] = [];
  let room = budget;
  for (const { rule } of ordered) {
    // A rule without its context could be misread, so it goes whole or not at all.
    const line = ruleLine(rule, rule.line !== undefined && rule.path !== mainFile);
    room -= estimateTokens(`${line}\n`);
    if (room < 0) break;
    lines.push(line);
  }
  const missing = rules.length - lines.length;
  return [
    ...lines,
    ...(missing > 0 ? [`(${missing} more rules, which this session's work touches least, are left out)`] : []),
  ].join("\n");
}
