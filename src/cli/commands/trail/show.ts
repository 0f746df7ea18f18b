import { UserError } from "../../../platform/errors.ts";
import { storyOf } from "../../../trail/answers/story.ts";
import { writeBlock } from "../../../trail/git/write-block.ts";
import type { SessionHistory } from "../../../trail/history.ts";
import type { IndexEntry } from "../../../trail/index/format.ts";
import { findSession, type Trail } from "../../../trail/open.ts";
import { answer, type Options } from "./answer.ts";
import { searchCommand } from "./search.ts";
import { renderStory } from "./story.ts";

async function namedSession(trail: Trail, name: string = "last"): Promise<[IndexEntry, SessionHistory]> {
  const entry = findSession(trail, name);
  const [found] = await trail.read(entry ? [entry] : []);
  if (found) return found;
  throw new UserError(
    name === "last" ? "The trail holds no session" : `The trail has no readable record of ${name}`,
    "`session-audit trail search` lists the sessions, and `session-audit trail backfill` adds past ones",
  );
}

export function showCommand(words: string[], options: Options): Promise<void> {
  // "show all security critic rejections" is a search.
  if (/\s/.test(words.join(" ").trim())) return searchCommand(words, options);
  let text = "";
  const ask = async (trail: Trail): Promise<object> => {
    const [entry, history] = await namedSession(trail, words[0]?.trim());
    const story = storyOf(entry, history);
    const { tokens, overhead_pct } = history.record.cost ?? {};
    const cost = tokens
      ? `\n\n${tokens} tokens${overhead_pct ? `, with ${overhead_pct}% overhead for the critics` : ""}`
      : "";
    text = renderStory(story) + cost;
    return { ...history.record, source: story.source, files_changed: history.files, verdicts: story.verdicts };
  };
  return answer(options, ask, () => text);
}

export function messageCommand(session: string | undefined, options: Options & { subject?: string }): Promise<void> {
  const ask = async (trail: Trail): Promise<{ session_id: string; message: string }> => {
    // Inside a session that has changed nothing, an earlier session's review must not pass for its own.
    const [entry, history] = await namedSession(trail, session ?? (process.env.CLAUDE_CODE_SESSION_ID || undefined));
    return { session_id: entry.id, message: writeBlock(history, options.subject ?? history.record.scope?.operation) };
  };
  return answer(options, ask, ({ message }) => message);
}
