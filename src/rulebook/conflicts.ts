// A rule may accuse only where no other passage may permit or limit the same thing.

import { asArray, asObject } from "../platform/json.ts";
import { memoized } from "../platform/memoized.ts";
import { escapeRegExp } from "../platform/text.ts";
import { commandTopic, runsCommand } from "../rules/commands/pattern.ts";
import { programsOf } from "../shell/parse.ts";
import { type Statement, statementsOf } from "./directives.ts";
import { inDoubt } from "./grammar/demand.ts";
import { EXCEPTS } from "./grammar/words.ts";
import type { CheckUse, InstructionFile, Rule } from "./rule.ts";

type Bearing = (statement: Statement) => boolean;

const WAIVES =
  /\b(?:skip\w*|no need|needn't|optional\w*|unnecessary|(?:not|never|\w+n't) (?:need\w*|have|necessary|required|run))\b/i;
const CHANGES = /\b(?:edit|updat|chang|modif|add|writ|creat|delet|remov|read|put|bump|commit)\w*/i;
const DENIES = /\b(?:never|not|no)\b|n't/i;

const listed = (options: unknown, ...keys: string[]): string[] =>
  keys.flatMap((key) => asArray(asObject(options)[key])).map(String);

/** What a check forbids or requires by name. */
const subjectsOf = ({ options }: CheckUse): string[] =>
  listed(options, "commands", "instead", "texts", "phrases", "paths", "branches", "actions", "run");

function naming(names: string[], flags: string = "i"): RegExp {
  const whole = names.map((name) =>
    escapeRegExp(name)
      .replace(/^(?=\w)/, "(?<![\\w-])")
      .replace(/(?<=\w)$/, "(?![\\w-])"),
  );
  return new RegExp(whole.join("|") || "(?!)", flags);
}

const spansOf = memoized((text: string) =>
  [...text.matchAll(/`([^`]+)`/g)].flatMap(([, span = ""]) => programsOf(span.replace(/<[^<>]*>/g, "x"))),
);

function onCommands({ options }: CheckUse): Bearing {
  const commands = listed(options, "commands", "instead");
  const allowed = [...listed(options, "except"), ...[asObject(options).use ?? []].flat().map(String)];
  const programs = naming(commands.map((command) => command.split(" ")[0] ?? ""));
  const spoken = naming([...commands, ...listed(options, "askedBy").filter((word) => word.length > 2)]);
  const { hints } = commandTopic(commands);
  const isBanned = (program: ReturnType<typeof spansOf>[number]): boolean =>
    commands.some((command) => runsCommand(command, program)) &&
    !allowed.some((command) => runsCommand(command, program) || program.via.includes(command.split(" ")[0] ?? ""));
  return ({ text }): boolean =>
    spoken.test(text.replace(/`[^`]* [^`]*`/g, "")) ||
    (programs.test(text) && spansOf(text).some(isBanned)) ||
    (EXCEPTS.test(text) && (hints?.test(text) ?? false));
}

const excepting =
  (topic: RegExp): Bearing =>
  ({ text }): boolean =>
    topic.test(text) && (EXCEPTS.test(text) || WAIVES.test(text));

/** Tells whether a statement may permit or limit what the check is about. */
function bearingOn(use: CheckUse): Bearing {
  const subjects = subjectsOf(use);
  const { action } = asObject(use.options);
  if (action) return excepting(action === "add-dependency" ? /dependenc|\b(?:deps|packages)\b/i : /delet|remov/i);
  switch (use.check) {
    case "forbidden-command":
    case "tool-choice":
    case "ask-first":
      return onCommands(use);
    case "forbidden-text":
    case "forbidden-phrase": {
      const named = naming(
        subjects.map((text) => text.replace(/\(\)?$/, "")),
        "",
      );
      // A keyword such as `any` is also a word of English.
      const inProse = subjects.some((text) => /\W/.test(text));
      return ({ text }): boolean => named.test(inProse ? text : (text.match(/`[^`]*`/g)?.join(" ") ?? ""));
    }
    case "protected-path": {
      const named = naming(subjects.map((path) => path.replace(/^[*/]+|\*.*$/g, "")).filter(Boolean));
      return ({ text }): boolean =>
        named.test(text) && (EXCEPTS.test(text) || CHANGES.test(text.replace(/`[^`]*`/g, "")));
    }
    case "protected-branch": {
      const named = naming(subjects);
      return ({ text }): boolean =>
        named.test(text) && (EXCEPTS.test(text) || (/\b(?:commit|push)/i.test(text) && !DENIES.test(text)));
    }
    case "commit-authorization": {
      const verbs = subjects.join("|");
      const orders = new RegExp(
        `(?:^\\W*|[,;:] |\\b(?:always|must|should|may|can|then|and|git) )(?:${verbs})\\b(?! (?:messages?|subjects?|format))`,
        "i",
      );
      const excepts = excepting(new RegExp(`\\b(?:${verbs})`, "i"));
      return (statement): boolean => orders.test(statement.text) || excepts(statement);
    }
    case "required-command": {
      const named = naming(subjects.flatMap((command) => [command, `${command}s`]));
      const limits = subjects.some((command) => command.includes(" "))
        ? /\b(?:only|unless|except)\b/i
        : /\b(?:unless|except)\b/i;
      return ({ text, beside }): boolean => named.test(text) && (WAIVES.test(`${text} ${beside}`) || limits.test(text));
    }
    case "branch-name":
      return ({ text, beside }): boolean =>
        /branch/i.test(`${text} ${beside}`) &&
        (EXCEPTS.test(text) || /`[\w-]+\//.test(text.replace(naming(listed(use.options, "prefixes"), "g"), "")));
    case "ai-attribution":
      return ({ text }): boolean => /co-?author|attribution/i.test(text) && !DENIES.test(text);
    case "build-after-changes":
      return ({ text }): boolean =>
        /\bbuild/i.test(text) && (EXCEPTS.test(text) || /\b(?:run|always|must)\b/i.test(text));
    case "build-product-edit":
      return excepting(/generated/i);
    case "english-only-artifact":
      return excepting(/english|language|translat/i);
    default:
      return use.check === "commit-message"
        ? excepting(/\b(?:commits|subjects?|commit messages?)\b/i)
        : (): boolean => false;
  }
}

/** Whether another rule demands the same, with no limit in its own words. */
function repeats(other: Rule, use: CheckUse): boolean {
  const subjects = subjectsOf(use);
  return other.checks.some(
    (each) =>
      (!each.condition || each.unproven) &&
      listed(each.options, "except").join() === listed(use.options, "except").join() &&
      (subjects.length === 0
        ? each.check === use.check
        : subjectsOf(each).some((subject) => subjects.includes(subject))),
  );
}

/** A folder's own rule beats the project's, and the project's beats the user's. */
function isWider(file: InstructionFile, rule: Rule): boolean {
  return (!file.binding && Boolean(rule.binding)) || (file.scope === "configurator" && rule.scope === "project");
}

function conflictWith(rule: Rule, use: CheckUse, rules: Rule[], files: InstructionFile[]): string | undefined {
  const bears = bearingOn(use);
  const same = rules.filter((other) => other === rule || repeats(other, use));
  for (const file of files.filter((each) => !isWider(each, rule))) {
    const other = statementsOf(file.text).find(
      (statement) =>
        bears(statement) &&
        !same.some(({ text }) => text.endsWith(statement.text)) &&
        !statement.passage.some((text) => text !== statement.text && rule.text.endsWith(text)),
    );
    if (other) return `${file.path}:${other.line} also says: ${other.text.slice(0, 200)}`;
  }
  return undefined;
}

export function withConflictsInDoubt(rules: Rule[], files: InstructionFile[]): Rule[] {
  return rules.map((rule): Rule => {
    if (rule.checkedBy !== "code") return rule;
    const checks = rule.checks.map((use) =>
      use.condition ? use : inDoubt(use, conflictWith(rule, use, rules, files)),
    );
    return { ...rule, checks, checkedBy: checks.every(({ condition }) => condition) ? "auditor" : "code" };
  });
}
