// Node's own fetch costs over 40 MB at its first use, which is too much for a process that lives as long as a session.
import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";

const MAX_REPLY_BYTES = 8 * 1024 * 1024;

export interface Post {
  headers: Record<string, string>;
  body: string;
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
export function post(url: string, { headers, body }: Post, timeoutMs: number): Promise<Reply> {
  return new Promise((resolve, reject) => {
    const send = url.startsWith("https:") ? httpsRequest : httpRequest;
    const request = send(url, { method: "POST", headers }, (response) =>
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
