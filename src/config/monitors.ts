import * as z from "zod/mini";
import { described, optionalSetting, section, setting } from "./describe.ts";
import { DEFAULT_TIMINGS } from "./monitor-timings.ts";

const names = z.union([z.string(), z.array(z.string())], "must be a name or a list of names");

/** Plain HTTP would show the token to the network. */
const endpoint = z
  .string()
  .check(
    z.regex(
      /^(?:https:\/\/[\w.-]+|http:\/\/(?:127\.0\.0\.1|localhost))(?::\d+)?(?:\/\S*)?$/,
      "must be an https address, or an http one on this machine",
    ),
  );

const MAX_TIMING = 86_400;

function timing(
  name: keyof typeof DEFAULT_TIMINGS,
  description: string,
  least: number = 0,
): z.ZodMiniDefault<z.ZodMiniNumber> {
  return setting(description, z.number().check(z.gte(least), z.lte(MAX_TIMING)), DEFAULT_TIMINGS[name]);
}

export const monitorSettings = {
  packs: described(
    "Opt-in features; `monitors: true` turns the monitors on",
    z._default(z.record(z.string(), z.boolean()), {}),
  ),
  board: section("The GitHub Projects board that the monitors read", {
    projectOwnerLogin: optionalSetting("Who owns the board", z.string()),
    projectNumber: optionalSetting("The number in the board's address", z.int().check(z.gte(1))),
    projectOwnerType: optionalSetting("What the owner is", z.enum(["organization", "user"])),
    statusField: setting("The field that holds an item's status", z.string(), "Status"),
    severityField: setting("The field that holds a bug's severity", z.string(), "Severity"),
    statuses: section("What your board calls each status: a name or a list, in any case", {
      todo: setting("Not begun", names, "Todo"),
      inReview: setting("Waiting for review", names, "In Review"),
      blocked: setting("Held up", names, "Blocked"),
      done: setting("Finished", names, "Done"),
    }),
  }),
  triage: section("How the bug-triage monitor reads labels", {
    bugLabels: setting("Labels and issue types that mark a bug, also after a prefix such as `type:`", names, "bug"),
    severityLabels: setting("Labels that give a severity, besides the usual forms", names, []),
  }),
  monitors: section("When the monitors look and speak (user config only)", {
    initialDelaySeconds: timing("initialDelaySeconds", "The wait before the first cycle"),
    pollSeconds: timing("pollSeconds", "The mean wait between cycles", 0.001),
    idleSeconds: timing("idleSeconds", "The wait between looks at the config while the pack is off", 0.001),
    timeoutSeconds: timing("timeoutSeconds", "How long GitHub may take to answer", 0.001),
    settleSeconds: timing("settleSeconds", "How long checks and board workflows get to react to a change"),
    cooldownMinutes: timing("cooldownMinutes", "The wait before an unchanged condition is repeated"),
    staleMinutes: timing("staleMinutes", "How long uncommitted work may lie untouched"),
    graceMinutes: timing("graceMinutes", "How long a new bug may go without a severity"),
    endpoints: setting("A host's GraphQL address, where it is not the usual one", z.record(z.string(), endpoint), {}),
  }),
};

/** A cloned repository must neither flood the session nor say where a token goes. */
export const monitorUserOnly: string[] = ["monitors"];
