import { type Command, Option } from "commander";
import { appendOrThrow } from "../../../ledger/append.ts";
import { EVENT_TYPES, type EventType, ITEM_TYPES, type ItemType } from "../../../ledger/event.ts";
import { defineCommand, workingFolder } from "../../define.ts";
import { namedSessionId } from "../../named-transcript.ts";
import { respond, warn } from "../../output.ts";
import { CWD_OPTION } from "../ledger/window.ts";
import { type ProjectOptions, someWords } from "./project.ts";

interface Options extends ProjectOptions {
  type: EventType;
  itemType: ItemType;
  session?: string;
}

export function registerObserve(gaps: Command): void {
  const types = EVENT_TYPES.filter((type) => type !== "invocation");
  defineCommand(gaps, {
    usage: "observe",
    summary: "Record work that a session did by hand and that an item should cover",
    example: 'gaps observe "write release notes"',
  })
    .argument("<label>", "the task, in the same few words each time", someWords)
    .addOption(new Option("--type <type>", "hand-built, or nothing triggered").choices(types).default("improvised"))
    .addOption(new Option("--item-type <type>", "what should cover it").choices(ITEM_TYPES).default("task"))
    .addOption(new Option("--session <id>", "the session that it happened in, or `last`").env("CLAUDE_CODE_SESSION_ID"))
    .option(...CWD_OPTION)
    .action((label: string, { type, itemType, session, ...options }: Options) => {
      const fields = {
        event_type: type,
        item_type: itemType,
        item_name: label,
        session_id: namedSessionId(session, workingFolder(options)),
      };
      const event = appendOrThrow(workingFolder(options), fields);
      if (!session) warn("with no --session, this counts as an observation but not as another session");
      respond(options, event, ({ item_name }) => `Recorded "${item_name}" as ${type}.`);
    });
}
