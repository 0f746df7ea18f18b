// Arguments: the project's folder, then for a session that ended its id and, if it is to be audited, its transcript.
import { finishUnattended } from "../../close/exit-audit.ts";
import { mayHaveTelemetry } from "../../config/files.ts";
import { startDetached } from "../../platform/bundled.ts";
import { logFault } from "../../platform/log.ts";

const [folder = ".", sessionId, transcript] = process.argv.slice(2);

finishUnattended(folder, sessionId, transcript)
  .finally(() => {
    if (mayHaveTelemetry()) startDetached("worker-telemetry", []);
  })
  .catch((error: unknown) => logFault("exit-audit", error));
