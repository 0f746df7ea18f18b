// A scripted stand-in for the Messages API, on loopback.
import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import { stringsIn } from "../../src/platform/json.ts";

export const text = (words) => ({ type: "text", text: words });
export const call = (name, input) => ({ type: "tool_use", name, input });

/** Answers with each reply in turn, then "Done.". A reply is a block, a list of blocks, or a function of the request. */
export function inOrder(...replies) {
  return (request) => {
    const reply = replies.shift() ?? text("Done.");
    return typeof reply === "function" ? reply(request) : reply;
  };
}

let nextId = 0;

function* streamOf(blocks, model) {
  const usage = { input_tokens: 1000, output_tokens: 20 };
  yield {
    type: "message_start",
    message: { id: `msg_${++nextId}`, type: "message", role: "assistant", model, content: [], usage },
  };
  for (const [index, block] of blocks.entries()) {
    const isCall = block.type === "tool_use";
    const start = isCall ? { ...block, id: `toolu_${process.pid}_${++nextId}`, input: {} } : text("");
    const delta = isCall
      ? { type: "input_json_delta", partial_json: JSON.stringify(block.input) }
      : { type: "text_delta", text: block.text };
    yield { type: "content_block_start", index, content_block: start };
    yield { type: "content_block_delta", index, delta };
    yield { type: "content_block_stop", index };
  }
  const stop_reason = blocks.some((block) => block.type === "tool_use") ? "tool_use" : "end_turn";
  yield { type: "message_delta", delta: { stop_reason }, usage };
  yield { type: "message_stop" };
}

/**
 * Starts the stand-in for one test. `answer` gets each request that offers tools, as `{ system, text, last, body, headers }`,
 * and returns blocks, or `{ status }` for an HTTP error. A sub-agent is known by its `system` prompt.
 */
export async function startModel(answer) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const chunks = await incoming.toArray();
    if (!/^\/v1\/messages(?:\?|$)/.test(incoming.url)) return response.writeHead(404).end("{}");
    const body = JSON.parse(Buffer.concat(chunks).toString());
    const flat = (value) => stringsIn(value).join("\n");
    const sinceReply = body.messages.slice(body.messages.findLastIndex(({ role }) => role === "assistant") + 1);
    const { headers } = incoming;
    const request = { body, headers, system: flat(body.system), text: flat(body.messages), last: flat(sinceReply) };
    const isWork = body.tools?.length > 0;
    if (isWork) requests.push(request);
    const reply = isWork ? await answer(request) : text("Fine.");
    if (reply.status) {
      const error = { type: "error", error: { type: "invalid_request_error", message: "scripted failure" } };
      return response.writeHead(reply.status, { "content-type": "application/json" }).end(JSON.stringify(error));
    }
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of streamOf([reply].flat(), body.model))
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    response.end();
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}
