// The OpenTelemetry exporters, which read the other OTEL_* variables and retry within their timeout.
// They are large, so this file is built as a bundle of its own.

import { OTLPLogExporter as JsonExporter } from "@opentelemetry/exporter-logs-otlp-http";
import { OTLPLogExporter as ProtobufExporter } from "@opentelemetry/exporter-logs-otlp-proto";
import { detectResources, envDetector, resourceFromAttributes } from "@opentelemetry/resources";
import { timeOf } from "../platform/time.ts";
import { VERSION } from "../platform/version.ts";
import type { TelemetryEvent } from "./events.ts";
import type { Receiver } from "./receiver.ts";

const INFO = { severityNumber: 9, severityText: "INFO" };

const hrTimeOf = (ms: number): [number, number] => [Math.floor(ms / 1000), (ms % 1000) * 1e6];

/** Resolves once the receiver has taken the events. */
export async function post(events: TelemetryEvent[], { url, protocol, headers }: Receiver): Promise<void> {
  const exporter = new (protocol === "http/json" ? JsonExporter : ProtobufExporter)({ url, headers });
  const own = resourceFromAttributes({ "service.name": "session-audit", "service.version": VERSION });
  const shared = {
    ...INFO,
    resource: detectResources({ detectors: [envDetector] }).merge(own),
    instrumentationScope: { name: "session-audit", version: VERSION },
    hrTimeObserved: hrTimeOf(Date.now()),
    droppedAttributesCount: 0,
  };
  const records = events.map(({ name, time, body, attributes }) => ({
    ...shared,
    eventName: name,
    hrTime: hrTimeOf(timeOf(time)),
    body,
    attributes,
  }));
  const { error } = await new Promise<{ error?: Error }>((done) => exporter.export(records, done));
  await exporter.shutdown();
  if (error) throw error;
}
