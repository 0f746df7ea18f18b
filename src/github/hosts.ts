// Which address serves a GitHub host, and which token belongs to it.
import { spawnSync } from "node:child_process";
import { homedir } from "node:os";
import { parseRepository, type Repository, readGit, remoteAddresses } from "../platform/git.ts";

const PUBLIC_HOST = "github.com";
const CLOUD_TOKENS = ["GH_TOKEN", "GITHUB_TOKEN"];
const SERVER_TOKENS = ["GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"];
/** The order in which gh prefers remotes. */
const REMOTES = ["upstream", "github", "origin"];

function isCloud(host: string): boolean {
  return host === PUBLIC_HOST || host.endsWith(".ghe.com");
}

/** The host that gh assumes where nothing names one. */
export function defaultHost(env: NodeJS.ProcessEnv): string {
  return env.GH_HOST?.toLowerCase() || PUBLIC_HOST;
}

export function graphqlAddress(host: string): string {
  return isCloud(host) ? `https://api.${host}/graphql` : `https://${host}/api/graphql`;
}

export function restAddress(host: string): string {
  return isCloud(host) ? `https://api.${host}` : `https://${host}/api/v3`;
}

/** gh would answer for any host with a token from the environment, so it is asked without those. */
function storedToken(host: string, env: NodeJS.ProcessEnv): string | undefined {
  const hidden = [...CLOUD_TOKENS, ...SERVER_TOKENS];
  const { status, stdout } = spawnSync("gh", ["auth", "token", `--hostname=${host}`], {
    cwd: homedir(),
    env: Object.fromEntries(Object.entries(env).filter(([name]) => !hidden.includes(name.toUpperCase()))),
    encoding: "utf8",
    timeout: 10_000,
    stdio: ["ignore", "pipe", "ignore"],
    windowsHide: true,
  });
  return (status === 0 && stdout.trim()) || undefined;
}

/** A remote can name any host, so a token from the environment serves only github.com and the host in GH_HOST. */
export function tokenFor(host: string, env: NodeJS.ProcessEnv): string | undefined {
  const chosenByUser = host === PUBLIC_HOST || host === defaultHost(env);
  const variables = chosenByUser ? (isCloud(host) ? CLOUD_TOKENS : SERVER_TOKENS) : [];
  return variables.map((name) => env[name]?.trim()).find(Boolean) ?? storedToken(host, env);
}

/** Reads a repository as gh's `--repo` takes it. */
export function namedRepository(address: string, env: NodeJS.ProcessEnv): Repository | undefined {
  return parseRepository(/^[^/:]+\/[^/]+$/.test(address) ? `${defaultHost(env)}/${address}` : address);
}

/** The repository that gh acts on in a folder. In a fork that is the upstream one, where the issues are. */
export function baseRepository(cwd: string, env: NodeJS.ProcessEnv): Repository | undefined {
  if (env.GH_REPO) return namedRepository(env.GH_REPO, env);
  const addresses = remoteAddresses(cwd);
  const listing = readGit(cwd, ["config", "--get-regexp", "^remote\\..*\\.gh-resolved$"]) ?? "";
  const resolved = new Map(
    [...listing.matchAll(/^remote\.(\S+)\.gh-resolved (.+)$/gm)].map(([, remote = "", value = ""]) => [remote, value]),
  );
  for (const remote of [...resolved.keys(), ...REMOTES, ...addresses.keys()]) {
    const address = addresses.get(remote);
    const repository = address?.includes(":") ? namedRepository(address, env) : undefined;
    if (!repository) continue;
    // `gh repo set-default` stores "base", or the name of a repository that has no remote here.
    const chosen = parseRepository(resolved.get(remote) ?? "");
    return { ...(chosen ?? repository), host: repository.host };
  }
  return undefined;
}
