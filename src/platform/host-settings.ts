// Where Claude Code keeps its settings, and what the user told it about a project.
import { homedir } from "node:os";
import { join } from "node:path";
import { readText } from "./files.ts";
import { claudeFolder } from "./folders.ts";
import { asObject, type JsonObject, parseJson } from "./json.ts";
import { findProject } from "./project.ts";

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};

/** Where an organisation puts its instructions and settings. */
export const MANAGED_FOLDER: string = MANAGED_FOLDERS[process.platform] ?? "/etc/claude-code";

export function userSettingsFile(): string {
  return join(claudeFolder(), "settings.json");
}

/** Those of a session started in `cwd`, weakest first. All worktrees share the main one's local file. */
export function projectSettingsFiles(cwd: string): string[] {
  const local = [cwd, findProject(cwd).root].map((folder) => join(folder, ".claude", "settings.local.json"));
  return [...new Set([join(cwd, ".claude", "settings.json"), ...local])];
}

/** The user's answers to the host's questions about the project that holds `cwd`, such as whether to trust it. */
export function projectAnswers(cwd: string): JsonObject {
  const state = parseJson(readText(join(process.env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json")) ?? "");
  return asObject(asObject(asObject(state).projects)[findProject(cwd).root.replaceAll("\\", "/")]);
}
