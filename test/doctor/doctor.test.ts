import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { statePath } from "../../src/platform/folders.ts";
import { logFault } from "../../src/platform/log.ts";
import { withConfigurator } from "../routing/support.ts";
import { installPlugin } from "../support/host.ts";
import { cli } from "../support/run.ts";
import { scratchFolder, scratchRepository, writeFiles } from "../support/scratch.ts";

const partOf = (ended, name) => ended.json().parts.find((part) => part.name === name);

test("says which rules are on and off and where findings would go, and writes nothing", async () => {
  const { github, configurator, cwd } = await withConfigurator({ "me/agent-config": { labels: [] } });
  writeFiles(cwd, { ".config/session-audit/config.yml": "enable: [ai-attribution]\nexitt: off\n" });
  const { code, stdout } = await cli(["doctor"], { cwd, env: github.env });
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /Rules that are on\n[\s\S]*ai-attribution +code +`enable` in[\s\S]*are off\n[\s\S]*question-stop/,
  );
  expect(stdout).toContain("skip  github.com/me/agent-config: it has no label status:needs-review or type:chore");
  expect(stdout).toContain(`here  ${configurator}/docs/BACKLOG.md`);
  expect(stdout).toContain(`here  ${cwd}/docs/BACKLOG.md`);
  expect(stdout).toContain("Did you mean `exit`?");
  expect([statePath(), join(cwd, "docs")].map(existsSync)).toEqual([false, false]);
});

test("sees the plugin once the host has installed it, and hooks that are turned off", async () => {
  const cwd = scratchRepository();
  const status = async () => partOf(await cli(["doctor", "--json"], { cwd }), "plugin").status;
  expect(await status()).toBe("off");
  await installPlugin();
  expect(await status()).toBe("ok");
  writeFiles(cwd, { ".claude/settings.json": '{ "disableAllHooks": true }' });
  expect(await status()).toBe("fault");
});

test("still reports with a broken config, and shows the log", async () => {
  const cwd = scratchRepository({ ".config/session-audit/config.yml": "exit: maybe\n" });
  logFault("auditor-stop", "it broke");
  const ended = await cli(["doctor", "--json"], { cwd });
  expect(ended.code).toBe(1);
  expect(partOf(ended, "config")).toMatchObject({ status: "fault", detail: expect.stringContaining("config.yml:1") });
  expect(ended.json().log.lines).toEqual([expect.stringContaining("auditor-stop: it broke")]);
});

test.each([
  ["2.1.99", "fault", 1],
  ["2.1.139", "ok", 0],
  ["2.10.0", "ok", 0],
])("Claude Code %s is %s", async (version, status, code) => {
  const bin = scratchFolder({ claude: `#!/bin/sh\necho "${version} (Claude Code)"\n` });
  chmodSync(join(bin, "claude"), 0o755);
  const ended = await cli(["doctor", "--json"], { env: { PATH: `${bin}:${process.env.PATH}` } });
  expect([partOf(ended, "claude").status, ended.code]).toEqual([status, code]);
});

test("no node on PATH is a fault", async () => {
  const ended = await cli(["doctor", "--json"], { env: { PATH: scratchFolder() } });
  expect(partOf(ended, "node")).toMatchObject({ status: "fault", detail: "not found: hooks need it on PATH" });
});
