import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { parse } from "smol-toml";
import { readText } from "../../platform/files.ts";
import { asNumber, asObject, type JsonObject, stringsIn } from "../../platform/json.ts";
import { findProject } from "../../platform/project.ts";
import { within } from "../homes.ts";
import { type FoundFiles, foldersDownTo } from "./found-files.ts";

const NAMES = ["AGENTS.override.md", "AGENTS.md"];
const DEFAULT_MAX_BYTES = 32 * 1024;

function configIn(path: string): JsonObject {
  const text = readText(path) ?? "";
  try {
    return parse(text, { integersAsBigInt: "asNeeded" });
  } catch {
    // The parser's message quotes the line, which may hold a key.
    throw new Error(`${path} is not valid TOML`);
  }
}

/** From the top of the project, which the user's `markers` can move, down to the starting folder. */
function projectFolders(cwd: string, root: string, markers: unknown): string[] {
  const folders = foldersDownTo(cwd);
  const isMarked = (folder: string): boolean => stringsIn(markers).some((name) => existsSync(join(folder, name)));
  const top = Array.isArray(markers) ? (folders.findLast(isMarked) ?? cwd) : root;
  return folders.filter((folder) => within(top, folder) !== undefined);
}

/** A project's own settings count once the user trusts it. */
function projectConfig(found: FoundFiles, folder: string, users: JsonObject): JsonObject {
  const { root, worktree } = findProject(folder);
  const trust = [folder, worktree, root].flatMap((path) => asObject(asObject(users.projects)[path]).trust_level ?? []);
  return trust[0] === "trusted" ? asObject(found.setting(() => configIn(join(folder, ".codex", "config.toml")))) : {};
}

export function findCodexFiles(found: FoundFiles): void {
  const { cwd, root } = found.search;
  const home = process.env.CODEX_HOME || join(homedir(), ".codex");
  NAMES.some((name) => found.add(join(home, name), "user"));
  if (cwd === undefined) return;

  const users = found.setting(() => configIn(join(home, "config.toml"))) ?? {};
  const folders = projectFolders(cwd, root, users.project_root_markers);
  const config: JsonObject = Object.assign({}, users, ...folders.map((folder) => projectConfig(found, folder, users)));
  const names = [...NAMES, ...stringsIn(config.project_doc_fallback_filenames)];
  const maxBytes = asNumber(config.project_doc_max_bytes) ?? DEFAULT_MAX_BYTES;
  let room = maxBytes;
  for (const folder of folders) {
    const path = found.firstIn(folder, names);
    const file = path && found.add(path, "project");
    if (!file) continue;
    const bytes = Buffer.from(file.text);
    if (bytes.length > room) {
      file.text = bytes.toString("utf8", 0, room);
      found.warnings.push(`Codex stops reading instructions after ${maxBytes} bytes, so ${file.path} is cut short`);
    }
    room = Math.max(0, room - bytes.length);
  }
  // Codex does not load these, but tells its model to look for them.
  for (const nested of found.nested(cwd, (name) => NAMES.includes(name))) {
    const folder = dirname(nested);
    found.add(found.firstIn(folder, NAMES) ?? nested, "project", found.bindingTo(folder));
  }
}
