import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { writeAtomic } from "../../src/platform/files.ts";
import { medianTimes, PLUGIN, type Row } from "../measure.ts";

const CYCLES = 10_000;
/** By then the code is compiled and the store has reached its cap. */
const WARM_CYCLES = 2000;
const LOOKS = 20;
const HOST = "github.test";

/** Loaded into the monitor, where it answers each message with the memory in use. */
const PROBE = `process.on("message", () => {
  const peak = process.resourceUsage().maxRSS / 1024;
  gc();
  const { heapUsed, external } = process.memoryUsage();
  process.send({ peak, kept: (heapUsed + external) / 2 ** 20, handles: process.getActiveResourcesInfo().length });
});`;

interface Usage {
  peak: number;
  kept: number;
  handles: number;
}

/** A pull request whose checks fail, with a new head at every third request: lines are said and the store fills. */
function reply(request: number): string {
  const page = { pageInfo: { hasNextPage: false }, nodes: [] };
  const pullRequest = {
    ...{ state: "OPEN", isDraft: false, headRefOid: `${Math.floor(request / 3)}`, updatedAt: "2026-01-01T00:00:00Z" },
    ...{ mergeable: "MERGEABLE", mergeStateStatus: "BLOCKED", reviewDecision: null, author: null },
    ...{
      autoMergeRequest: null,
      isInMergeQueue: false,
      reviewRequests: null,
      reviews: page,
      latestOpinionatedReviews: page,
      reviewThreads: page,
    },
    commits: { nodes: [{ commit: { statusCheckRollup: { state: "FAILURE" } } }] },
  };
  return JSON.stringify({ data: { item0: { pullRequest } } });
}

/** Starts pr-settlement with the very arguments that the host gives it. */
function startMonitor(
  scratch: string,
  env: Record<string, string>,
): { usage(): Promise<Usage>; lines(): number; stop(): void } {
  const declared: { name: string; command: string }[] = JSON.parse(
    readFileSync(join(PLUGIN, "monitors/monitors.json"), "utf8"),
  );
  const words =
    declared
      .find(({ name }) => name === "pr-settlement")
      ?.command.replace(/.*; /, "")
      .split(" ") ?? [];
  const args = words.slice(1).map((word) => word.replace(/^"\$\{CLAUDE_PLUGIN_ROOT\}(.*)"$/, `${PLUGIN}$1`));
  const probe = join(scratch, "probe.cjs");
  writeFileSync(probe, PROBE);
  const child = spawn(process.execPath, ["--expose-gc", "--require", probe, ...args], {
    cwd: scratch,
    env: { PATH: process.env.PATH, ...env },
    stdio: ["ignore", "pipe", "inherit", "ipc"],
  });
  let lines = 0;
  child.stdout?.on("data", (chunk: Buffer) => {
    lines += chunk.toString().split("\n").length - 1;
  });
  // A look can fall in the middle of a cycle, whose passing data is not kept. The least of several leaves that out.
  const usage = async (): Promise<Usage> => {
    const looks: Usage[] = [];
    while (looks.length < LOOKS) {
      child.send("usage");
      looks.push((await once(child, "message"))[0]);
    }
    const least = (key: keyof Usage): number => Math.min(...looks.map((look) => look[key]));
    return { peak: least("peak"), kept: least("kept"), handles: least("handles") };
  };
  return { usage, lines: (): number => lines, stop: (): boolean => child.kill() };
}

export async function measure(scratch: string): Promise<Row[]> {
  let requests = 0;
  const server = createServer((request, response) => {
    request.resume().on("end", () => response.setHeader("content-type", "application/json").end(reply(++requests)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const reach = async (count: number): Promise<void> => {
    for (const deadline = Date.now() + 600_000; requests < count; await sleep(50)) {
      if (Date.now() > deadline) throw new Error(`the monitor stopped after ${requests} cycles`);
    }
  };

  const env = { HOME: scratch, TMPDIR: scratch, GH_HOST: HOST, GH_ENTERPRISE_TOKEN: "made-up-token" };
  const transcript = join(scratch, "session.jsonl");
  writeFileSync(transcript, `${JSON.stringify({ type: "user", sessionId: "s", message: { content: "go" } })}\n`);
  mkdirSync(join(scratch, ".git"));
  const call = {
    tool_name: "Bash",
    tool_input: { command: "gh pr create" },
    tool_response: { stdout: `https://${HOST}/acme/app/pull/1` },
  };
  const input = JSON.stringify({ session_id: "s", cwd: scratch, transcript_path: transcript, ...call });
  const tracker = { args: [join(PLUGIN, "dist/hook-track.cjs")], env, input };
  const idle = medianTimes({ node: { args: ["-e", ""], env }, tracker }, 21);

  const configure = (on: boolean): void => {
    const endpoints = { [HOST]: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
    const monitors = { initialDelaySeconds: 0, idleSeconds: 0.01, pollSeconds: 0.001, endpoints };
    writeAtomic(
      join(scratch, ".config/session-audit/config.yml"),
      JSON.stringify({ packs: { monitors: on }, monitors }),
    );
  };
  configure(false);
  const monitor = startMonitor(scratch, env);
  try {
    await sleep(3000);
    const off = await monitor.usage();
    configure(true);
    medianTimes({ tracker }, 1);
    await reach(WARM_CYCLES);
    const warm = await monitor.usage();
    await reach(WARM_CYCLES + CYCLES);
    const last = await monitor.usage();
    const growth = last.kept - warm.kept;
    const ratio = idle.tracker / idle.node;
    return [
      {
        work: "Tracker hook, pack off",
        goal: "≤ 1.25 x bare Node",
        measured: `${ratio.toFixed(2)} x`,
        holds: ratio <= 1.25,
      },
      { work: "A monitor while off", goal: "< 55 MB", measured: `${off.peak.toFixed(0)} MB`, holds: off.peak < 55 },
      {
        work: "A monitor while polling",
        goal: "< 80 MB",
        measured: `${last.peak.toFixed(0)} MB`,
        holds: last.peak < 80,
      },
      {
        work: "10,000 monitor cycles",
        goal: "no growth (< 0.5 MB kept)",
        measured: `${growth.toFixed(2)} MB, ${monitor.lines()} lines said`,
        // One request or one timer may be under way at either look.
        holds: growth < 0.5 && last.handles <= warm.handles + 2 && monitor.lines() > 0,
      },
    ];
  } finally {
    monitor.stop();
    server.closeAllConnections();
    server.close();
  }
}
