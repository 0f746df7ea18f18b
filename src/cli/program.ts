import { setFlagsFromString } from "node:v8";
import { Command, CommanderError } from "commander";
import { errorCode, errorMessage, UserError } from "../platform/errors.ts";
import { logFault } from "../platform/log.ts";
import { printable } from "../platform/text.ts";
import { VERSION } from "../platform/version.ts";
import type { Commands } from "./commands.ts";
import { closingHelp, GROUP_EXITS } from "./define.ts";
import { warn } from "./output.ts";

const WRONG_USAGE = 2;

const V8_FLAGS = [
  // V8 compiles a pattern twice, to bytecode and then to machine code. Rules use hundreds, so once is far quicker.
  "--no-regexp-tier-up",
  // By default, optimising takes a quarter of a report's time. So less is inlined, and only hotter code is optimised.
  "--max-inlined-bytecode-size-cumulative=100",
  // Later versions lack this flag, and would print a complaint.
  ...(process.versions.v8.startsWith("11.") ? ["--interrupt-budget=600000"] : []),
];

async function parse(commands: Commands, args: string[]): Promise<void> {
  const program = new Command("session-audit")
    .description("Tells you, with evidence, whether your coding agent kept your rules")
    .version(VERSION)
    .enablePositionalOptions()
    .showHelpAfterError("Add --help to see the usage.")
    .addHelpText("after", closingHelp({ example: "check", exits: GROUP_EXITS }))
    .configureOutput({ outputError: (text, write): void => write(printable(text)) })
    .exitOverride();
  const asked = Object.entries(commands).filter(([name]) => name === args[0]);
  for (const [, load] of asked.length > 0 ? asked : Object.entries(commands)) (await load()).register(program);
  // These come last: once a flag has changed, Node no longer takes its own modules from its cache of compiled code.
  for (const flag of V8_FLAGS) setFlagsFromString(flag);
  await program.parseAsync(args, { from: "user" });
}

function fail(error: unknown): void {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : WRONG_USAGE;
  if (error instanceof CommanderError) return;
  if (error instanceof UserError) warn(error.message);
  else {
    logFault("command", error instanceof Error ? error.stack : error);
    warn(`${errorMessage(error)}. \`session-audit doctor\` shows the log`);
  }
}

export function runProgram(commands: Commands): void {
  // A reader such as `head` may close the pipe early; the command's own exit code still stands.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error) => {
      if (errorCode(error) !== "EPIPE") process.exitCode = WRONG_USAGE;
    });
  }

  parse(commands, process.argv.slice(2)).catch(fail);
}
