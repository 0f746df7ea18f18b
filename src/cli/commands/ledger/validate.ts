import { resolve } from "node:path";
import type { Command } from "commander";
import { ledgerPath } from "../../../ledger/read.ts";
import { type Validation, validateLedger } from "../../../ledger/validate.ts";
import { counted } from "../../../platform/text.ts";
import { defineCommand, workingFolder } from "../../define.ts";
import { respond } from "../../output.ts";
import { CWD_OPTION } from "./window.ts";

function render({ path, exists, valid, invalid, errors }: Validation): string {
  if (!exists) return "This project has no ledger yet.";
  const lines = errors.map(({ line, message }) => `${path}:${line}: ${message}`);
  return [...lines, `${counted(valid, "valid line")}, ${invalid} invalid.`].join("\n");
}

export function registerValidate(ledger: Command): void {
  defineCommand(ledger, {
    usage: "validate [file]",
    summary: "Check each line of a ledger against its schema",
    example: "ledger validate",
    exits: "0 valid; 1 invalid lines",
  })
    .option(...CWD_OPTION)
    .action((file: string | undefined, options: { cwd?: string; json?: boolean }) => {
      const path = file === undefined ? ledgerPath(workingFolder(options)) : resolve(file);
      const result = validateLedger(path, { mustExist: file !== undefined });
      respond(options, result, render);
      if (result.invalid > 0) process.exitCode = 1;
    });
}
