import { loadConfig } from "../config/load.ts";
import type { Config } from "../config/schema.ts";
import { warn } from "./output.ts";

/** The config of the project at `cwd`, with its warnings printed. */
export function configFor(cwd: string): Config {
  const { config, warnings } = loadConfig(cwd);
  for (const warning of warnings) warn(warning);
  return config;
}
