import type { Command } from "commander";
import { defineGroup } from "../define.ts";
import { registerBackfill } from "./ledger/backfill.ts";
import { registerQuery } from "./ledger/query.ts";
import { registerUnused } from "./ledger/unused.ts";
import { registerValidate } from "./ledger/validate.ts";

export function register(program: Command): void {
  const ledger = defineGroup(program, {
    usage: "ledger",
    summary: "Which skills, agents and commands sessions use, and which they never do",
    example: "ledger unused --universal",
  });
  for (const add of [registerQuery, registerUnused, registerBackfill, registerValidate]) add(ledger);
}
