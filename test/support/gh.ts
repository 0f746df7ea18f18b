// A stand-in for GitHub that the real gh reaches over a Unix socket.
import { createServer } from "node:http";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { needProgram } from "./programs.ts";
import { scratchFolder, writeFiles } from "./scratch.ts";

const DEFAULTS = { private: true, push: true, has_issues: true, labels: ["status:needs-review", "type:chore"] };

function graphql({ query, variables }, repositories, issues) {
  if (query.includes("createIssue")) {
    const { repositoryId: repo, title, body, labelIds: labels = [] } = variables.input;
    const number = 128 + issues.length;
    const url = `https://github.com/${repo}/issues/${number}`;
    issues.push({ repo, number, title, body, labels, html_url: url });
    return { data: { createIssue: { issue: { url } } } };
  }
  if (query.includes("label(")) {
    const asked = [...query.matchAll(/(\w+): label\(name: ?"([^"]+)"\)/g)];
    return { data: { repository: Object.fromEntries(asked.map(([, alias, name]) => [alias, { id: name, name }])) } };
  }
  const id = `${variables.owner}/${variables.name}`;
  if (query.includes("labels(")) {
    const nodes = repositories[id].labels.map((name) => ({ id: name, name }));
    return { data: { repository: { labels: { nodes, pageInfo: { hasNextPage: false } } } } };
  }
  const repository = { id, name: variables.name, owner: { login: variables.owner }, hasIssuesEnabled: true };
  return { data: { repository: { ...repository, viewerPermission: "WRITE" } } };
}

function rest(url, repositories, issues) {
  const [, id, part] = /^\/repos\/([^/]+\/[^/?]+)\/?(\w*)/.exec(url) ?? [];
  const repository = repositories[id];
  if (!repository) return undefined;
  if (part === "labels") return repository.labels.map((name) => ({ name }));
  if (part === "issues") return issues.filter(({ repo }) => repo === id);
  return { ...repository, permissions: { push: repository.push } };
}

function stepOf(url, payload) {
  if (url !== "/graphql") return /\/(labels|issues)\b/.exec(url)?.[1] ?? "repository";
  return payload.query.includes("createIssue") ? "create" : "prepare";
}

/**
 * Starts the stand-in for one test, with repositories by `owner/name`; pass `env` to whatever runs gh.
 * Set `fault` to a function of the step (repository, labels, prepare, create, issues) that returns "hang",
 * "rate-limit", "error", "lose-reply" (the work is done and the line is cut) or nothing.
 */
export async function startGitHub(settings = { "me/agent-config": {} }) {
  needProgram("gh");
  const repositories = Object.fromEntries(Object.entries(settings).map(([id, own]) => [id, { ...DEFAULTS, ...own }]));
  const folder = scratchFolder();
  const socket = join(folder, "gh.sock");
  writeFiles(folder, { "config.yml": `http_unix_socket: ${socket}\n` });
  const github = { issues: [], steps: [], fault: () => {}, env: { GH_CONFIG_DIR: folder, GH_TOKEN: "made-up" } };

  const server = createServer(async (request, response) => {
    const payload = JSON.parse(Buffer.concat(await request.toArray()).toString() || "{}");
    const send = (status, value) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
    const step = stepOf(request.url, payload);
    github.steps.push(step);
    const fault = await github.fault(step);
    if (fault === "hang") return;
    if (fault === "rate-limit") return send(403, { message: "API rate limit exceeded" });
    if (fault === "error") return send(502, { message: "Bad Gateway" });
    const answer =
      request.url === "/graphql"
        ? graphql(payload, repositories, github.issues)
        : rest(request.url, repositories, github.issues);
    if (fault === "lose-reply") return request.socket.destroy();
    return answer ? send(200, answer) : send(404, { message: "Not Found" });
  });
  await new Promise((listening) => server.listen(socket, listening));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return github;
}
