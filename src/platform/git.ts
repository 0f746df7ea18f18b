import { spawnSync } from "node:child_process";

/** What a read-only git command prints, or undefined where it fails or git is missing. */
export function readGit(cwd: string, args: string[], timeoutMs: number = 20_000): string | undefined {
  // A repository's own config must not name a program for us to run, and we take no lock on the user's index.
  const result = spawnSync("git", ["--no-optional-locks", "-c", "core.fsmonitor=false", ...args], {
    cwd,
    encoding: "utf8",
    timeout: timeoutMs,
    maxBuffer: 256 * 1024 * 1024,
    stdio: ["ignore", "pipe", "ignore"],
    windowsHide: true,
  });
  return result.status === 0 ? result.stdout : undefined;
}

export interface Repository {
  host: string;
  owner: string;
  name: string;
}

/** Reads `owner/name`, `host/owner/name`, and the HTTPS and SSH forms of a remote. */
export function parseRepository(address: string): Repository | undefined {
  const bare = address.trim().replace(/(?:\.git)?\/?$/, "");
  const match =
    /^(?:(?:(?:https?|ssh|git):\/\/)?(?:[^@/]+@)?([\w-][\w.-]*)(?::\d+\/|[:/]))?(\w[\w.-]*)\/([\w.-]+)$/.exec(bare);
  const [, host = "github.com", owner, name] = match ?? [];
  return owner && name ? { host: host.toLowerCase(), owner, name } : undefined;
}

/** The repository behind `origin`, or behind the only remote. */
export function remoteRepository(cwd: string): Repository | undefined {
  const remotes = readGit(cwd, ["remote"])?.split("\n").filter(Boolean) ?? [];
  const remote = remotes.length === 1 ? remotes[0] : "origin";
  const address = readGit(cwd, ["config", "--get", `remote.${remote}.url`]);
  return address?.includes(":") ? parseRepository(address) : undefined;
}
