import { resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { UserError } from "../platform/errors.ts";
import { isFolder } from "../platform/files.ts";

interface CommandHelp {
  /** The name and its arguments, such as `check [transcript]`. */
  usage: string;
  summary: string;
  /** Without the leading `session-audit`. */
  example: string;
  /** What it exits with besides 2, which always means wrong usage or unreadable input. */
  exits?: string;
}

export const GROUP_EXITS = "0 done; 1 as each command's help says";

/** The end of every command's help. */
export function closingHelp({ example, exits = "0 done" }: Pick<CommandHelp, "example" | "exits">): string {
  return `\nExample:\n  session-audit ${example}\n\nExit codes: ${exits}; 2 wrong usage or unreadable input`;
}

function withHelp(parent: Command, help: CommandHelp): Command {
  return parent.command(help.usage).description(help.summary).addHelpText("after", closingHelp(help));
}

/** Adds a command that has what every command has: `--json`, an example and its exit codes. */
export function defineCommand(parent: Command, help: CommandHelp): Command {
  return withHelp(parent, help).option("--json", "print JSON");
}

/** Adds a command that only holds other commands. */
export function defineGroup(parent: Command, help: CommandHelp): Command {
  return withHelp(parent, { ...help, exits: GROUP_EXITS });
}

/** For an option that may be given several times. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function positiveInteger(value: string): number {
  if (!/^[1-9]\d{0,8}$/.test(value)) throw new InvalidArgumentError("Give a whole number above 0.");
  return Number(value);
}

export function dollars(value: string): number {
  const amount = Number(value.replace(/^\$/, ""));
  if (!Number.isFinite(amount) || amount <= 0)
    throw new InvalidArgumentError("Give an amount of dollars, such as 2.50.");
  return amount;
}

/** The folder that `--cwd` names, else the current one. */
export function workingFolder(options: { cwd?: string }): string {
  const folder = resolve(options.cwd ?? ".");
  if (!isFolder(folder)) throw new UserError(`${folder} is not a folder`, "Give --cwd a project's folder");
  return folder;
}

export function transcriptsOption({ transcripts }: { transcripts?: string }): string | undefined {
  if (transcripts !== undefined && !isFolder(transcripts))
    throw new UserError(`${resolve(transcripts)} is not a folder`, "Give --transcripts a folder of transcripts");
  return transcripts;
}
