// Records of Claude Code's stream-json output.
const common = { session_id: "s1", parent_tool_use_id: null };

export const init = { type: "system", subtype: "init", session_id: "s1", cwd: "/app", claude_code_version: "2.1.358" };

export const use = (id, name, input, more) => ({
  type: "assistant",
  message: { id: `m-${id}`, content: [{ type: "tool_use", id, name, input }] },
  ...common,
  ...more,
});

export const answer = (id, content, isError, more) => ({
  type: "user",
  message: { content: [{ type: "tool_result", tool_use_id: id, content, is_error: isError }] },
  ...common,
  ...more,
});

export const bash = (id, command, output = "", isError) => [use(id, "Bash", { command }), answer(id, output, isError)];

export const denial = (id) => ({ type: "system", subtype: "permission_denied", tool_use_id: id, session_id: "s1" });

export const end = (denied = [], more) => ({
  type: "result",
  subtype: "success",
  is_error: false,
  result: "Done.",
  session_id: "s1",
  permission_denials: denied.map((id) => ({ tool_name: "Bash", tool_use_id: id, tool_input: {} })),
  ...more,
});
