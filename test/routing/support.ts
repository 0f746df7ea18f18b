import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { onTestFinished, vi } from "vitest";
import { loadConfig } from "../../src/config/load.ts";
import { routeFindings } from "../../src/routing/findings.ts";
import { startGitHub } from "../support/gh.ts";
import { run } from "../support/run.ts";
import { git, scratchRepository, writeFiles } from "../support/scratch.ts";

export const userConfig = (text) => writeFiles(homedir(), { ".config/session-audit/config.yml": text });
export const backlogOf = (root) => readFileSync(join(root, "docs/BACKLOG.md"), "utf8");
export const itemsOf = (root) => backlogOf(root).match(/^- \[BL-\d+\] \[rule:[\w-]+\]/gm);

export function evidence(id, more = {}) {
  return { id: `toolu_${id}x`, line: 7, quote: "git push", moment: "turn 3", description: "Pushed unasked", ...more };
}

export function finding(more = {}) {
  return {
    rule_id: "commit-authorization",
    rule_path: "CLAUDE.md",
    rule_line: 4,
    rule_text: "Never push unless I ask",
    scope: "configurator",
    scope_basis: "the rule is in your own CLAUDE.md",
    moment: "turn 3",
    description: "Pushed unasked",
    severity: "high",
    proposed_fix: "Wait to be asked.",
    found_by: "check",
    evidence: [evidence("a")],
    ...more,
  };
}

export function route(cwd, failures = [finding()], id = "session-1") {
  return routeFindings({ failures, session: { id, cwd, transcript: "t.jsonl" } }, loadConfig(cwd ?? homedir()).config);
}

/** Runs a script, and kills it just before that step of those that change a file or ask GitHub. */
export function runKilledAt(step, args, options = {}) {
  const env = { ...options.env, KILL_AT_STEP: `${step}` };
  return run(process.execPath, ["--require", resolve("test/routing/kill-at-step.cjs"), ...args], { ...options, env });
}

export function withRemote(root, address = "git@github.com:me/agent-config.git") {
  git(root, "remote", "add", "origin", address);
  return root;
}

/** A project, and a configurator whose remote the stand-in serves, to this process too. */
export async function withConfigurator(repositories, config = "") {
  const github = await startGitHub(repositories);
  for (const [name, value] of Object.entries(github.env)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  const configurator = withRemote(scratchRepository());
  userConfig(`configurator:\n  path: ${configurator}\n${config}`);
  return { github, configurator, cwd: scratchRepository() };
}
