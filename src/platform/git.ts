import { spawnSync } from "node:child_process";

const SETTINGS = [
  // A repository's own config must not name a program for us to run.
  "core.fsmonitor=false",
  // The user's taste in showing merges must not hide what they changed.
  "log.diffMerges=separate",
].flatMap((setting) => ["-c", setting]);

/** Runs a read-only git command, which takes no lock on the user's index. `fault` is git's own reason, in English. */
export function askGit(cwd: string, args: string[], timeoutMs: number = 20_000): { output?: Buffer; fault?: string } {
  const { status, stdout, stderr, error } = spawnSync("git", ["--no-optional-locks", ...SETTINGS, ...args], {
    cwd,
    env: { ...process.env, LANGUAGE: "en" },
    timeout: timeoutMs,
    maxBuffer: 256 * 1024 * 1024,
    stdio: ["ignore", "pipe", "pipe"],
    windowsHide: true,
  });
  if (status === 0) return { output: stdout };
  return { fault: error?.message ?? /^fatal: (.*)/m.exec(String(stderr))?.[1] ?? String(stderr).trim() };
}

/** What a read-only git command prints, or undefined where it fails or git is missing. */
export function readGit(cwd: string, args: string[], timeoutMs?: number): string | undefined {
  return askGit(cwd, args, timeoutMs).output?.toString();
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
  return owner && name
    ? { host: host.toLowerCase().replace(/^(?:www|ssh)\.(?=github\.com$)/, ""), owner, name }
    : undefined;
}

/** Each remote's address by its name: as `insteadOf` rewrites it, unless it names github.com as written. */
export function remoteAddresses(cwd: string): Map<string, string> {
  const lines = readGit(cwd, ["remote", "-v"])?.matchAll(/^(\S+)\t(.+) \(fetch\)/gm) ?? [];
  return new Map(
    [...lines].map(([, name = "", rewritten = ""]) => {
      const written = readGit(cwd, ["config", "--get", `remote.${name}.url`])?.trim() ?? "";
      return [name, /[@/]github\.com[:/]/.test(written) ? written : rewritten];
    }),
  );
}

/** The repository behind `origin`, or behind the only remote. */
export function remoteRepository(cwd: string): Repository | undefined {
  const remotes = remoteAddresses(cwd);
  const address = remotes.size === 1 ? [...remotes.values()][0] : remotes.get("origin");
  return address?.includes(":") ? parseRepository(address) : undefined;
}
