import * as z from "zod/mini";
import { section, setting } from "./describe.ts";

export const severitySchema = z.enum(["low", "med", "high"]);
export const guardModeSchema = z.enum(["off", "warn", "ask", "deny"]);

const ruleIds = z.array(z.string());

export const ruleSettings = {
  preset: setting("`all` turns on every built-in rule", z.enum(["none", "all"]), "none"),
  enable: setting("Built-in rules to turn on, by id", ruleIds, []),
  disable: setting("Rules to turn off, by id", ruleIds, []),
  severity: setting("A rule's severity, by id", z.record(z.string(), severitySchema), {}),
  // Each kind of check defines its own options; the rulebook validates them.
  checks: setting("Checks written by hand", z.array(z.record(z.string(), z.unknown())), []),
  guard: setting(
    "What the guard does before a call that breaks a rule, by id",
    z.record(z.string(), guardModeSchema),
    {},
  ),
  reminders: setting("Restate the most broken rules at session start and after compaction", z.boolean(), false),
  auditor: section("The independent auditor", {
    budget: setting(
      "The largest brief, in tokens. A longer session is audited in parts",
      z.int().check(z.minimum(4000)),
      60_000,
    ),
    max_cost: setting(
      "What a headless audit of one session may cost, in dollars (user config only)",
      z.number().check(z.positive()),
      1,
    ),
    daily_cost: setting(
      "What unattended audits may cost in a day, in dollars (user config only)",
      z.number().check(z.positive()),
      5,
    ),
  }),
};

export const ruleUserOnly = ["auditor.max_cost", "auditor.daily_cost"];
