import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import { scratchEnv } from "../support/scratch.ts";

/** Serves a repository on loopback for one test, as a git host would, and returns its URL. */
export async function serveRepository(folder) {
  const server = createServer((request, response) => {
    const listing = request.method === "GET";
    const args = ["upload-pack", "--stateless-rpc", ...(listing ? ["--advertise-refs"] : []), folder];
    const git = spawn("git", args, { env: scratchEnv(), stdio: ["pipe", "pipe", "ignore"] });
    response.setHeader("content-type", `application/x-git-upload-pack-${listing ? "advertisement" : "result"}`);
    if (listing) response.write("001e# service=git-upload-pack\n0000");
    request.pipe(git.stdin).on("error", () => {});
    git.stdout.pipe(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return `http://127.0.0.1:${server.address().port}/session-audit.git`;
}
