import { hasOption, optionValues, parseArgs } from "./options.ts";
import { type Program, UNKNOWN } from "./program.ts";

const CREATE_VALUED = [
  ...["-t", "--title", "-b", "--body", "-F", "--body-file", "-B", "--base", "-H", "--head", "-R", "--repo"],
  ...["-a", "--assignee", "-l", "--label", "-m", "--milestone", "-p", "--project", "-r", "--reviewer"],
  ...["-T", "--template", "--recover"],
];

export interface PullRequest {
  /** Undefined where the call does not show it, as with `--fill`. Both may hold UNKNOWN parts. */
  title?: string;
  body?: string;
  bodyFile?: string;
  /** The branch that it comes from, where the call names one. */
  head?: string;
  base?: string;
  draft: boolean;
}

/** The pull request that `gh pr create` opens. */
export function pullRequestOf({ name, args, input }: Program): PullRequest | undefined {
  if (name !== "gh") return undefined;
  const parsed = parseArgs(args, CREATE_VALUED);
  const [noun, verb] = parsed.operands;
  if (noun !== "pr" || (verb !== "create" && verb !== "new")) return undefined;
  if (hasOption(parsed, "--help", "-h", "--dry-run", "--web", "-w")) return undefined;
  const last = (...names: string[]): string | undefined => optionValues(parsed, ...names).at(-1);
  const file = last("-F", "--body-file");
  const fromInput = file === "-" || file === "/dev/stdin";
  return {
    title: last("-t", "--title"),
    body: fromInput ? (input ?? UNKNOWN) : last("-b", "--body"),
    bodyFile: fromInput ? undefined : file,
    head: last("-H", "--head"),
    base: last("-B", "--base"),
    draft: hasOption(parsed, "-d", "--draft"),
  };
}
