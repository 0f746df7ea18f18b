// Every request to GitHub goes through here.
// Node's own fetch costs over 40 MB at its first use, which is too much for a process that lives as long as a session.
import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { VERSION } from "../platform/version.ts";
import { connectionFor } from "./connection.ts";

const MAX_REPLY_BYTES = 8 * 1024 * 1024;

interface Request {
  token: string;
  /** JSON. With it the request is a POST. */
  body?: string;
  timeoutMs: number;
}

/** The part of a fetch response that Octokit reads. */
export interface Reply {
  url: string;
  status: number;
  headers: Map<string, string>;
  text(): Promise<string>;
  arrayBuffer(): Promise<ArrayBuffer>;
}

async function readReply(url: string, response: IncomingMessage): Promise<Reply> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) throw new Error("the reply is too large");
    chunks.push(chunk);
  }
  return {
    url,
    status: response.statusCode ?? 0,
    headers: new Map(Object.entries(response.headers).map(([name, value]) => [name, String(value)])),
    text: async () => Buffer.concat(chunks).toString("utf8"),
    arrayBuffer: async () => new ArrayBuffer(0),
  };
}

/** Follows no redirect, so the token reaches this address alone. The time limit covers the whole exchange. */
export async function send(url: string, { token, body, timeoutMs }: Request, env: NodeJS.ProcessEnv): Promise<Reply> {
  const connection = await connectionFor(url, env);
  const headers = {
    ...connection.headers,
    accept: "application/vnd.github+json",
    authorization: `bearer ${token}`,
    "content-type": "application/json",
    "user-agent": `session-audit/${VERSION}`,
  };
  return new Promise((resolve, reject) => {
    const start = connection.protocol === "https:" ? httpsRequest : httpRequest;
    const request = start(url, { ...connection, method: body ? "POST" : "GET", headers }, (response) =>
      readReply(url, response).then(resolve, reject),
    );
    const timer = setTimeout(() => {
      reject(new Error(`no answer in ${timeoutMs / 1000} s`));
      request.destroy();
    }, timeoutMs);
    request.on("error", reject).on("close", () => clearTimeout(timer));
    request.end(body);
  });
}
