import * as z from "zod/mini";
import { optionalSetting, section, setting } from "./describe.ts";

export const ledgerSettings = {
  ledger: section("The evidence ledger", {
    record: setting("Record the skills, agents and commands that sessions use", z.boolean(), true),
  }),
  gaps: section("Skills, agents and commands that are missing", {
    recurrenceCount: setting("How often a gap must be observed before it is recommended", z.int().check(z.gte(1)), 3),
    registry: optionalSetting("A folder of items that projects can add (user config only)", z.string()),
    automationLevel: setting(
      "What the agent does about an item that it lacks: 1 asks, 2 confirms, 3 adds it (user config only)",
      z.int().check(z.gte(1)),
      1,
    ),
  }),
};

export const ledgerUserOnly = ["gaps.registry", "gaps.automationLevel"];
