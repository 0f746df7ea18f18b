import { appendFileSync, existsSync, readFileSync, statfsSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { diagnose } from "../../src/doctor/diagnose.ts";
import { scratchRepository } from "../support/scratch.ts";
import { backlogOf, evidence, finding, itemsOf, route } from "./support.ts";

vi.mock("node:fs", async (original) => {
  const fs = await original();
  const spied = ["appendFileSync", "statfsSync", "truncateSync"].map((name) => [name, vi.fn(fs[name])]);
  return { ...fs, ...Object.fromEntries(spied) };
});
afterEach(() => vi.resetAllMocks());

const real = await vi.importActual("node:fs");
const MINE = "- [BL-007] Paint the shed\n";

function fillDisk() {
  appendFileSync.mockImplementation((path, bytes, options) => {
    if (!path.endsWith("BACKLOG.md")) return real.appendFileSync(path, bytes, options);
    real.appendFileSync(path, bytes.subarray(0, -20));
    throw Object.assign(new Error("no space"), { code: "ENOSPC" });
  });
}

test.each([MINE, undefined])("a disk that fills during an append leaves the backlog as it was: %j", async (before) => {
  const cwd = scratchRepository(before ? { "docs/BACKLOG.md": before } : {});
  fillDisk();
  const [kept] = (await route(cwd)).routed;
  expect(kept).toMatchObject({ destination: "state", passed: [expect.stringContaining("the disk is full")] });
  expect(readFileSync(kept.location, "utf8")).toContain("Pushed unasked");
  expect(existsSync(join(cwd, "docs/BACKLOG.md")) ? backlogOf(cwd) : undefined).toBe(before);
});

test("half an item that could not be taken back is not delivered, and the next run replaces it", async () => {
  const cwd = scratchRepository({ "docs/BACKLOG.md": MINE });
  fillDisk();
  truncateSync.mockImplementation(() => {
    throw new Error("the drive is gone");
  });
  expect((await route(cwd)).routed).toMatchObject([{ destination: "unconfirmed" }]);
  vi.resetAllMocks();
  await route(cwd, [finding({ evidence: [evidence("b")] })]);
  expect([itemsOf(cwd).length, backlogOf(cwd).match(/north:audit:commit-authorization\n/g).length]).toEqual([2, 2]);
});

test("doctor names a full disk", async () => {
  statfsSync.mockReturnValue({ blocks: 1000, bavail: 0 });
  const { parts, destinations } = await diagnose(scratchRepository());
  expect(parts.find(({ name }) => name === "state folder")).toMatchObject({ status: "fault" });
  expect(destinations.project[0].fault).toBe("the disk is full");
});
