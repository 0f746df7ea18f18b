// A stand-in for GitHub on a Unix socket, which gh's `http_unix_socket` setting names.
import { createServer } from "node:http";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { scratchFolder, writeFiles } from "./scratch.ts";

const DEFAULTS = { private: true, push: true, has_issues: true, labels: ["status:needs-review", "type:chore"] };

function rest(url, payload, repositories, issues) {
  const [, id, part] = /^\/repos\/([^/]+\/[^/?]+)\/?(\w*)/.exec(url) ?? [];
  const repository = repositories[id];
  if (!repository) return undefined;
  if (payload) {
    const number = 128 + issues.length;
    issues.push({ repo: id, number, ...payload, html_url: `https://github.com/${id}/issues/${number}` });
    return issues.at(-1);
  }
  const query = new URLSearchParams(url.split("?")[1]);
  const [page, size] = [Number(query.get("page") ?? 1), Number(query.get("per_page") ?? 30)];
  const paged = (all) => all.slice((page - 1) * size, page * size);
  if (part === "labels") return paged(repository.labels.map((name) => ({ name })));
  if (part === "issues") return paged(issues.filter(({ repo }) => repo === id));
  return { ...repository, permissions: { push: repository.push } };
}

/**
 * Starts the stand-in for one test, with repositories by `owner/name`; pass `env` to whatever routes.
 * Set `fault` to a function of the step (repository, labels, create, issues) that returns "hang",
 * "rate-limit", "error", "lose-reply" (the work is done and the line is cut) or nothing.
 */
export async function startGitHub(settings = { "me/agent-config": {} }) {
  const repositories = Object.fromEntries(Object.entries(settings).map(([id, own]) => [id, { ...DEFAULTS, ...own }]));
  const folder = scratchFolder();
  const socket = join(folder, "gh.sock");
  writeFiles(folder, { "config.yml": `http_unix_socket: ${socket}\n` });
  const github = { issues: [], steps: [], fault: () => {}, env: { GH_CONFIG_DIR: folder, GH_TOKEN: "made-up" } };

  const server = createServer(async (request, response) => {
    const payload = JSON.parse(Buffer.concat(await request.toArray()).toString() || "null");
    const send = (status, value) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
    const step = payload ? "create" : (/\/(labels|issues)\b/.exec(request.url)?.[1] ?? "repository");
    github.steps.push(step);
    const fault = await github.fault(step);
    if (fault === "hang") return;
    if (fault === "rate-limit") return send(403, { message: "API rate limit exceeded" });
    if (fault === "error") return send(502, { message: "Bad Gateway" });
    const [, id, more] = /^\/repos\/([^/]+\/[^/?]+)(.*)/.exec(request.url) ?? [];
    const movedTo = repositories[id]?.movedTo;
    if (movedTo) return response.writeHead(payload ? 307 : 301, { location: `${movedTo}${more}` }).end();
    const answer = rest(request.url, payload, repositories, github.issues);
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
