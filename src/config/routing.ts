import * as z from "zod/mini";
import { optionalSetting, section, setting } from "./describe.ts";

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
    timeout: setting("Seconds to wait for each answer from GitHub", z.int().check(z.minimum(1), z.maximum(60)), 15),
  }),
  exit: setting(
    "What happens when a session ends unaudited (`route`: user config only)",
    z.enum(["check", "route", "off"]),
    "check",
  ),
};

/** What a cloned repository must not decide: a key, or `key=value` for one value of it. */
export const routingUserOnly = ["configurator", "routing.publicQuotes", "exit=route"];
