import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readSession, SessionStream } from "../../src/session/read.ts";
import { CannotResume } from "../../src/session/seen.ts";
import { eventsOf } from "../support/events.ts";
import { scratchFolder } from "../support/scratch.ts";
import { bash, command, queued, say, transcript, transcriptText, user } from "../support/transcript.ts";

const stored = (stream) => JSON.parse(JSON.stringify(stream.bookmark()));

test("a bookmark at any byte gives the events of one whole reading", () => {
  const whole = Buffer.from(transcriptText([command("ship", "é😀", "Push"), bash("ls"), queued("go"), say("ok")]));
  const expected = eventsOf(whole).events;
  const ends = [...whole.keys()].filter((at) => whole[at] === 0x0a);
  const inside = [...whole.keys()].filter((at) => at > ends[0] && at % 61 === 0);
  for (const cut of [...ends, ...ends.map((end) => end + 1), ...inside]) {
    const path = join(scratchFolder({ "s.jsonl": whole.subarray(0, cut) }), "s.jsonl");
    const events = [];
    const from = stored(new SessionStream(path, (event) => events.push(event)).advance());
    appendFileSync(path, whole.subarray(cut));
    readSession(path, (event) => events.push(event), { from });
    expect(events, `cut at ${cut}`).toEqual(expected);
  }
});

test("a replay of records that the bookmark forgot asks for a fresh reading", () => {
  const steps = Array.from({ length: 300 }, () => user("go"));
  const path = transcript(steps);
  const from = stored(new SessionStream(path, () => {}).advance());
  appendFileSync(path, transcriptText(steps.slice(0, 1)));
  expect(() => readSession(path, () => {}, { from })).toThrow(CannotResume);
});

test.each([
  ["", "holds no JSON records"],
  ["# Notes\n", "holds no JSON records"],
  ['{"name":"app"}\n', "no known format"],
])("%j is refused with its cause", (content, cause) => expect(() => eventsOf(content)).toThrow(cause));
