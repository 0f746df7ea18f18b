import { withLock } from "../platform/lock.ts";
import { follow } from "./follow.ts";
import { progressPath } from "./progress.ts";

/** Reads a long session once, away from the hook, so that the guard can go on from its end. */
export async function catchUp(transcript: string, folder: string): Promise<void> {
  const ignore = { sighted: (): undefined => undefined };
  await withLock(`${progressPath(transcript)}.lock`, () =>
    follow({ transcript, folder }, ignore, Number.POSITIVE_INFINITY),
  );
}
