import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { INDEX_NAME, TRAIL_FOLDER } from "../../src/trail/folder.ts";
import { marksOfNewLines } from "../../src/trail/record/excerpts.ts";
import type { TrailRecord } from "../../src/trail/record/schema.ts";
import { CLI, type Job, medianTimes, PLUGIN, type Row } from "../measure.ts";

const RECORDS = 10_000;
const FILES = 2000;
const TRIES = 11;
const AREAS = "auth billing search cart admin mail export upload report queue".split(" ");
const WORDS = `token storage cookie retry cache timeout invoice header schema locale webhook cursor quota layout
  redirect payload refund avatar socket migration logging pagination encoding throttle`.split(/\s+/);

const fileOf = (n: number): string => `src/${AREAS[n % AREAS.length]}/part${n % FILES}.ts`;
const lineOf = (n: number): string => `export const setting = ${n};`;

function sentence(seed: number, length: number): string {
  const words = Array.from({ length }, (_, at) => (Math.imul(seed * 31 + at, 0x9e3779b1) >>> 8) % 2400);
  return words.map((word) => (word < 480 ? WORDS[word % WORDS.length] : `word${word}`)).join(" ");
}

function recordOf(n: number): TrailRecord {
  const time = new Date(Date.UTC(2024, 0, 1) + n * 3_600_000).toISOString();
  const files = [fileOf(n), fileOf(n * 7 + 1), fileOf(n * 13 + 2)];
  const place = { id: `call-${n}`, turn: 1, line: 1, time };
  const wrote = marksOfNewLines(lineOf(n), "").join(" ");
  const veto = { security_critic: { verdict: "veto", reason: sentence(n + 2, 6) } };
  return {
    session_id: `session-${n}`,
    timestamp: time,
    iterations: n % 5 === 0 ? [veto, { all_critics: "approve" }] : [],
    files_changed: files,
    requests: [{ ...place, text: sentence(n, 15) }],
    changes: files.map((file) => ({ ...place, file, operation: "edit", reason: sentence(n + 1, 10), wrote })),
  };
}

function makeProject(cwd: string, env: Record<string, string>): void {
  for (const folder of [TRAIL_FOLDER, "src/auth"]) mkdirSync(join(cwd, folder), { recursive: true });
  writeFileSync(join(cwd, fileOf(0)), `${lineOf(FILES * 2)}\n`);
  const identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com"];
  for (const args of [["init"], ["add", "src"], ["commit", "-m", "Start"]]) {
    execFileSync("git", [...identity, ...args], { cwd, env: { PATH: process.env.PATH, ...env }, stdio: "ignore" });
  }
  for (let n = 0; n < RECORDS; n += 1)
    writeFileSync(join(cwd, TRAIL_FOLDER, `session-${n}.json`), JSON.stringify(recordOf(n)));
}

export async function measure(scratch: string): Promise<Row[]> {
  const [cwd, env] = [join(scratch, "project"), { HOME: scratch, TMPDIR: scratch }];
  makeProject(cwd, env);
  const index = join(cwd, TRAIL_FOLDER, INDEX_NAME);
  const ask = (...args: string[]): Job => ({ args: [CLI, "trail", ...args], cwd, env });
  const queries = {
    "search by critic and glob": ask("search", "security critic rejections in src/auth/**"),
    "search by words": ask("search", "token storage"),
    "why TEXT": ask("why", "was the cookie timeout changed"),
    "why FILE:LINE": ask("why", `${fileOf(0)}:1`),
  };
  // The first query builds the index.
  medianTimes({ first: ask("search") }, 1);
  const idle = (name: string): Job => ({ args: [join(PLUGIN, `dist/hook-${name}.cjs`)], input: "{}", env });
  const { node, read, close, critic, ...times } = medianTimes(
    {
      node: { args: ["-e", ""] },
      read: { args: ["-e", "JSON.parse(fs.readFileSync(process.argv[1]).toString('latin1'))", index] },
      close: idle("trail-close"),
      critic: idle("trail-critic"),
      ...queries,
    },
    TRIES,
  );
  const ms = (time: number): string => `${time.toFixed(0)} ms`;
  const hook = Math.max(close, critic);
  return [
    ...Object.entries(times).map(([name, time]) => ({
      work: `Trail of 10,000 records: ${name}`,
      goal: `under 3 × ${ms(read)}, Node starting and reading the index`,
      measured: `${ms(time)}: ${(time / read).toFixed(1)} ×, or the reading and ${((time - read + node) / node).toFixed(1)} starts of Node`,
      holds: time < 3 * read,
    })),

    {
      work: "Trail hooks with nothing to do",
      goal: "1.25 × Node's start",
      measured: `${(hook / node).toFixed(2)} ×`,
      holds: hook <= 1.25 * node,
    },
  ];
}
