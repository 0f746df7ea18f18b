import type { Command } from "commander";
import { defineCommand, defineGroup, positiveInteger, repeated } from "../define.ts";

type Help = Parameters<typeof defineCommand>[1];

const ANSWERED = "0 answered, also where there is no evidence";

function define(parent: Command, help: Help): Command {
  return defineCommand(parent, help).option("--cwd <dir>", "the project's folder");
}

function registerQueries(trail: Command): void {
  define(trail, {
    usage: "show [session...]",
    summary: "Show one session's whole history",
    example: "trail show last",
  }).action(async (words, options) => (await import("./trail/show.ts")).showCommand(words, options));

  define(trail, {
    usage: "search [query...]",
    summary: "Find sessions by critic, file, date, iteration count or words",
    example: 'trail search "security critic rejections since 2026-02-01"',
    exits: ANSWERED,
  })
    .option("--critic <name>", "this critic gave a verdict")
    .option("--verdict <verdict>", "approve or veto, in any iteration")
    .option("--status <status>", "it ended approved, vetoed or incomplete")
    .option("--file <glob>", "it changed such a file (repeatable)", repeated)
    .option("--since <date>", "on or after this day, in UTC")
    .option("--until <date>", "on or before this day, in UTC")
    .option("--iterations <count>", "such as 3, '>4' or 2-5")
    .option("--limit <n>", "list at most this many (default: 20, and all with --json)", positiveInteger)
    .action(async (words, options) => (await import("./trail/search.ts")).searchCommand(words, options));

  define(trail, {
    usage: "why <text-or-file...>",
    summary: "Trace words, a FILE or a FILE:LINE back to the request",
    example: "trail why src/auth/login.ts:42",
    exits: ANSWERED,
  })
    .option("--limit <n>", "show at most this many sessions", positiveInteger, 5)
    .action(async (words, options) => (await import("./trail/why.ts")).whyCommand(words, options));

  define(trail, {
    usage: "forward <file-or-session...>",
    summary: "List the later changes, and the files that import it",
    example: "trail forward auth/middleware.ts",
    exits: ANSWERED,
  })
    .alias("what")
    .action(async (words, options) => (await import("./trail/impact.ts")).forwardCommand(words, options));

  const analyze = {
    summary: "List every session that rests on a decision",
    example: 'trail exposure analyze "token storage"',
  };
  define(defineGroup(trail, { ...analyze, usage: "exposure" }), {
    ...analyze,
    usage: "analyze <decision...>",
    exits: ANSWERED,
  }).action(async (words, options) => (await import("./trail/impact.ts")).exposureCommand(words, options));

  define(trail, {
    usage: "message [session]",
    summary: "Print a session's block for a commit message",
    example: 'trail message --subject "feat(auth): sign in with JWT" | git commit -F -',
  })
    .option("--subject <text>", "the first line (default: what the critics reviewed)")
    .action(async (session, options) => (await import("./trail/show.ts")).messageCommand(session, options));
}

function registerWriters(trail: Command): void {
  define(trail, {
    usage: "record [file]",
    summary: "Take another tool's verdict, or its record as JSON from a file or standard input",
    example: 'trail record --session ci-42 --critic security --verdict veto --reason "XSS in errors"',
  })
    .option("--session <id>", "its id or `last` (default: the record's own, else the running one)")
    .option("--critic <name>", "who gave the verdict")
    .option("--verdict <verdict>", "approve or veto")
    .option("--reason <text>", "why")
    .option("--file <path>", "a file that the session changed (repeatable)", repeated)
    .action(async (file, options) => (await import("./trail/write.ts")).recordCommand(file, options));

  define(trail, {
    usage: "backfill",
    summary: "Record this project's past sessions",
    example: "trail backfill --apply",
  })
    .option("--transcripts <dir>", "where the transcripts are (default: ~/.claude/projects)")
    .option("--apply", "write the records; without it nothing is written")
    .action(async (options) => (await import("./trail/write.ts")).backfillCommand(options));
}

/** Each subcommand loads its own code, so that a search pays for no more than it uses. */
export function register(program: Command): void {
  const trail = defineGroup(program, {
    usage: "trail",
    summary: "Ask why something was changed, and what rests on it",
    example: "trail why src/auth/login.ts:42",
  });
  registerQueries(trail);
  registerWriters(trail);
}
