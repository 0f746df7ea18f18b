import * as z from "zod/mini";
import { described } from "../config/describe.ts";
import { EVENT_TYPES, ITEM_TYPES, type LedgerEvent, SOURCES } from "./event.ts";

const filled = (): z.ZodMiniString<string> => z.string().check(z.minLength(1));

export const eventSchema: z.ZodMiniType<LedgerEvent> = described(
  "One line of .claude/session-ledger.jsonl",
  z.strictObject({
    v: described("The version of this format", z.literal(1)),
    ts: described("When the event was observed", z.iso.datetime({ offset: true })),
    project: described("The name of the project's root folder", filled()),
    machine: described("The machine's id in machines.json, else its host name", filled()),
    harness: described("The agent harness, such as claude-code", filled()),
    event_type: described("An item was used, hand-built, or did not trigger", z.enum(EVENT_TYPES)),
    item_type: described("Match on item_name: one item can surface as a skill or as a command", z.enum(ITEM_TYPES)),
    item_name: described("A skill, command or agent type, or a short label for a task", filled()),
    session_id: described("The harness's session id; empty where it is not known", z.string()),
    source: described("What wrote the event", z.enum(SOURCES)),
    detail: described("A collector's extras, which no reader needs", z.optional(z.record(z.string(), z.unknown()))),
  }),
);
