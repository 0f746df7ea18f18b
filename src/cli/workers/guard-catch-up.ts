import { catchUp } from "../../guard/follow.ts";
import { logFault } from "../../platform/log.ts";

const [transcript = "", folder = ""] = process.argv.slice(2);
catchUp(transcript, folder).catch((error: unknown) => logFault("guard-catch-up", error));
