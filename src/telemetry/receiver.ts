// Where events go. The host keeps OTEL_* variables from its hooks, so config can say the same.
import { managedConfigPath } from "../config/files.ts";
import { loadConfig } from "../config/load.ts";
import { parseConfigText, validateConfig } from "../config/parse.ts";
import { type Config, configSchema } from "../config/schema.ts";
import { OTLP_PROTOCOLS } from "../config/telemetry.ts";
import { UserError } from "../platform/errors.ts";
import { readText } from "../platform/files.ts";
import { MAX_CONFIG_BYTES } from "../platform/limits.ts";

type Settings = Config["telemetry"];

export interface Receiver {
  url: string;
  protocol: (typeof OTLP_PROTOCOLS)[number];
  headers?: Record<string, string>;
}

const variable = (name: string): string | undefined => process.env[`OTEL_EXPORTER_OTLP_${name}`]?.trim() || undefined;

/** A managed section replaces the user's whole, so that one's headers never go to the other's endpoint. */
function readSettings(managedPath: string): Settings {
  const managed = parseConfigText(managedPath, readText(managedPath, MAX_CONFIG_BYTES) ?? "");
  if (managed.values.telemetry === undefined) return loadConfig(undefined).config.telemetry;
  validateConfig(managedPath, managed);
  return configSchema.parse(managed.values).telemetry;
}

function urlOf({ endpoint }: Settings): string {
  const whole = endpoint ? undefined : variable("LOGS_ENDPOINT");
  const given = whole ?? (endpoint || variable("ENDPOINT"));
  if (!given)
    throw new UserError(
      "Telemetry has no endpoint",
      "Set `telemetry.endpoint`: Claude Code keeps OTEL_EXPORTER_OTLP_ENDPOINT from its hooks and commands",
    );
  if (!/^https?:\/\//i.test(given) || !URL.canParse(given))
    throw new UserError("The telemetry endpoint is no HTTP address", "Write it as https://HOST:PORT");
  const url = new URL(given);
  if (!whole) url.pathname = url.pathname.replace(/(?:\/v1\/logs)?\/*$/, "/v1/logs");
  return url.href;
}

function protocolOf(settings: Settings): Receiver["protocol"] {
  const given = settings.protocol ?? variable("LOGS_PROTOCOL") ?? variable("PROTOCOL") ?? "http/protobuf";
  const protocol = OTLP_PROTOCOLS.find((known) => known === given.toLowerCase());
  if (protocol) return protocol;
  throw new UserError(
    `Telemetry cannot be sent over ${given}`,
    `Set \`telemetry.protocol\` to ${OTLP_PROTOCOLS.join(" or ")}, and \`telemetry.endpoint\` to the receiver's HTTP port`,
  );
}

/** Undefined where nobody has opted in. No project's config is read. */
export function findReceiver(managedPath: string = managedConfigPath()): Receiver | undefined {
  const settings = readSettings(managedPath);
  if (!settings.enabled) return undefined;
  return { url: urlOf(settings), protocol: protocolOf(settings), headers: settings.headers };
}

/** The address for messages, less any password or token in it. */
export function addressOf({ url }: Receiver): string {
  const { origin, pathname } = new URL(url);
  return origin + pathname;
}
