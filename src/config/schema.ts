import * as z from "zod/mini";
import { optionalSetting } from "./describe.ts";
import {
  ledgerSettings,
  ledgerUserOnly,
  routingSettings,
  routingUserOnly,
  traceSettings,
  traceUserOnly,
  trailSettings,
} from "./features.ts";
import { monitorSettings, monitorUserOnly } from "./monitors.ts";
import { ruleSettings, ruleUserOnly } from "./rules.ts";
import { telemetrySettings, telemetryUserOnly } from "./telemetry.ts";

export const configSchema = z.strictObject({
  v: optionalSetting("The version of this format", z.literal(1)),
  ...ruleSettings,
  ...routingSettings,
  ...ledgerSettings,
  ...monitorSettings,
  ...traceSettings,
  ...trailSettings,
  ...telemetrySettings,
});

export type Config = z.output<typeof configSchema>;

export const USER_ONLY = [
  ...ruleUserOnly,
  ...routingUserOnly,
  ...ledgerUserOnly,
  ...monitorUserOnly,
  ...traceUserOnly,
  ...telemetryUserOnly,
];
