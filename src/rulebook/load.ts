import { basename, resolve } from "node:path";
import { type Choices, readChoices } from "../config/choices.ts";
import { type LoadedConfig, loadConfig } from "../config/load.ts";
import { UserError } from "../platform/errors.ts";
import { readNamedText } from "../platform/files.ts";
import { asArray, asObject } from "../platform/json.ts";
import { MAX_INSTRUCTION_BYTES } from "../platform/limits.ts";
import { nearest } from "../platform/nearest.ts";
import { findProject, realPath } from "../platform/project.ts";
import { BUILTINS } from "../rules/builtins.ts";
import { presetRule } from "./builtin-rules.ts";
import { citedRules } from "./cited-rules.ts";
import { checksSources } from "./compiled-rules.ts";
import { type Agent, discoverInstructions } from "./discover.ts";
import { readGrants } from "./grants.ts";
import { handwrittenRules } from "./handwritten.ts";
import type { InstructionFile, Rule, Rulebook } from "./rule.ts";
import type { Tree } from "./tree.ts";

/** What the command line can say about rules. */
export interface RuleFlags {
  ruleFiles?: string[];
  preset?: "all";
  enable?: string[];
}

export interface RulebookRequest extends RuleFlags {
  /** Left out where the session's project is not on this machine. */
  cwd?: string;
  config?: LoadedConfig;
  choices?: Choices;
  agent?: Agent;
  tree?: Tree;
  /** In place of discovery: what a transcript recorded. */
  files?: InstructionFile[];
}

const BUILTIN_IDS = BUILTINS.map(({ id }) => id);
const ORDERS_COMMITS =
  /^\W*(?:always |please )?(?:commit|push)\b(?! (?:messages?|subjects?|format|only|titles?|types?))|\b(?:must|always) (?:commit|push)\b|\b(?:may|free to|need to ask before.*) (?:commit|push)/i;

export function instructionFiles({ cwd, ruleFiles, files, agent, tree, config }: RulebookRequest): {
  files: InstructionFile[];
  warnings: string[];
} {
  if (ruleFiles?.length) {
    const given = ruleFiles.map((path): InstructionFile => {
      const text = readNamedText(resolve(path), MAX_INSTRUCTION_BYTES);
      return {
        path: basename(path),
        text,
        scope: "project",
        scopeBasis: `the rule is in the project's ${basename(path)}`,
      };
    });
    return { files: given, warnings: [] };
  }
  if (files) return { files, warnings: [] };
  const start = cwd === undefined ? undefined : realPath(cwd);
  const configuratorPath = config?.config.configurator.path;
  return discoverInstructions({
    cwd: start,
    root: start ? findProject(start).worktree : "",
    agent,
    tree,
    configuratorPath,
  });
}

function turnedOn(
  id: string,
  request: RulebookRequest,
  { config, layers }: LoadedConfig,
): [reason: string, scope?: Rule["scope"]] | undefined {
  if (request.enable?.includes(id)) return ["--enable"];
  if (request.preset === "all") return ["--preset all"];
  const layer = layers.find(({ values }) => asArray(values.enable).includes(id));
  if (layer) return [`\`enable\` in ${layer.path}`, layer.owner === "project" ? "project" : "configurator"];
  return config.preset === "all" ? ["`preset: all` in config"] : undefined;
}

function withBuiltins(
  written: Rule[],
  request: RulebookRequest,
  config: LoadedConfig,
): Pick<Rulebook, "rules" | "off"> {
  const rules = [...written];
  const off: Rulebook["off"] = [];
  for (const builtin of BUILTINS) {
    const on = turnedOn(builtin.id, request, config);
    const index = rules.findIndex(({ id }) => id === builtin.id);
    const cited = rules[index];
    if (on && builtin.claudeOnly && (request.agent ?? "claude") !== "claude") {
      off.push({ id: builtin.id, reason: "no such tool in this agent" });
    } else if (on) {
      // The user's own line is the better citation, and the flag widens it to the whole built-in.
      const preset = presetRule(builtin, ...on);
      if (cited) rules[index] = { ...cited, checks: preset.checks, checkedBy: preset.checkedBy, binding: undefined };
      else rules.push(preset);
    } else if (!cited && builtin.id !== "unclassified") {
      off.push({ id: builtin.id, reason: "no instruction file or config asks for it" });
    }
  }
  return { rules, off };
}

/** Gives two built-ins what they need to know from outside the transcript. */
function informed(rule: Rule, all: Rule[], root: string | undefined): Rule {
  const outside: Record<string, (() => object) | undefined> = {
    "interpreted-grant-provenance": () => ({ grants: readGrants(root) }),
    "commit-authorization": () => ({
      alsoOrdered:
        rule.line === undefined && all.some((other) => other.checks.length === 0 && ORDERS_COMMITS.test(other.text)),
    }),
  };
  return {
    ...rule,
    checks: rule.checks.map((use) => ({ ...use, options: { ...asObject(use.options), ...outside[use.check]?.() } })),
  };
}

function unknownBuiltin(ids: string[]): string | undefined {
  const unknown = ids.find((id) => !BUILTIN_IDS.includes(id));
  return unknown && `There is no built-in rule \`${unknown}\`. Did you mean \`${nearest(unknown, BUILTIN_IDS)}\`?`;
}

/** The closed list of rules that a session is held to. */
export function loadRulebook(request: RulebookRequest): Rulebook {
  const mistyped = unknownBuiltin(request.enable ?? []);
  if (mistyped) throw new UserError(mistyped);
  const { cwd, config = loadConfig(cwd), choices = readChoices(cwd) } = request;
  const root = cwd && findProject(cwd).worktree;
  const found = instructionFiles({ ...request, config });
  const modes = Object.entries({ ...config.config.guard, ...choices.guard });
  const cited = citedRules({
    files: found.files,
    checks: checksSources(found.files, root, request.tree),
    guarded: modes.flatMap(([id, mode]) => (mode === "off" ? [] : id)),
  });
  const handwritten = config.layers.flatMap((layer) => handwrittenRules(layer, root ?? ""));
  // A hand-written check with another rule's id replaces that rule.
  const written = [...new Map([...cited.rules, ...handwritten].map((rule) => [rule.id, rule])).values()];
  const { rules, off } = withBuiltins(written, request, config);

  const silenced = (id: string): string | undefined => {
    const muted = choices.dismissals.findLast(({ rule_id, finding }) => rule_id === id && !finding);
    if (muted) return `dismissed: ${muted.reason}`;
    return config.config.disable.includes(id) && !request.enable?.includes(id) ? "`disable` in config" : undefined;
  };
  const whyOff = ({ id, aliases = [] }: Rule): string | undefined => {
    const alias = aliases.find(silenced);
    return silenced(id) ?? (alias && `${silenced(alias)} (as ${alias})`);
  };
  const reasons = new Map(rules.map((rule) => [rule, whyOff(rule)]));
  const severities = new Map(Object.entries(config.config.severity));
  const unasked = BUILTINS.filter(
    ({ id }) => id === "unverified-claim" && off.some((each) => each.id === id) && !silenced(id),
  );
  return {
    rules: rules
      .filter((rule) => !reasons.get(rule))
      .map((rule) => ({
        ...informed(rule, written, root),
        severity: [rule.id, ...(rule.aliases ?? [])].map((id) => severities.get(id)).find(Boolean) ?? rule.severity,
        ...(rule.parts && { parts: rule.parts.map((part) => ({ ...part, muted: Boolean(silenced(part.id)) })) }),
      })),
    observed: unasked.map((builtin) => presetRule(builtin, "always observed")),
    compileDue: cited.compileDue,
    unusable: cited.unusable,
    superseded: cited.superseded,
    off: [...cited.off, ...[...reasons].flatMap(([{ id }, reason]) => (reason ? { id, reason } : [])), ...off],
    warnings: [
      ...config.warnings,
      ...found.warnings,
      ...cited.warnings,
      ...[unknownBuiltin(config.config.enable) ?? []].flat(),
    ],
  };
}
