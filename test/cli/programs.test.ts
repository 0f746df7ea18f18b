import { afterEach, expect, test, vi } from "vitest";
import { needProgram } from "../support/programs.ts";

afterEach(() => vi.unstubAllEnvs());

test("a missing program skips a test with a note, but fails it in CI", (context) => {
  const skip = vi.spyOn(context, "skip").mockImplementation(() => {});
  vi.stubEnv("CI", "true");
  expect(() => needProgram("no-such-program")).toThrow("no-such-program is not installed");
  expect(skip).not.toHaveBeenCalled();
  vi.stubEnv("CI", "");
  expect(() => needProgram("no-such-program")).toThrow();
  expect(skip).toHaveBeenCalledWith("no-such-program is not installed");
});
