import { configMentions } from "../platform/config/files.ts";
import type { Config } from "../platform/config/schema.ts";

/** The config, where it says anything about the monitors. Most do not, and then no parser is loaded. */
export async function monitorConfig(cwd: string): Promise<Config | undefined> {
  if (!configMentions(cwd, "monitors")) return undefined;
  const { loadConfig } = await import("../platform/config/load.ts");
  return loadConfig(cwd).config;
}
