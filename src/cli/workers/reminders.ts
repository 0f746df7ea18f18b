import { countReminders } from "../../guard/count-reminders.ts";
import { logFault } from "../../platform/log.ts";

countReminders(process.argv[2] ?? ".", Date.now()).catch((error: unknown) => logFault("reminders", error));
