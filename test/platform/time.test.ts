import { expect, test } from "vitest";
import { timeOf } from "../../src/platform/time.ts";

test.each(["2026-03-01T09:30:00Z", "2026-03-01T09:30", "2026-03-01 09:30:00.000000", "2026-03-01T11:30:00+02:00"])(
  "%s is the same moment on every machine",
  (text) => expect(timeOf(text)).toBe(Date.UTC(2026, 2, 1, 9, 30)),
);

test.each([undefined, "", "turn 3", "1"])("%j is no time", (text) => expect(timeOf(text)).toBeNaN());
