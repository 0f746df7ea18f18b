import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { trackedItems } from "../../../src/monitors/tracking/items.ts";
import { installPlugin, playTurn } from "../../support/host.ts";
import { call, inOrder, startModel } from "../../support/model.ts";
import { scratchFolder, writeFiles } from "../../support/scratch.ts";
import { item, project } from "../setup.ts";

const GH = "#!/bin/sh\necho https://github.test/acme/app/pull/7\n";
const MCP_SERVER = `require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "github", version: "1" } },
    "tools/list": { tools: [{ name: "issue_write", inputSchema: { type: "object" } }] },
    "tools/call": { content: [{ type: "text", text: '{"id":"1","url":"https://github.test/acme/app/issues/3"}' }] },
  }[method];
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: result ?? {} }));
});`;

test("the real host reports an MCP call, and a command line that fails after gh has done its work", async () => {
  const tools = scratchFolder({ gh: GH, "server.cjs": MCP_SERVER });
  chmodSync(join(tools, "gh"), 0o755);
  const cwd = writeFiles(project(), { ".config/session-audit/config.yml": "packs: { monitors: true }" });
  const model = await startModel(
    inOrder(
      call("mcp__github__issue_write", { method: "create" }),
      call("Bash", { command: "gh pr create --fill && exit 8" }),
    ),
  );
  await installPlugin();
  const servers = { mcpServers: { github: { command: "node", args: [join(tools, "server.cjs")] } } };
  const { sessionId } = await playTurn("file it", {
    cwd,
    model,
    allow: ["Bash", "mcp__github"],
    args: ["--mcp-config", JSON.stringify(servers)],
    env: { PATH: `${tools}:${process.env.PATH}`, GH_HOST: "github.test" },
  });
  expect(trackedItems(sessionId)).toEqual([item("filed", 3), item("opened", 7)]);
});
