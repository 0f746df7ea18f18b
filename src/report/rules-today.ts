// What has become of the rules that past sessions had.
import { guardAt, guardChanges } from "../config/guard-log.ts";
import { loadConfig } from "../config/load.ts";
import { RulesInForce } from "../engine/rules-in-force.ts";
import { UserError } from "../platform/errors.ts";
import { memoized } from "../platform/memoized.ts";
import { findProject } from "../platform/project.ts";
import { lineOfQuote, lineOfRewording, ruleAtLine } from "../rulebook/cited-line.ts";
import { citedFile } from "../rulebook/homes.ts";
import type { RuleFlags } from "../rulebook/load.ts";
import type { Rulebook } from "../rulebook/rule.ts";
import { DISK } from "../rulebook/tree.ts";
import type { HeldRule, RulesToday } from "./counted.ts";
import { heldRule } from "./held-rules.ts";

interface Past {
  /** The formats of the project's sessions, since each agent reads other files. */
  formats: Set<string>;
  rules: Set<HeldRule>;
}

function rulebookOf(cwd: string, flags: RuleFlags, format: string): Rulebook {
  const source = new RulesInForce({ ...flags, cwd }, { format });
  source.choices.dismissals = [];
  return source.rulebook();
}

/** None where the project's files cannot be read: reading its sessions has named that fault. */
export function rulesToday(cwd: string, flags: RuleFlags, past: Past, now: number): RulesToday | undefined {
  const { worktree } = findProject(cwd);
  const textOf = memoized((path: string) => {
    const file = citedFile(path, worktree);
    return (DISK.has(file) && DISK.read(file)) || "";
  });
  try {
    const books = [...past.formats].map((format) => rulebookOf(cwd, flags, format));
    const standing = new Map(books.flatMap(({ rules }) => rules).map((rule) => [rule.id, heldRule(rule)]));
    const muted = books.flatMap(({ off }) => off).filter(({ reason }) => !reason.startsWith("no "));
    const off = [...muted.map(({ id }) => id), ...loadConfig(cwd).config.disable];
    const cited = new Set([...standing.values()].map(({ path, line }) => `${path}:${line}`));
    const gone: HeldRule[] = [];
    for (const rule of past.rules) {
      if (standing.has(rule.id) || rule.line === undefined) continue;
      // A sentence that is muted, or no longer read as a rule, has not been deleted.
      const line = lineOfQuote(textOf(rule.path), rule.text.replaceAll("[redacted]", "…"), rule.line);
      if (line === undefined) gone.push(rule);
      const place = line ?? lineOfRewording(textOf(rule.path), rule.text);
      if (place === undefined || cited.has(`${rule.path}:${place}`)) continue;
      const file = { path: rule.path, text: textOf(rule.path), scope: "project", scopeBasis: "" } as const;
      const sentence = ruleAtLine(file, place, rule.text);
      if (sentence.muted) off.push(rule.id);
      const found = line === undefined ? heldRule(sentence) : { ...rule, line, guardable: false };
      standing.set(found.id, found);
    }
    const guards = guardChanges(cwd);
    const guarded = [...standing.values()].map((rule) => ({ ...rule, guard: guardAt(guards, rule.id, now) }));
    return { time: Math.floor(now / 1000), standing: guarded, gone, off };
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
