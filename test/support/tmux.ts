// The real host in a terminal, where monitors run: a tmux server of the test's own, in its scratch HOME.
import { execFileSync } from "node:child_process";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { readText } from "../../src/platform/files.ts";
import { isAlive } from "../../src/platform/processes.ts";
import { API_KEY, CLAUDE, hostEnv } from "./host.ts";
import { needProgram } from "./programs.ts";
import { scratchEnv, writeFiles } from "./scratch.ts";

/** Waits for a condition. The limit guards against a hang; `describe` says what was there instead. */
export async function until(condition, describe = () => String(condition)) {
  for (let tries = 0; tries < 900; tries += 1) {
    const value = condition();
    if (value) return value;
    await sleep(100);
  }
  throw new Error(`gave up waiting: ${describe()}`);
}

function runningProcesses() {
  const lines = execFileSync("ps", ["-eo", "pid=,ppid=,stat=,args="], { encoding: "utf8" }).trim().split("\n");
  return lines
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith("Z"))
    .map(([id, parent, , ...words]) => ({ id: Number(id), parent: Number(parent), command: words.join(" ") }));
}

function descendants(pid, all = runningProcesses()) {
  return all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...descendants(child.id, all)]);
}

function skipOnboarding(cwd) {
  const settings = {
    ...JSON.parse(readText(join(homedir(), ".claude.json")) ?? "{}"),
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [API_KEY.slice(-20)], rejected: [] },
    projects: { [cwd]: { hasTrustDialogAccepted: true } },
  };
  writeFiles(homedir(), { ".claude.json": JSON.stringify(settings) });
}

/** Starts an interactive session and waits for its prompt. Only the tools in `allow` run unprompted. */
export async function startInteractive({ cwd, model, allow = [], env = {} }) {
  needProgram("tmux");
  needProgram("ps");
  needProgram("gh");
  skipOnboarding(cwd);
  const options = {
    cwd,
    env: scratchEnv({ ...hostEnv(model), LANG: "C.UTF-8", ...env }),
    encoding: "utf8",
    stdio: "pipe",
  };
  const tmux = (...args) => execFileSync("tmux", ["-S", join(tmpdir(), "tmux"), "-f", "/dev/null", ...args], options);
  const flags = ["--permission-mode", "default", ...(allow.length > 0 ? ["--allowedTools", ...allow] : [])];
  const pid = Number(tmux("new-session", "-d", "-x", "200", "-y", "60", "-P", "-F", "#{pane_pid}", CLAUDE, ...flags));
  /** Kills the host alone, as a crash would, and waits for all that it started to end by itself. */
  const kill = async () => {
    const started = descendants(pid).map(({ id }) => id);
    if (isAlive(pid)) process.kill(pid, "SIGKILL");
    const left = () => runningProcesses().filter(({ id }) => id === pid || started.includes(id));
    await until(
      () => left().length === 0,
      () => JSON.stringify(left()),
    );
  };
  onTestFinished(kill);

  const screen = () => tmux("capture-pane", "-p");
  const waitFor = (condition) => until(condition, screen);
  const press = (key) => tmux("send-keys", key);
  await waitFor(() => screen().includes("❯"));
  return {
    pid,
    kill,
    commands: () => descendants(pid).map(({ command }) => command),
    screen,
    waitFor,
    press,
    async type(words) {
      tmux("send-keys", "-l", words);
      await waitFor(() => screen().includes(words));
      // An Enter that arrives with the text is taken as a part of a paste.
      await sleep(300);
      press("Enter");
    },
  };
}
