// The real Claude Code from the dev dependencies, in the test's scratch HOME with an emptied environment.
import { resolve } from "node:path";
import { MARKETPLACE, run } from "./run.ts";

export const CLAUDE = resolve(`node_modules/@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`);
export const API_KEY = "made-up-key-for-the-stand-in-model";

export function hostEnv(model) {
  return {
    // With no stand-in, the host is pointed at a loopback port that nothing serves.
    ANTHROPIC_BASE_URL: model?.url ?? "http://127.0.0.1:9",
    ANTHROPIC_API_KEY: API_KEY,
    DISABLE_AUTOUPDATER: "1",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  };
}

export function claude(args, { model, env, ...options } = {}) {
  return run(CLAUDE, args, { ...options, env: { ...hostEnv(model), ...env } });
}

export async function installPlugin(marketplace = MARKETPLACE) {
  for (const args of [
    ["marketplace", "add", marketplace],
    ["install", "session-audit@session-audit"],
  ]) {
    const { code, stdout, stderr } = await claude(["plugin", ...args]);
    if (code !== 0) throw new Error(`claude plugin ${args[0]} failed: ${stdout}${stderr}`);
  }
}

/** One headless turn. Only the tools in `allow` run unprompted, so a prompt that we cause shows in `denials`. */
export async function playTurn(prompt, { allow = [], resume, args = [], ...options }) {
  const flags = ["--output-format", "stream-json", "--verbose", "--permission-mode", "default", ...args];
  if (resume) flags.push("--resume", resume);
  if (allow.length > 0) flags.push("--allowedTools", ...allow);
  const ended = await claude(["-p", prompt, ...flags], options);
  const events = ended.stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  const last = events.findLast(({ type }) => type === "result");
  if (!last) throw new Error(`the host gave no result: ${ended.stdout}${ended.stderr}`);
  return { ...ended, events, sessionId: last.session_id, result: last.result, denials: last.permission_denials };
}
