import { configMentions } from "../../config/files.ts";
import type { Config } from "../../config/schema.ts";

/** The config, where it may turn the monitors on or time them. Most do neither, and then no parser is loaded. */
export async function monitorConfig(cwd: string): Promise<Config | undefined> {
  if (!configMentions(cwd, /monitors(?!: false)/)) return undefined;
  const { loadConfig } = await import("../../config/load.ts");
  return loadConfig(cwd).config;
}
