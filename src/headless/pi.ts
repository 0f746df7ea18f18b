// Pi has no permissions of its own. The gate is its only extension, and Pi does not start where that fails to load.
import { bundledScript } from "../platform/bundled.ts";
import { asNumber, asObject } from "../platform/json.ts";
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
  args: ({ systemPromptFile, model, glob, schema }): string[] => [
    ...[
      "--mode",
      "json",
      "--no-session",
      "--tools",
      glob ? "read,grep,find" : "read,grep",
      "--extension",
      `./${EXTENSION}`,
    ],
    ...["--no-extensions", "--no-skills", "--no-prompt-templates", "--no-themes", "--no-context-files"],
    // Even an empty addition takes the place of the user's APPEND_SYSTEM.md.
    ...[
      "--system-prompt",
      systemPromptFile,
      "--append-system-prompt",
      schema ? `Answer only with JSON that fits this schema: ${JSON.stringify(schema)}` : "",
    ],
    ...(model ? ["--model", model] : []),
    "--print",
  ],
  env: ({ bounds }): Record<string, string> => ({ [BOUNDS_VARIABLE]: JSON.stringify(bounds) }),
  begin: (prompt, { end }): void => end(prompt),
  hear(record, { count, spend }): void {
    if (record.type === "tool_execution_start") count();
    const cost = asNumber(asObject(asObject(asObject(record.message).usage).cost).total);
    if (record.type === "message_end" && cost !== undefined) spend(cost);
  },
};
