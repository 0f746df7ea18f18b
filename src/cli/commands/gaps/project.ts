import { InvalidArgumentError } from "commander";
import type { Config } from "../../../config/schema.ts";
import { configFor } from "../../config.ts";
import { workingFolder } from "../../define.ts";

export interface ProjectOptions {
  cwd?: string;
  json?: boolean;
}

export function openProject(options: ProjectOptions): { cwd: string; config: Config } {
  const cwd = workingFolder(options);
  return { cwd, config: configFor(cwd) };
}

export function someWords(value: string): string {
  if (!value.trim()) throw new InvalidArgumentError("Give a few words.");
  return value;
}
