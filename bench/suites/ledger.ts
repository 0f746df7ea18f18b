import { appendFileSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { LEDGER_FILE, type LedgerEvent } from "../../src/ledger/event.ts";
import { CLI, medianTimes, PLUGIN, peakMegabytes, type Row } from "../measure.ts";

const EVENTS = 1_000_000;
const BATCH = 10_000;
/** It reads in chunks, which is quicker than reading the file whole. */
const BARE_LOOP = `let rest = "";
require("node:fs").createReadStream(process.argv[1], "utf8").on("data", (chunk) => {
  const lines = (rest + chunk).split("\\n");
  rest = lines.pop();
  for (const line of lines) JSON.parse(line);
});`;

/** 200 items, and 20,000 sessions of 50 events. */
function eventLine(index: number): string {
  const event: LedgerEvent = {
    v: 1,
    ts: new Date(Date.UTC(2025, 0, 1) + index * 30_000).toISOString(),
    project: "app",
    machine: "laptop",
    harness: "claude-code",
    event_type: "invocation",
    item_type: index % 3 === 0 ? "agent" : "skill",
    item_name: `item-${(index * 7919) % 200}`,
    session_id: `00000000-0000-4000-8000-${String(Math.floor(index / 50)).padStart(12, "0")}`,
    source: "hook",
    detail: { tool: "Skill", id: `toolu_${String(index).padStart(24, "0")}` },
  };
  return `${JSON.stringify(event)}\n`;
}

export async function measure(scratch: string): Promise<Row[]> {
  const cwd = join(scratch, "app");
  const ledger = join(cwd, LEDGER_FILE);
  mkdirSync(dirname(ledger), { recursive: true });
  for (let first = 0; first < EVENTS; first += BATCH) {
    appendFileSync(ledger, Array.from({ length: BATCH }, (_, index) => eventLine(first + index)).join(""));
  }
  const env = { HOME: scratch };
  const query = { args: [CLI, "ledger", "query", "--json"], cwd, env };
  const times = medianTimes({ query, bare: { args: ["-e", BARE_LOOP, ledger] } }, 3);
  const megabytes = peakMegabytes(query);
  const input = JSON.stringify({ cwd, command_name: "init", command_source: "builtin" });
  const idle = { args: [join(PLUGIN, "dist/hook-ledger.cjs")], env, input };
  const starts = medianTimes({ idle, bare: { args: ["-e", ""] } }, 21);
  const against = (work: string, goal: string, limit: number, ms: number, bareMs: number): Row => ({
    work,
    goal: `at most ${limit} x ${goal}`,
    measured: `${(ms / bareMs).toFixed(2)} x (${ms.toFixed(0)} ms)`,
    holds: ms <= limit * bareMs,
  });
  const work = "`ledger query`, a million events";
  return [
    against(work, "a read-and-`JSON.parse` loop", 1.3, times.query, times.bare),
    { work, goal: "under 150 MB", measured: `${megabytes.toFixed(0)} MB`, holds: megabytes < 150 },
    against("The ledger's hook with nothing to record", "`node -e ''`", 1.25, starts.idle, starts.bare),
  ];
}
