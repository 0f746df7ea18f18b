import { spawnSync } from "node:child_process";
import { UserError } from "../../platform/errors.ts";
import { readText } from "../../platform/files.ts";
import { asObject, asString, parseJson } from "../../platform/json.ts";
import { workingFolder } from "../define.ts";
import { resolveCommit } from "../gate/commit-tree.ts";
import { parseFailOn } from "../gate/fail-on.ts";
import type { GateOptions } from "../gate/gate.ts";

const FETCH_TIMEOUT_MS = 60_000;

/** The runner passes each input as a variable, with action.yml's default filled in. */
function input(name: string): string | undefined {
  return process.env[`INPUT_${name.toUpperCase()}`]?.trim() || undefined;
}

function flag(name: string): boolean {
  const value = input(name)?.toLowerCase() ?? "false";
  if (value !== "true" && value !== "false") throw new UserError(`\`${name}\` must be true or false`);
  return value === "true";
}

/** A pull request's base; else the commit that the workflow started on, before the agent could change anything. */
function baseCommit(folder: string): string {
  const { GITHUB_EVENT_PATH: eventPath, GITHUB_SHA: started } = process.env;
  const event = asObject(parseJson((eventPath && readText(eventPath)) || ""));
  const sha = asString(asObject(asObject(event.pull_request).base).sha) ?? started;
  if (!sha) throw new UserError("The workflow's event names no commit", "Set `rules-from`");
  // The default checkout holds one commit, and leaves git able to fetch more. A failure shows when the base is read.
  if (!resolveCommit(sha, folder)) {
    const args = ["fetch", "--quiet", "--no-tags", "--depth=1", "--end-of-options", "origin", sha];
    spawnSync("git", args, { cwd: folder, stdio: "ignore", timeout: FETCH_TIMEOUT_MS });
  }
  return sha;
}

export function readInputs(): { transcripts: string[]; sarifFile?: string; options: GateOptions } {
  const transcripts = input("transcript")?.split(/\s*\n\s*/);
  if (!transcripts)
    throw new UserError(
      "The `transcript` input is empty, so there is no run to check",
      "The agent's step may have failed before it wrote one",
    );
  const cwd = workingFolder({ cwd: input("working-directory") });
  const failOn = parseFailOn(input("fail-on") ?? "");
  const rulesFrom = input("rules-from") ?? baseCommit(cwd);
  const options = { cwd, failOn, rulesFrom, prompt: input("prompt"), auditor: flag("auditor") };
  return { transcripts, sarifFile: input("sarif-file"), options };
}
