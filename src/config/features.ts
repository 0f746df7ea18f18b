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

export const routingSettings = {
  backlog: section("Where this project's findings go", {
    store: setting("`file` or `github`; any other value means `file`", z.string(), "file"),
  }),
  configurator: section("Where you keep your own agent rules (user config only)", {
    repo: optionalSetting("Its GitHub repository, as owner/name", z.string()),
    path: optionalSetting("Its checkout", z.string()),
  }),
  routing: section("How findings travel", {
    split: setting("File each breach by itself instead of one finding per rule", z.boolean(), false),
    publicQuotes: setting("Allow quotes in issues of a public repository (user config only)", z.boolean(), false),
    personalRules: setting(
      "Allow the words of your personal rules in repositories that others read (user config only)",
      z.boolean(),
      false,
    ),
    timeout: setting("Seconds to wait for each answer from GitHub", z.int().check(z.minimum(1), z.maximum(60)), 15),
  }),
  exit: setting(
    "What happens when a session ends unaudited (`route` and `audit`: user config only)",
    z.enum(["check", "route", "audit", "off"]),
    "check",
  ),
};

/** What a cloned repository must not decide: a key, or `key=value` for one value of it. */
export const routingUserOnly = [
  "configurator",
  "routing.publicQuotes",
  "routing.personalRules",
  "exit=route",
  "exit=audit",
];

export const traceSettings = {
  analyzer: section("The headless agent behind `trace analyze` and `check --auditor` (user config only)", {
    harness: setting("The program that runs it", z.enum(["claude", "pi"]), "claude"),
    model: optionalSetting("Its model", z.string()),
    program: optionalSetting("The path of that program, where it is not on PATH", z.string()),
  }),
};

export const traceUserOnly = ["analyzer"];

export const trailSettings = {
  trail: section("The audit trail", {
    record: setting(
      "Keep a record of each session that changed files, and of each critic's verdict",
      z.boolean(),
      true,
    ),
  }),
};
