import * as z from "zod/mini";
import { section, setting } from "./describe.ts";

export const ledgerSettings = {
  ledger: section("The evidence ledger", {
    record: setting("Record the skills, agents and commands that sessions use", z.boolean(), true),
  }),
};

export const ledgerUserOnly: string[] = [];
