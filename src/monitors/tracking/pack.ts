import { configFiles } from "../../config/files.ts";
import type { Config } from "../../config/schema.ts";
import { readText } from "../../platform/files.ts";
import { MAX_CONFIG_BYTES } from "../../platform/limits.ts";

/** The word outside a comment, unless it only turns the pack off. */
const MENTION = /^(?![ \t]*#).*monitors(?!: false)/m;

/** The config, where it may turn the monitors on or time them. Most do neither, and then no parser is loaded. */
export async function monitorConfig(cwd: string): Promise<Config | undefined> {
  if (!configFiles(cwd).some(({ path }) => MENTION.test(readText(path, MAX_CONFIG_BYTES) ?? ""))) return undefined;
  const { loadConfig } = await import("../../config/load.ts");
  return loadConfig(cwd).config;
}
