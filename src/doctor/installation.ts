import { spawnSync } from "node:child_process";
import { accessSync, constants, existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { fileFault } from "../platform/errors.ts";
import { checkRoom, isFolder, readText } from "../platform/files.ts";
import { claudeFolder, statePath } from "../platform/folders.ts";
import { asObject, type JsonObject, parseJson } from "../platform/json.ts";
import { counted } from "../platform/text.ts";
import { VERSION } from "../platform/version.ts";
import { projectTranscripts, transcriptsFolder } from "../session/locate.ts";

/** `off` is a part that is absent and can be done without; `fault` stops audits until it is mended. */
export interface Part {
  name: string;
  status: "ok" | "off" | "fault";
  detail: string;
}

/** The first that runs a hook with `args`. */
const OLDEST_HOST = "2.1.139";
const OLDEST_NODE = "20.0.0";

function program(name: string, without: string, oldest: string = "0"): Part {
  const options = { cwd: homedir(), encoding: "utf8", timeout: 10_000, windowsHide: true } as const;
  const version = /\d+\.\d+\.\d+/.exec(spawnSync(name, ["--version"], options).stdout ?? "")?.[0];
  if (!version) return { name, status: "off", detail: `not found: ${without}` };
  if (version.localeCompare(oldest, "en", { numeric: true }) >= 0) return { name, status: "ok", detail: version };
  return { name, status: "fault", detail: `${version} is too old to run the hooks: update to ${oldest} or later` };
}

/** The command may have been started by its full path, but hooks find Node on PATH. */
function node(): Part {
  const found = program("node", "hooks need it on PATH", OLDEST_NODE);
  return found.status === "off" ? { ...found, status: "fault" } : found;
}

function readSettings(path: string): JsonObject {
  try {
    return asObject(parseJson(readText(path) ?? ""));
  } catch {
    return {};
  }
}

function plugin(worktree: string): Part {
  const name = "plugin";
  const inProject = ["settings.local.json", "settings.json"].map((file) => join(worktree, ".claude", file));
  const strongestFirst = [...inProject, join(claudeFolder(), "settings.json")];
  const settings = strongestFirst.map((path) => ({ path, values: readSettings(path) }));
  const hooks = settings.find(({ values }) => "disableAllHooks" in values);
  if (hooks?.values.disableAllHooks === true) {
    return { name, status: "fault", detail: `${hooks.path} sets disableAllHooks, so /session-audit cannot run` };
  }
  for (const { path, values } of settings) {
    const entries = Object.entries(asObject(values.enabledPlugins)).filter(([id]) => id.startsWith("session-audit@"));
    if (entries.some(([, enabled]) => enabled)) return { name, status: "ok", detail: `enabled in ${path}` };
    if (entries.length > 0) return { name, status: "off", detail: `disabled in ${path}` };
  }
  return { name, status: "off", detail: "not installed: claude plugin install session-audit@session-audit" };
}

function state(): Part {
  const name = "state folder";
  let nearest = statePath();
  while (!existsSync(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
  try {
    if (!isFolder(nearest)) throw new Error(`${nearest} is not a folder`);
    accessSync(nearest, constants.W_OK);
    checkRoom(nearest);
    return { name, status: "ok", detail: statePath() };
  } catch (error) {
    return { name, status: "fault", detail: `cannot write ${statePath()}: ${fileFault(error)}` };
  }
}

export function installation(worktree: string): Part[] {
  const sessions = projectTranscripts(worktree).length;
  const transcripts = `${counted(sessions, "session")} of this project in ${transcriptsFolder()}`;
  return [
    { name: "session-audit", status: "ok", detail: `${VERSION} on Node ${process.versions.node}` },
    plugin(worktree),
    program("claude", `the plugin needs Claude Code ${OLDEST_HOST} or later`, OLDEST_HOST),
    node(),
    program("git", "the configurator and remotes cannot be found"),
    program("gh", "without GH_TOKEN, findings go to a backlog file"),
    { name: "transcripts", status: sessions > 0 ? "ok" : "off", detail: transcripts },
    state(),
  ];
}
