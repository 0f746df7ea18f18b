import type { HookInput } from "../platform/hook.ts";

/** Where the session began. The hook's own `cwd` follows the agent's `cd`. */
export function projectFolder(input: HookInput): string {
  return process.env.CLAUDE_PROJECT_DIR || input.cwd;
}

/** Whether a script runs the host, so that nobody is there to read a notice. */
export function isHeadless(entrypoint: string | undefined = process.env.CLAUDE_CODE_ENTRYPOINT): boolean {
  return /^sdk|^mcp$|github-action/.test(entrypoint ?? "");
}
