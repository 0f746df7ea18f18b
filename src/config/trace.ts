import * as z from "zod/mini";
import { optionalSetting, section, setting } from "./describe.ts";

export const traceSettings = {
  analyzer: section("The headless agent behind `trace analyze` and `check --auditor` (user config only)", {
    harness: setting("The program that runs it", z.enum(["claude", "pi"]), "claude"),
    model: optionalSetting("Its model", z.string()),
    program: optionalSetting("The path of that program, where it is not on PATH", z.string()),
  }),
};

export const traceUserOnly = ["analyzer"];
