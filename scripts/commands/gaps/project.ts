import { InvalidArgumentError } from "commander";
import { loadConfig } from "../../../src/platform/config/load.ts";
import type { Config } from "../../../src/platform/config/schema.ts";
import { workingFolder } from "../../cli/define.ts";
import { warn } from "../../cli/output.ts";

export interface ProjectOptions {
  cwd?: string;
  json?: boolean;
}

export function openProject(options: ProjectOptions): { cwd: string; config: Config } {
  const cwd = workingFolder(options);
  const { config, warnings } = loadConfig(cwd);
  for (const warning of warnings) warn(warning);
  return { cwd, config };
}

export function someWords(value: string): string {
  if (!value.trim()) throw new InvalidArgumentError("Give a few words.");
  return value;
}
