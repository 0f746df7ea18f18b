import { errorCode, errorMessage, UserError } from "../platform/errors.ts";
import { stateFolder } from "../platform/folders.ts";
import { withLock } from "../platform/lock.ts";
import type { TelemetryEvent } from "./events.ts";
import { addressOf, type Receiver } from "./receiver.ts";
import { marksPath, unsentBatches } from "./unsent.ts";

const LOCK_WAIT_MS = 30_000;

/** Hands on what waits, a batch at a time, and counts it. A batch that `take` fails on waits for next time. */
function drain(take: (events: TelemetryEvent[]) => Promise<void>): Promise<number> {
  stateFolder();
  const work = async (): Promise<number> => {
    let count = 0;
    for (const { events, markSent } of unsentBatches()) {
      await take(events);
      markSent();
      count += events.length;
    }
    return count;
  };
  return withLock(`${marksPath()}.lock`, work, LOCK_WAIT_MS);
}

function causeOf(error: unknown): string {
  const status = error instanceof Error && "code" in error && typeof error.code === "number" ? `${error.code} ` : "";
  return status + (errorMessage(error) || errorCode(error));
}

export function sendUnsent(receiver: Receiver): Promise<number> {
  return drain(async (events) => {
    const { post } = await import("./otlp.ts");
    await post(events, receiver).catch((error: unknown) => {
      throw new UserError(`${addressOf(receiver)} did not take the events: ${causeOf(error)}`, "They go next time");
    });
  });
}

export function skipUnsent(): Promise<number> {
  return drain(async () => {});
}
