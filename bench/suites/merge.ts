import { join } from "node:path";
import { writeAtomic } from "../../src/platform/files.ts";
import { hashNumber } from "../../src/platform/hash.ts";
import { DAY_MS, isoDay } from "../../src/platform/time.ts";
import type { CountedSession, CountedWork, HeldRule } from "../../src/report/counted.ts";
import { encode } from "../../src/report/team/encode.ts";
import { CLI, type Job, peakMegabytes, type Row, timesOf } from "../measure.ts";
import { memoryRow, timeRow } from "../rows.ts";

const SESSIONS = 1000;
const TURNS = 8;
const RULES = 20;
const DAYS = 180;
const TOOLS = ["Bash", "Read", "Edit"];

function rulesOf(wording: string): HeldRule[] {
  return Array.from({ length: RULES }, (_, at) => ({
    id: `${wording}-${at}`,
    text: `${wording} \`command${at}\`.`,
    path: "CLAUDE.md",
    line: at + 1,
    coded: true,
    guardable: true,
    checks: `check${at}`,
  }));
}

const [EARLIER, LATER] = [rulesOf("Avoid"), rulesOf("Never")];

/** Every rule is reworded halfway, and three apply in each turn. */
function sessionOf(source: number, index: number): CountedSession {
  const started = Date.UTC(2026, 0, 1) + Math.floor((index * DAYS * DAY_MS) / SESSIONS);
  const [day, rules] = [isoDay(started), index < SESSIONS / 2 ? EARLIER : LATER];
  const works = Array.from({ length: TURNS }, (_, turn): CountedWork => {
    const key = hashNumber(`${source} ${index} ${turn}`);
    const applying = rules.slice(key % (RULES - 2)).slice(0, 3);
    return {
      key,
      day,
      model: `model-${source % 3}`,
      compacted: turn === TURNS - 1,
      leads: 0,
      tools: TOOLS.map((tool) => ({ tool, calls: 1 + (key % 5), failed: Number(key % 11 === 0) })),
      rules: applying.map((rule) => ({ rule, applied: 2, broken: Number(key % 13 === 0) })),
    };
  });
  const key = hashNumber(`${source} ${index}`);
  const known = { basis: "recorded", pruned: false, uncoded: 30, gaps: {} } as const;
  return { key, started: started / 1000, days: [day], ...known, rules, works };
}

export async function measure(scratch: string): Promise<Row[]> {
  const files = Array.from({ length: 1000 }, (_, source) => {
    const sessions = Array.from({ length: SESSIONS }, (_, index) => sessionOf(source, index));
    const todays = [{ time: 0, standing: LATER, gone: EARLIER }];
    const path = join(scratch, `${source}.json`);
    writeAtomic(path, JSON.stringify(encode({ exported: "2026-07-01T00:00:00Z", sessions, todays })));
    return path;
  });
  const merging = (count: number): Job => ({
    args: [CLI, "report", "--json", "--from", ...files.slice(0, count)],
    env: { HOME: scratch },
  });
  const times = timesOf({ tenth: merging(100), all: merging(1000) }, 1);
  const work = "`report --from`, 1,000 exports of 1,000 sessions";
  return [
    memoryRow(work, 500, peakMegabytes(merging(1000))),
    timeRow(work, 11, "the time of 100 exports", times.all, times.tenth),
  ];
}
