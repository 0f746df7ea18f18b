import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { handoffFiles } from "../../src/close/paths.ts";
import { listFolder } from "../../src/platform/files.ts";
import { findProject, projectStatePath } from "../../src/platform/project.ts";
import { itemsOf } from "../routing/support.ts";
import { installPlugin } from "../support/host.ts";
import { text } from "../support/model.ts";
import { needProgram } from "../support/programs.ts";
import { git, scratchFolder } from "../support/scratch.ts";
import { startInteractive, until } from "../support/tmux.ts";
import { BOTH_ROUTED, commitUnasked, project, startSession } from "./support.ts";

const shows = (host, words) => host.waitFor(() => host.screen().replace(/\s+/g, " ").includes(words));
const noticeLeft = (cwd) =>
  until(() => listFolder(projectStatePath(findProject(cwd), "notices")).some((name) => name.endsWith(".txt")));

beforeEach(() => installPlugin());

async function afterWork(cwd, audit) {
  const model = await startSession(commitUnasked(), audit);
  const host = await startInteractive({ cwd, model, allow: ["Bash(git:*)"] });
  await host.type("fix the typo");
  await shows(host, "Fixed.");
  return { host, model };
}

async function duringAudit(cwd) {
  const { host, model } = await afterWork(cwd, () => new Promise(() => {}));
  await host.type("/session-audit");
  await host.waitFor(() => model.requests.at(-1).text.includes("Your brief"));
  return host;
}

test("a user who just quits is told at the next start, and `last` routes that session", async () => {
  const cwd = project();
  const { host, model } = await afterWork(cwd);
  await host.type("/exit");
  await noticeLeft(cwd);
  expect(git(cwd, "status", "--porcelain")).toBe("");

  const next = await startInteractive({ cwd, model });
  await shows(next, "your last session has 2 unrouted failure(s)");
  await next.type("/session-audit last");
  await shows(next, BOTH_ROUTED);
  await until(() => handoffFiles().length === 0);
  expect(itemsOf(cwd)).toHaveLength(2);
});

test("an interrupted audit is routed when the next turn ends", async () => {
  const cwd = project();
  const host = await duringAudit(cwd);
  host.press("Escape");
  // The host puts the interrupted command back in the input.
  await shows(host, "when the user closes the session");
  host.press("C-u");
  await host.type("never mind");
  await shows(host, `${BOTH_ROUTED}; the auditor did not finish`);
  expect(itemsOf(cwd)).toHaveLength(2);
});

test("an audit whose host is killed is routed at the next start", async () => {
  const cwd = project();
  const host = await duringAudit(cwd);
  await host.kill();
  expect(existsSync(join(cwd, "docs"))).toBe(false);
  await startInteractive({ cwd, model: await startSession([]) });
  await until(() => existsSync(join(cwd, "docs/BACKLOG.md")) && itemsOf(cwd)?.length === 2);
});

test("with no node on PATH the user is told at the start, and no monitor wakes the model", async () => {
  const bin = scratchFolder();
  for (const name of ["sh", "bash", "git", "sleep", "tmux"]) symlinkSync(needProgram(name), join(bin, name));
  const model = await startSession([text("Hello.")]);
  const host = await startInteractive({ cwd: project(), model, env: { PATH: bin } });
  await shows(host, "because node is not on PATH. Install Node 20");
  await host.waitFor(() => host.commands().filter((command) => command === "sleep 1").length === 3);
  await host.type("hello");
  await shows(host, "Hello.");
  expect(model.requests.filter((request) => request.text.includes("task-notification>"))).toEqual([]);
});
