import { type Command, Option } from "commander";
import { userConfigPath } from "../../config/files.ts";
import { counted } from "../../platform/text.ts";
import type { TelemetryEvent } from "../../telemetry/events.ts";
import { addressOf, findReceiver } from "../../telemetry/receiver.ts";
import { sendUnsent, skipUnsent } from "../../telemetry/send.ts";
import { unsentBatches } from "../../telemetry/unsent.ts";
import { defineCommand } from "../define.ts";
import { respond } from "../output.ts";

interface TelemetryOptions {
  dryRun?: boolean;
  skip?: boolean;
  json?: boolean;
}

function listing({ events }: { events: TelemetryEvent[] }): string {
  const lines = events.map(({ time, body }) => `${time}  ${body}`);
  return [...lines, `${counted(events.length, "event")} to send; --json shows every field.`].join("\n");
}

async function telemetry(options: TelemetryOptions): Promise<void> {
  if (options.dryRun)
    return respond(options, { events: [...unsentBatches()].flatMap(({ events }) => events) }, listing);
  if (options.skip)
    return respond(options, { skipped: await skipUnsent() }, ({ skipped }) => `Skipped ${counted(skipped, "event")}.`);
  const receiver = findReceiver();
  if (!receiver) {
    const off = `Telemetry is off. \`telemetry.enabled\` in ${userConfigPath()} turns it on.`;
    return respond(options, { enabled: false, sent: 0 }, () => off);
  }
  const outcome = { enabled: true, sent: await sendUnsent(receiver), endpoint: addressOf(receiver) };
  respond(options, outcome, ({ sent, endpoint }) => `Sent ${counted(sent, "event")} to ${endpoint}.`);
}

export function register(program: Command): void {
  defineCommand(program, {
    usage: "telemetry",
    summary: "Send the audits and ledger events that wait to your OTLP receiver, if you have opted in",
    example: "telemetry --dry-run",
  })
    .option("--dry-run", "list them, and send nothing")
    .addOption(new Option("--skip", "mark them as sent, and send nothing").conflicts("dryRun"))
    .action(telemetry);
}
