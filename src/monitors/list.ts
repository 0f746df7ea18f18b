import { boardHygiene } from "./board-hygiene.ts";
import { bugTriage } from "./bug-triage.ts";
import type { Monitor } from "./monitor.ts";
import { prSettlement } from "./pr-settlement/index.ts";

/** monitors.json starts one process for each. */
export const MONITORS: Monitor[] = [boardHygiene, prSettlement, bugTriage];
