import { homedir } from "node:os";
import { stringify } from "yaml";
import { loadConfig } from "../../src/config/load.ts";
import { MONITORS } from "../../src/monitors/list.ts";
import { runMonitor } from "../../src/monitors/loop.ts";
import { trackItems } from "../../src/monitors/tracking/items.ts";
import { Watcher } from "../../src/monitors/watcher.ts";
import { writePointer } from "../../src/platform/pointer.ts";
import { GITHUB_ENV, HOST, startGitHub } from "../support/graphql.ts";
import { git, scratchEnv, scratchRepository, writeFiles } from "../support/scratch.ts";

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const BOARD = { projectOwnerLogin: "acme", projectNumber: 1, projectOwnerType: "organization" };
export const item = (role, number, more) => ({ role, host: HOST, owner: "acme", name: "app", number, ...more });

/** Writes the user's config: the pack is on, and the stand-in serves the test's host. */
export function configure(github, { monitors, ...config } = {}) {
  const whole = { packs: { monitors: true }, ...config, monitors: { endpoints: { [HOST]: github.url }, ...monitors } };
  writeFiles(homedir(), { ".config/session-audit/config.yml": stringify(whole) });
}

export function project(branch = "work") {
  const cwd = scratchRepository({ "a.txt": "a", "src/b.txt": "b" });
  git(cwd, "remote", "add", "origin", `https://${HOST}/acme/app.git`);
  git(cwd, "switch", "-c", branch);
  return cwd;
}

/** A session in a project, with the stand-in behind it and a clock that the test moves. */
export async function session(name, { tracked = [], config, branch, issues, pulls } = {}) {
  const github = await startGitHub({ issues, pulls });
  const cwd = project(branch);
  configure(github, config);
  const start = Date.now();
  const world = {
    github,
    cwd,
    start,
    now: start,
    env: scratchEnv(GITHUB_ENV),
    hostPid: process.ppid,
    clock: () => world.now,
  };
  world.point = (more) => writePointer({ sessionId: "s1", cwd, ...more }, world.now);
  world.point();
  await trackItems("s1", tracked);

  const monitor = MONITORS.find((candidate) => candidate.name === name);
  const watcher = new Watcher(monitor, world);
  world.cycle = (mode) => watcher.cycle(loadConfig(cwd).config, mode);
  /** What the next cycle's line states, without its opening and its next step. */
  world.facts = async () => (await world.cycle()).line?.match(/^[^:]+: (.+)\. Next step: .+\.$/)[1];

  /** Runs the real loop for a span of the test's clock. `before` gets each cycle's number. */
  world.run = async (span, before = () => {}, random = () => 0.5) => {
    const [lines, waits, end] = [[], [], world.now + span];
    const sleep = async (ms) => {
      waits.push(ms);
      world.now += ms;
      await before(waits.length);
      return world.now <= end;
    };
    const say = (line) => lines.push({ minute: (world.now - start) / MINUTE, cycle: waits.length, line });
    await runMonitor(name, { ...world, sleep, say, random });
    return { lines, waits };
  };
  return world;
}
