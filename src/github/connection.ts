// How a request gets out. It follows gh's own settings, so that GitHub is in reach wherever gh works.
import type { RequestOptions } from "node:http";
import { homedir } from "node:os";
import { join } from "node:path";
import { getProxyForUrl } from "proxy-from-env";
import { readText } from "../platform/files.ts";
import { asObject, asString } from "../platform/json.ts";

function ghFolder(env: NodeJS.ProcessEnv): string {
  if (env.GH_CONFIG_DIR) return env.GH_CONFIG_DIR;
  if (env.XDG_CONFIG_HOME) return join(env.XDG_CONFIG_HOME, "gh");
  return env.APPDATA ? join(env.APPDATA, "GitHub CLI") : join(homedir(), ".config", "gh");
}

async function ghSocket(env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const text = readText(join(ghFolder(env), "config.yml"));
  return (text && asString(asObject((await import("yaml")).parse(text)).http_unix_socket)) || undefined;
}

/** Plain HTTP is allowed only to this machine, so it always goes straight. */
export async function connectionFor(url: string, env: NodeJS.ProcessEnv): Promise<RequestOptions> {
  const { protocol, host } = new URL(url);
  if (protocol !== "https:") return { protocol };
  const socketPath = await ghSocket(env);
  if (socketPath) return { protocol: "http:", socketPath, headers: { host } };
  const proxy = getProxyForUrl(url);
  if (!proxy) return { protocol };
  // As for gh and curl, a proxy that is named without a scheme speaks plain HTTP.
  const named = ["https_proxy", "HTTPS_PROXY"].map((name) => process.env[name]).find(Boolean);
  const { HttpsProxyAgent } = await import("https-proxy-agent");
  return { protocol, agent: new HttpsProxyAgent(named && !named.includes("://") ? `http://${named}` : proxy) };
}
