import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { bundledScript } from "../platform/bundled.ts";
import { fileFault, UserError } from "../platform/errors.ts";
import { isFile, readNamedText, writeAtomic } from "../platform/files.ts";
import { findProject } from "../platform/project.ts";
import { type ConfigFile, projectConfigPath, spellingsOf, userConfigPath } from "./files.ts";
import { SCHEMA_FILE, sampleConfig } from "./sample.ts";

interface Initialised {
  config: string;
  /** False where a config was there already. It is left as it is. */
  created: boolean;
  schema: string;
}

/** Writes a sample config where there is none, and beside it this version's schema. */
export function initConfig(owner: ConfigFile["owner"], cwd: string): Initialised {
  const path = owner === "user" ? userConfigPath() : projectConfigPath(findProject(cwd).worktree);
  const existing = spellingsOf(path).findLast(isFile);
  const schema = join(dirname(path), SCHEMA_FILE);
  const published = readNamedText(join(dirname(bundledScript("cli")), "../schemas", SCHEMA_FILE));
  try {
    writeAtomic(schema, published);
    if (!existing) writeFileSync(path, sampleConfig(owner), { flag: "wx" });
  } catch (error) {
    throw new UserError(`Cannot write ${path}: ${fileFault(error)}`, "Make its folder writable, and try again");
  }
  return { config: existing ?? path, created: !existing, schema };
}
