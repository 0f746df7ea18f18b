// Pi has no permissions of its own. The gate is its only extension, and Pi does not start where that fails to load.
import { bundledScript } from "../platform/bundled.ts";
import { BOUNDS_VARIABLE } from "./gate.ts";
import type { Harness } from "./harness.ts";

const EXTENSION = "gate.mjs";

/** Pi takes only an ES module's default export, and our bundles are CommonJS. */
function extensionSource(): string {
  const gate = JSON.stringify(bundledScript("worker-pi-gate"));
  return `import { createRequire } from "node:module";\nexport default createRequire(${gate})(${gate}).gatePi;\n`;
}

export const pi: Harness = {
  format: "pi-json",
  files: (): Record<string, string> => ({ [EXTENSION]: extensionSource() }),
  args: ({ systemPromptFile, model }): string[] => [
    ...["--mode", "json", "--no-session", "--tools", "read,grep", "--extension", `./${EXTENSION}`],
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
