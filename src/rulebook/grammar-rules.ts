import { MAX_INSTRUCTION_LINES } from "../platform/limits.ts";
import { BUILTINS } from "../rules/builtins.ts";
import { checkById } from "../rules/catalogue.ts";
import { withConflictsInDoubt } from "./conflicts.ts";
import { type Directive, directivesOf } from "./directives.ts";
import { ruleId } from "./ids.ts";
import { marksOf } from "./marks.ts";
import type { CheckUse, InstructionFile, Rule, Rulebook } from "./rule.ts";

interface Placed extends Directive {
  id: string;
  pinned?: string;
  muted: boolean;
}

const MAX_CACHED_FILES = 200;
const placedByText = new Map<string, Placed[]>();

/** Many sessions share one file, so a text is read once. */
function placedDirectives(text: string, isOnTopic: boolean): Placed[] {
  const key = `${isOnTopic} ${text}`;
  const known = placedByText.get(key);
  if (known) return known;
  const marks = marksOf(text);
  const pins = new Set<string>();
  const placed = directivesOf(text, isOnTopic).map((directive): Placed => {
    const [first, last] = directive.lines;
    const mark = marks.get(directive.line) ?? marks.get(last) ?? marks.get(first);
    const pinned = mark?.id && !pins.has(mark.id) ? mark.id : undefined;
    if (pinned) pins.add(pinned);
    return { ...directive, id: ruleId(directive.text), pinned, muted: mark?.muted ?? false };
  });
  if (placedByText.size >= MAX_CACHED_FILES) placedByText.clear();
  placedByText.set(key, placed);
  return placed;
}

/** A transcript's record has no comments, so the file on disk lends its line numbers, pins and mutes. */
function directivesIn({ path, text, onDisk }: InstructionFile): Placed[] {
  const isOnTopic = /[/\\](?!CLAUDE\.|AGENTS\.)[^/\\]*$/.test(path);
  const today = onDisk === undefined || onDisk === text ? [] : [...placedDirectives(onDisk, isOnTopic)];
  return placedDirectives(text, isOnTopic).map((directive) => {
    const index = today.findIndex(({ id }) => id === directive.id);
    const [match] = index === -1 ? [] : today.splice(index, 1);
    return match ? { ...directive, line: match.line, pinned: match.pinned, muted: match.muted } : directive;
  });
}

/** A nested file may spell a path from its own folder or from the project's root. */
function rebased(use: CheckUse, folder: string | undefined): CheckUse {
  if (!folder || (use.check !== "protected-path" && use.check !== "forbidden-text")) return use;
  const both = (value: unknown): unknown =>
    Array.isArray(value) ? value.flatMap((glob) => [glob, `${folder}/${String(glob).replace(/^\.?\//, "")}`]) : value;
  const entries = Object.entries(use.options ?? {}).map(([key, value]) => [
    key,
    ["paths", "files", "except"].includes(key) ? both(value) : value,
  ]);
  return { ...use, options: Object.fromEntries(entries) };
}

function ruleOf(
  id: string,
  directive: Placed,
  checks: CheckUse[],
  { path, scope, scopeBasis, binding }: InstructionFile,
): Rule {
  const [first] = checks.map(({ check }) => checkById(check));
  const decides = ({ check, condition }: CheckUse): boolean =>
    !condition && BUILTINS.find((builtin) => builtin.id === check)?.decidedBy !== "auditor";
  return {
    id,
    text: directive.under ? `${directive.under.replace(/:$/, "")}: ${directive.text}` : directive.text,
    context: directive.context,
    path,
    line: directive.line,
    scope,
    scopeBasis,
    severity: first?.severity ?? "med",
    fix: directive.fix ?? first?.fix ?? "Do as the rule says",
    checks: checks.map((use) => rebased(use, binding?.folder)),
    checkedBy: checks.some(decides) ? "code" : "auditor",
    reason: `written in ${path}`,
    binding,
  };
}

/** A directive that says what a built-in says becomes that built-in, under its id. */
function rulesOf(directive: Placed, file: InstructionFile, taken: Map<string, Rule>): Rule[] {
  const isBuiltin = ({ check, condition, unproven }: CheckUse): boolean =>
    (!condition || unproven === true) && BUILTINS.some(({ id }) => id === check);
  const named = directive.pinned ? [] : directive.checks.filter((use) => isBuiltin(use) && !taken.has(use.check));
  const own = directive.checks.filter((use) => !named.includes(use));
  const builtins = named.map((use) => ruleOf(use.check, directive, [use], file));
  return named.length > 0 && own.length === 0
    ? builtins
    : [...builtins, ruleOf(directive.pinned ?? directive.id, directive, own, file)];
}

const meaningOf = ({ checks, binding, context }: Rule): string =>
  JSON.stringify([binding, checks.length > 0 ? checks : context]);

export function compileFiles(files: InstructionFile[]): { rules: Rule[]; muted: Rulebook["off"]; warnings: string[] } {
  const rules = new Map<string, Rule>();
  const meanings = new Set<string>();
  const muted: Rulebook["off"] = [];
  for (const file of files) {
    for (const directive of directivesIn(file)) {
      for (const rule of rulesOf(directive, file, rules)) {
        if (directive.muted) muted.push({ id: rule.id, reason: `muted at ${file.path}:${directive.line}` });
        // The same words with the same meaning are one rule; under another heading they may be another.
        const meaning = `${directive.id} ${meaningOf(rule)}`;
        if (directive.muted || meanings.has(meaning)) continue;
        meanings.add(meaning);
        const id = rules.has(rule.id) ? ruleId(`${rule.text} ${rule.context} ${file.path}`) : rule.id;
        rules.set(id, { ...rule, id });
      }
    }
  }
  const long = files.filter(({ text }) => text.split("\n", MAX_INSTRUCTION_LINES + 1).length > MAX_INSTRUCTION_LINES);
  const warnings = long.map(
    ({ path }) => `Only the first ${MAX_INSTRUCTION_LINES} lines of ${path} are read for rules`,
  );
  return { rules: withConflictsInDoubt([...rules.values()], files), muted, warnings };
}
