import { spawnSync } from "node:child_process";
import { linkSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, expect, test, vi } from "vitest";
import { withLock } from "../../src/platform/lock.ts";
import { needProgram } from "../support/programs.ts";
import { scratchFolder } from "../support/scratch.ts";

vi.mock("node:fs", async (original) => {
  const fs = await original();
  return { ...fs, linkSync: vi.fn(fs.linkSync) };
});
afterEach(() => linkSync.mockReset());

test.each(["with", "without"])("holders take turns %s hard links, and leave nothing", async (links) => {
  if (links === "without") {
    linkSync.mockImplementation(() => {
      throw Object.assign(new Error("no hard links"), { code: "EPERM" });
    });
  }
  const folder = scratchFolder();
  let count = 0;
  const add = async () => {
    count = await sleep(5, count + 1);
  };
  await Promise.all([1, 2, 3, 4].map(() => withLock(join(folder, "lock"), add)));
  expect([count, readdirSync(folder)]).toEqual([4, []]);
});

test("a lock is taken from a dead holder or an old nameless one, and never from a live one", async () => {
  const dead = String(spawnSync(process.execPath, ["-e", ""]).pid);
  const folder = scratchFolder({ dead, nameless: "", live: String(process.pid) });
  utimesSync(join(folder, "nameless"), 1, 1);
  for (const name of ["dead", "nameless"]) expect(await withLock(join(folder, name), () => name)).toBe(name);
  await expect(withLock(join(folder, "live"), () => {}, 50)).rejects.toThrow("another process has held");
});

test.runIf(process.platform === "linux")("a live holder keeps an old lock, and a reused id keeps none", async () => {
  const path = join(scratchFolder(), "lock");
  const holder = await withLock(path, async () => {
    const elevenMinutesAgo = new Date(Date.now() - 11 * 60_000);
    utimesSync(path, elevenMinutesAgo, elevenMinutesAgo);
    await expect(withLock(path, () => {}, 100)).rejects.toThrow("another process has held");
    return readFileSync(path, "utf8");
  });
  writeFileSync(path, holder.replace(/^\d+/, "1"));
  expect(await withLock(path, () => "taken", 2000)).toBe("taken");
});

test("a lock that names only an id is taken from a process that began after it", async () => {
  needProgram("ps");
  const path = join(scratchFolder({ lock: String(process.pid) }), "lock");
  const beforeUs = new Date(performance.timeOrigin - 60_000);
  utimesSync(path, beforeUs, beforeUs);
  expect(await withLock(path, () => "taken", 10_000)).toBe("taken");
});
