import { loadConfig } from "../../src/platform/config/load.ts";
import type { Config } from "../../src/platform/config/schema.ts";
import { warn } from "./output.ts";

/** The config of the project at `cwd`, with its warnings printed. */
export function configFor(cwd: string): Config {
  const { config, warnings } = loadConfig(cwd);
  for (const warning of warnings) warn(warning);
  return config;
}
