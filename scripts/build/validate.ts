// Has the host judge the marketplace and the committed plugin, in a scratch HOME.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { PLUGIN_FOLDER } from "./plugin.ts";

// npm may skip the install script that links `claude`, so the program is taken from its platform's package.
const CLAUDE = resolve(`node_modules/@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`);

const root = resolve(process.argv[2] ?? ".");
const HOME = mkdtempSync(join(tmpdir(), "session-audit-validate-"));
const env = { PATH: process.env.PATH, HOME, DISABLE_AUTOUPDATER: "1", CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" };
try {
  for (const args of [[root], [join(root, PLUGIN_FOLDER), "--profile", "directory"]]) {
    const { status, error } = spawnSync(CLAUDE, ["plugin", "validate", ...args], {
      env,
      stdio: ["ignore", "inherit", "inherit"],
    });
    if (error) throw error;
    if (status !== 0) process.exitCode = 1;
  }
} finally {
  rmSync(HOME, { recursive: true, force: true });
}
