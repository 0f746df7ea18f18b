// Pi has no permissions of its own. The gate is its only extension, and Pi does not start where that fails to load.
import { bundledScript } from "../platform/bundled.ts";
import { BOUNDS_VARIABLE } from "./gate.ts";
import type { Harness } from "./harness.ts";

export const pi: Harness = {
  format: "pi-json",
  args: ({ systemPromptFile, model }): string[] => [
    ...["--mode", "json", "--no-session", "--tools", "read,grep", "--extension", bundledScript("worker-pi-gate")],
    ...["--no-extensions", "--no-skills", "--no-prompt-templates", "--no-themes", "--no-context-files"],
    // An empty addition takes the place of the user's APPEND_SYSTEM.md.
    ...["--system-prompt", systemPromptFile, "--append-system-prompt", ""],
    ...(model ? ["--model", model] : []),
    "--print",
  ],
  env: ({ bounds }): Record<string, string> => ({ [BOUNDS_VARIABLE]: JSON.stringify(bounds) }),
  begin: (prompt, { end }): void => end(prompt),
  hear(record, { count }): void {
    if (record.type === "tool_execution_start") count();
  },
};
