// The smallest MCP server that offers the memory tools.
const tools = ["mem_session_summary", "mem_save"].map((name) => ({ name, inputSchema: { type: "object" } }));

require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const { id, method, params } = JSON.parse(line);
    const results = {
      initialize: {
        protocolVersion: params?.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: "memory", version: "1" },
      },
      "tools/list": { tools },
      "tools/call": { content: [{ type: "text", text: "Stored in memory" }] },
    };
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: results[method] ?? {} }));
  });
