import * as z from "zod/mini";
import { optionalSetting, section, setting } from "./describe.ts";

export const OTLP_PROTOCOLS = ["http/protobuf", "http/json"] as const;

export const telemetrySettings = {
  telemetry: section("Audits and ledger events, sent to your own OTLP receiver (user or managed config only)", {
    enabled: setting("Send them as each session ends", z.boolean(), false),
    endpoint: optionalSetting("The receiver's address, in place of OTEL_EXPORTER_OTLP_ENDPOINT", z.string()),
    protocol: optionalSetting("In place of OTEL_EXPORTER_OTLP_PROTOCOL", z.enum(OTLP_PROTOCOLS)),
    headers: optionalSetting("Headers of each request, by name", z.record(z.string(), z.string())),
  }),
};

export const telemetryUserOnly = ["telemetry"];
