import type { Command } from "commander";
import { initConfig } from "../../config/init.ts";
import { defineCommand, workingFolder } from "../define.ts";
import { respond } from "../output.ts";

export function register(program: Command): void {
  defineCommand(program, {
    usage: "init",
    summary: "Write a commented config, unless there is one",
    example: "init --user",
  })
    .option("--user", "write your own config, which holds in every project")
    .option("--cwd <dir>", "the project")
    .action((options: { user?: boolean; cwd?: string; json?: boolean }) => {
      respond(options, initConfig(options.user ? "user" : "project", workingFolder(options)), ({ config, created }) =>
        created
          ? `Wrote ${config}\nEvery setting in it is a comment, so nothing changes until you edit it.`
          : `${config} is there already, and is left as it is. The schema beside it is up to date.`,
      );
    });
}
