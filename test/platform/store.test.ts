import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeEach, describe, expect, it } from "vitest";
import * as z from "zod/mini";
import { writeAtomic } from "../../src/platform/files.ts";
import { statePath } from "../../src/platform/folders.ts";
import type { JsonObject } from "../../src/platform/json.ts";
import {
  peekStored,
  readAllStored,
  readStored,
  storeFaults,
  takeAnnouncements,
  updateStored,
  writeStored,
} from "../../src/platform/store.ts";

const COUNT = { holds: "counts", parser: z.object({ count: z.number() }) };
const path = () => statePath("counts", "a.json");
const files = () => readdirSync(dirname(path()));

beforeEach(() => rmSync(statePath(), { recursive: true, force: true }));

describe("the store", () => {
  it("stamps the version, and keeps the file and its folder private", () => {
    writeStored(path(), COUNT, { count: 1 });
    expect(readFileSync(path(), "utf8")).toBe('{"v":1,"count":1}\n');
    if (process.platform === "win32") return;
    expect([statSync(path()).mode & 0o777, statSync(statePath()).mode & 0o777]).toEqual([0o600, 0o700]);
  });

  it("migrates one step at a time, from whichever version it finds", () => {
    const format = {
      holds: "counts",
      parser: z.object({ v: z.literal(3), total: z.number() }),
      migrations: [({ count }: JsonObject) => ({ sum: count }), ({ sum }: JsonObject) => ({ total: sum })],
    };
    for (const text of ['{"v":1,"count":4}', '{"v":2,"sum":4}', '{"v":3,"total":4}']) {
      writeAtomic(path(), text);
      expect(readStored(path(), format)).toEqual({ v: 3, total: 4 });
    }
  });

  it.each(["", '{"v":1,"cou', '{"v":1,"count":"x"}', '{"count":1}', "null", "\0\0\0\0"])(
    "sets %j aside, announces it once, and lists it until it is deleted",
    (text) => {
      writeAtomic(path(), text);
      expect(() => peekStored(path(), COUNT)).toThrow("(counts) is damaged");
      expect(readdirSync(statePath())).toEqual(["counts"]);

      expect(readStored(path(), COUNT)).toBeUndefined();
      const kept = join(dirname(path()), files()[0] ?? "");
      expect(readFileSync(kept, "utf8")).toBe(text);
      const said = [`A file of counts was damaged, and is set aside as ${kept}`];
      expect([takeAnnouncements(), takeAnnouncements(), storeFaults()]).toEqual([said, [], said]);
      rmSync(kept);
      expect(storeFaults()).toEqual([]);
    },
  );

  it("leaves a newer file alone, and reads its neighbours", async () => {
    writeAtomic(path(), '{"v":2}');
    writeStored(statePath("counts", "b.json"), COUNT, { count: 2 });
    expect(() => readStored(path(), COUNT)).toThrow("from a newer session-audit");
    expect(() => writeStored(path(), COUNT, { count: 1 })).toThrow("Update the plugin");
    await expect(updateStored(path(), COUNT, () => ({ count: 1 }))).rejects.toThrow("newer");
    expect(readAllStored(dirname(path()), COUNT)).toEqual([{ count: 2 }]);
    expect(takeAnnouncements()).toEqual([expect.stringContaining("newer")]);
    expect(readFileSync(path(), "utf8")).toBe('{"v":2}');
  });

  it("takes a damaged cache for missing, without a word", () => {
    writeAtomic(path(), "{");
    expect(readStored(path(), { ...COUNT, cache: true })).toBeUndefined();
    expect(existsSync(statePath("announcements"))).toBe(false);
  });

  it("loses none of several updates at once", async () => {
    const add = () => updateStored(path(), COUNT, (stored) => ({ count: (stored?.count ?? 0) + 1 }));
    await Promise.all([add(), add(), add(), add()]);
    expect([readStored(path(), COUNT), files()]).toEqual([{ count: 4 }, ["a.json"]]);
  });
});
