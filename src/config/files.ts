import { existsSync } from "node:fs";
import { join } from "node:path";
import { readUtf8 } from "../platform/files.ts";
import { userConfigHome } from "../platform/folders.ts";
import { MANAGED_FOLDER } from "../platform/host-settings.ts";
import { MAX_CONFIG_BYTES } from "../platform/limits.ts";
import { findProject } from "../platform/project.ts";

export interface ConfigFile {
  path: string;
  owner: "user" | "project";
  /** Another tool's file: only these keys are ours to read. */
  onlyKeys?: string[];
}

export function userConfigPath(): string {
  return join(userConfigHome(), "session-audit", "config.yml");
}

/** An administrator's, for every user of the machine. Only `telemetry` is read from it. */
export function managedConfigPath(): string {
  return join(MANAGED_FOLDER, "session-audit.yml");
}

export function projectConfigPath(worktree: string): string {
  return join(worktree, ".config", "session-audit", "config.yml");
}

/** The format goes by two extensions. Where both files exist, the `.yml` one is the stronger. */
export function spellingsOf(path: string): string[] {
  return [path.replace(/\.yml$/, ".yaml"), path];
}

/** Where config can be, weakest first. An untracked config in the main worktree also serves linked ones. */
export function configFiles(cwd: string | undefined): ConfigFile[] {
  const project = cwd === undefined ? undefined : findProject(cwd);
  const onlyKeys = ["packs", "board"];
  const files: ConfigFile[] = [
    { path: join(userConfigHome(), "gdlc", "config.yml"), owner: "user", onlyKeys },
    ...spellingsOf(userConfigPath()).map((path): ConfigFile => ({ path, owner: "user" })),
    ...(project ? [project.root, project.worktree] : []).flatMap((folder): ConfigFile[] => [
      { path: join(folder, ".config", "gdlc", "config.yml"), owner: "project", onlyKeys },
      ...spellingsOf(projectConfigPath(folder)).map((path): ConfigFile => ({ path, owner: "project" })),
    ]),
  ];
  return files.filter((file, index) => files.findIndex(({ path }) => path === file.path) === index);
}

/**
 * Whether any config file has the word outside a comment. A hook asks this first, to spare loading the parser and
 * the decoder: less its NULs, an ASCII word is the same bytes in every encoding that we read.
 */
export function configMentions(cwd: string | undefined, word: string | RegExp): boolean {
  return configFiles(cwd).some(({ path }) => {
    const text =
      readUtf8(path, MAX_CONFIG_BYTES)
        ?.replaceAll("\0", "")
        .replace(/^[ \t\ufffd]*#.*/gm, "") ?? "";
    return typeof word === "string" ? text.includes(word) : word.test(text);
  });
}

/** False where no config can have opted in. It parses none. */
export function mayHaveTelemetry(): boolean {
  return existsSync(managedConfigPath()) || configMentions(undefined, "telemetry");
}
