import type { Role } from "./items.ts";

/** What each `gh issue` command says about the issue that it names. */
export const ISSUE_VERBS = new Map<string, Role>([
  ["develop", "claimed"],
  ["close", "claimed"],
  ["edit", "edited"],
  ["comment", "edited"],
  ["reopen", "edited"],
  ["view", "viewed"],
]);

/** The options that take a value, so that the value is not read as an issue's number. */
export const VALUED_OPTIONS = {
  everywhere: [
    ...[
      "-R",
      "--repo",
      "--hostname",
      "-X",
      "--method",
      "-H",
      "--header",
      "--head",
      "--field",
      "--raw-field",
      "--input",
    ],
    ...["-t", "--title", "--template", "-b", "--body", "-F", "--body-file", "-B", "--base", "-q", "--jq", "--json"],
    ...["-m", "--milestone", "-a", "--assignee", "--label", "-p", "--project", "-r", "--reason", "--reviewer"],
    ...["-n", "--name", "--type", "--parent", "--comment", "--duplicate-of", "--branch-repo", "-i", "--issue-repo"],
    ...["assignee", "label", "project", "sub-issue", "blocked-by", "blocking"].flatMap((noun) => [
      `--add-${noun}`,
      `--remove-${noun}`,
    ]),
  ],
  /** These letters are plain switches in other commands. */
  byCommand: new Map([
    ["issue close", ["-c"]],
    ["issue reopen", ["-c"]],
    ["issue create", ["-l"]],
    ["pr create", ["-l"]],
  ]),
};
