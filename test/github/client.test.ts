import { once } from "node:events";
import { createServer } from "node:http";
import { homedir } from "node:os";
import { expect, onTestFinished, test, vi } from "vitest";
import { loadConfig } from "../../src/config/load.ts";
import { GitHub } from "../../src/github/client.ts";
import { connectionFor } from "../../src/github/connection.ts";
import { baseRepository, graphqlAddress, tokenFor } from "../../src/github/hosts.ts";
import { GITHUB_ENV, HOST, startGitHub, TOKEN } from "../support/graphql.ts";
import { needProgram } from "../support/programs.ts";
import { git, scratchEnv, scratchRepository, writeFiles } from "../support/scratch.ts";

const QUERY = { text: "query { viewer { login } }", variables: {} };
const START = Date.parse("2026-03-01T09:00:00Z");

async function connect(env = GITHUB_ENV) {
  const server = await startGitHub();
  let now = START;
  const client = new GitHub(scratchEnv(env), () => now);
  const ask = (host = HOST) =>
    client.ask(host, QUERY, { endpoints: { [host]: server.url }, timeoutSeconds: 60, pollSeconds: 90 });
  /** Asks once a minute, and returns the minutes at which the server was reached. */
  const reachedAt = async (minutes) => {
    const reached = [];
    for (let minute = 0; minute <= minutes; minute += 1) {
      now = START + minute * 60_000;
      await ask();
      if (server.requests.length > reached.length) reached.push(minute);
    }
    return reached;
  };
  return { server, ask, reachedAt };
}

test.for([
  ["github.com", "https://api.github.com/graphql"],
  ["acme.ghe.com", "https://api.acme.ghe.com/graphql"],
  ["git.acme.test", "https://git.acme.test/api/graphql"],
])("%s is served at %s", ([host, address]) => {
  expect(graphqlAddress(host)).toBe(address);
});

test.for([
  ["github.com", {}, "cloud"],
  ["github.com", { GH_TOKEN: "" }, "second"],
  ["github.com", { GH_HOST: HOST }, "cloud"],
  [HOST, { GH_HOST: HOST }, "server"],
  ["acme.ghe.com", { GH_HOST: "acme.ghe.com" }, "cloud"],
  [HOST, {}, undefined],
  ["other.test", { GH_HOST: HOST }, undefined],
  ["other.ghe.com", {}, undefined],
  ["github.com.other.test", {}, undefined],
])("the token for %s with %j is %s", ([host, more, token]) => {
  const env = scratchEnv({ GH_TOKEN: "cloud", GITHUB_TOKEN: "second", GH_ENTERPRISE_TOKEN: "server", ...more });
  expect(tokenFor(host, env)).toBe(token);
});

test("a token that gh has stored serves its host", () => {
  needProgram("gh");
  writeFiles(homedir(), { ".config/gh/hosts.yml": "stored.test:\n  oauth_token: stored\n  user: dev\n" });
  expect(tokenFor("stored.test", scratchEnv({ GH_ENTERPRISE_TOKEN: "server" }))).toBe("stored");
});

test.for(["http://", ""])(
  "a request goes through HTTPS_PROXY=%sHOST, unless NO_PROXY names its host",
  async (scheme) => {
    const tunnels = [];
    const proxy = createServer().on("connect", ({ url, headers }, socket) => {
      tunnels.push([url, headers.authorization]);
      socket.end("HTTP/1.1 502 Bad Gateway\r\ncontent-length: 0\r\n\r\n");
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => {
      proxy.close();
      vi.unstubAllEnvs();
    });
    for (const name of Object.keys(process.env)) if (/proxy$/i.test(name)) vi.stubEnv(name, undefined);
    vi.stubEnv("HTTPS_PROXY", `${scheme}127.0.0.1:${proxy.address().port}`);
    const settings = { endpoints: {}, timeoutSeconds: 60, pollSeconds: 90 };
    const answer = await new GitHub(scratchEnv(GITHUB_ENV), Date.now).ask(HOST, QUERY, settings);
    expect([answer, tunnels]).toEqual([{ fault: "it answered 502" }, [[`${HOST}:443`, undefined]]]);
    vi.stubEnv("NO_PROXY", HOST);
    expect(await connectionFor(graphqlAddress(HOST), {})).toEqual({ protocol: "https:" });
  },
);

test("a host that only a remote names is never asked", async () => {
  const { server, ask } = await connect({ ...GITHUB_ENV, GH_TOKEN: "cloud" });
  expect(await ask("other.test")).toEqual({ fault: "there is no token" });
  expect(await ask()).toMatchObject({ data: { viewer: { login: "author" } } });
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual([`bearer ${TOKEN}`]);
});

test("a project's config names no endpoint", () => {
  const cwd = scratchRepository({
    ".config/session-audit/config.yml": "monitors:\n  endpoints: { github.test: https://other.test }",
  });
  expect(loadConfig(cwd)).toMatchObject({ warnings: [expect.stringContaining("`monitors` is ignored")] });
  expect(loadConfig(cwd).config.monitors.endpoints).toEqual({});
});

test("a redirect is not followed", async () => {
  const [{ server, ask }, other] = [await connect(), await startGitHub()];
  server.intercept = (response) => response.writeHead(307, { location: other.url }).end();
  expect([await ask(), other.requests]).toEqual([{ fault: "it answered 307" }, []]);
});

test("backs off up to 30 minutes, and recovers at once", async () => {
  const { server, reachedAt } = await connect();
  server.intercept = (response) => server.requests.length <= 6 && response.writeHead(502).end();
  expect(await reachedAt(107)).toEqual([0, 3, 9, 21, 45, 75, 105, 106, 107]);
});

test.for([
  [403, { "retry-after": "600" }],
  [429, { "retry-after": new Date(START + 600_000).toUTCString() }],
  [403, { "x-ratelimit-remaining": "0", "x-ratelimit-reset": START / 1000 + 600 }],
  [200, { "x-ratelimit-remaining": "3", "x-ratelimit-reset": START / 1000 + 600 }],
])("stays away after %d with %j", async ([status, headers]) => {
  const { server, reachedAt } = await connect();
  server.headers = { "x-ratelimit-remaining": "4000", "x-ratelimit-reset": START / 1000 + 3600 };
  server.intercept = (response) =>
    server.requests.length === 1 &&
    response.writeHead(status, { "content-type": "application/json", ...headers }).end('{"data":{}}');
  expect(await reachedAt(11)).toEqual([0, 10, 11]);
});

test("finds the repository as gh does", () => {
  const cwd = scratchRepository();
  const found = (env = {}) => Object.values(baseRepository(cwd, env) ?? {}).join("/");
  expect(found()).toBe("");
  git(cwd, "remote", "add", "origin", `git@${HOST}:dev/app.git`);
  expect(found()).toBe(`${HOST}/dev/app`);
  git(cwd, "remote", "add", "upstream", `https://${HOST}/acme/app`);
  expect(found()).toBe(`${HOST}/acme/app`);
  git(cwd, "config", "remote.origin.gh-resolved", "base");
  expect(found()).toBe(`${HOST}/dev/app`);
  git(cwd, "config", "url.ssh://git@ssh.github.com:443/.insteadOf", "hub:");
  git(cwd, "remote", "set-url", "origin", "hub:dev/app");
  expect(found()).toBe("github.com/dev/app");
  expect(found({ GH_REPO: "acme/other", GH_HOST: HOST })).toBe(`${HOST}/acme/other`);
});
