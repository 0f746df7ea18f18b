import { countReminders } from "../../src/guard/count-reminders.ts";
import { logFault } from "../../src/platform/log.ts";

countReminders(process.argv[2] ?? ".", Date.now()).catch((error: unknown) => logFault("reminders", error));
