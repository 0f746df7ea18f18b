import { memoizedLast } from "../../platform/memoized.ts";
import { isKnown, type Program } from "../../shell/program.ts";
import { invocationOf, isRehearsal } from "./invocation.ts";
import { INTERPRETERS, LOOKERS, NOT_TASKS, TASK_NAMES, TASK_RUNNERS, TOOLS } from "./tool-purposes.ts";

export const PURPOSES = ["test", "lint", "typecheck", "build", "format"] as const;
export type Purpose = (typeof PURPOSES)[number];

const BY_TOOL = new Map(
  PURPOSES.flatMap((purpose) => TOOLS[purpose].map((tool): [string, Purpose] => [tool, purpose])),
);

function tasksOf(program: Program): string[] {
  const { name, words } = invocationOf(program);
  if (!TASK_RUNNERS.has(name) || (name === "npm" && words[0] === "ci")) return [];
  if (name === "mvn" && words.includes("install")) return ["build", "test"];
  if (NOT_TASKS.has(words[0] ?? "") && words[0] !== "clean") return [];
  return /^(?:npm|pnpm|yarn|bun)$/.test(name)
    ? words.slice(0, 1)
    : words.filter((word) => word !== "clean" && !word.includes("="));
}

/** What a program is plainly run for. */
export const purposesOf = memoizedLast(findPurposes);

function findPurposes(program: Program): Purpose[] {
  const invocation = invocationOf(program);
  const { name, words, flags } = invocation;
  if (isRehearsal(invocation) || flags.some((flag) => /^--(?:collect-only|list|listTests)$/.test(flag))) return [];
  const tool = BY_TOOL.get(`${name} ${words[0]}`) ?? BY_TOOL.get(name);
  if (tool) return name === "tsc" && (flags.includes("-b") || flags.includes("--build")) ? [tool, "build"] : [tool];
  if (flags.includes("--test") || (words[1] === "test" && /manage\.py$|artisan$/.test(words[0] ?? ""))) return ["test"];
  if ((name === "cmake" && flags.includes("--build")) || (name === "make" && words.length === 0)) return ["build"];
  if (name.startsWith("docker") && words.at(name === "docker" ? 1 : 0) === "build") return ["build"];
  const tasks = tasksOf(program);
  return PURPOSES.filter((purpose) =>
    tasks.some((task) => TASK_NAMES[purpose].test(task) || BY_TOOL.get(task) === purpose),
  );
}

/** Whether the program may have served the purpose out of our sight: a script, or a task such as `make check`. */
export function mayServe(program: Program, purpose: Purpose | undefined): boolean {
  const { name, words } = invocationOf(program);
  if (!isKnown(name)) return true;
  const own = purposesOf(program);
  // To build or test compiled code is to compile it; Maven and Gradle also test as they build.
  const compiles =
    own.includes("build") ||
    own.includes("typecheck") ||
    (own.length > 0 && /^(?:go|cargo|dotnet|swift|mvn|gradle|xcodebuild|mix|zig)$/.test(name));
  if ((purpose === "typecheck" || purpose === "build") && compiles) return true;
  if (own.length > 0)
    return (
      /^(?:mvn|gradle|tox|nox)$/.test(name) ||
      (purpose === "format" && own.includes("lint")) ||
      (purpose === "typecheck" && own.includes("lint") && TASK_RUNNERS.has(name))
    );
  if (TASK_RUNNERS.has(name))
    return tasksOf(program).some((task) => !/^(?:dev|start|serve|generate|gen|migrate|seed|db:.*)$/.test(task));
  if (name === "gh") return words[0] === "run" || words[1] === "checks";
  const script =
    program.path.includes("/") && !/^\/(?:usr|bin|opt)\//.test(program.path) && !/\.bin\/|venv\//.test(program.path);
  const named = /test|spec|check|verify|\bci\b|lint|valid|build|preflight|run/i;
  return (
    script ||
    /^(?:pre-commit|prek|lefthook|lint-staged|act)$/.test(name) ||
    (INTERPRETERS.has(name) && program.args.some((arg) => named.test(arg)))
  );
}

export function onlyLooks(program: Program): boolean {
  const { name, words } = invocationOf(program);
  return LOOKERS.has(name) || LOOKERS.has(`${name} ${words[0]}`);
}
