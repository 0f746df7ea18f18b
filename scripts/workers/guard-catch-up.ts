import { catchUp } from "../../src/guard/catch-up.ts";
import { logFault } from "../../src/platform/log.ts";

const [transcript = "", folder = ""] = process.argv.slice(2);
catchUp(transcript, folder).catch((error: unknown) => logFault("guard-catch-up", error));
