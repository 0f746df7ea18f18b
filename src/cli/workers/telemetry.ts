import { logFault } from "../../platform/log.ts";
import { findReceiver } from "../../telemetry/receiver.ts";
import { sendUnsent } from "../../telemetry/send.ts";

const TIME_LIMIT_MS = 60_000;

// The exporter's timeout counts only silence, so a receiver that trickles its answer would hold this process for good.
setTimeout(() => {
  logFault("telemetry", "sending took over a minute. The rest goes next time");
  process.exit(1);
}, TIME_LIMIT_MS).unref();

async function send(): Promise<void> {
  const receiver = findReceiver();
  if (receiver) await sendUnsent(receiver);
}

send().catch((error: unknown) => logFault("telemetry", error));
