import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { parse } from "smol-toml";
import { readText } from "../../platform/files.ts";
import { asNumber, type JsonObject, stringsIn } from "../../platform/json.ts";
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

export function findCodexFiles(found: FoundFiles): void {
  const { cwd, root } = found.search;
  const home = process.env.CODEX_HOME || join(homedir(), ".codex");
  NAMES.some((name) => found.add(join(home, name), "user"));
  if (cwd === undefined) return;

  const config = found.setting(() => configIn(join(home, "config.toml")));
  const names = [...NAMES, ...stringsIn(config?.project_doc_fallback_filenames)];
  const maxBytes = asNumber(config?.project_doc_max_bytes) ?? DEFAULT_MAX_BYTES;
  let room = maxBytes;
  for (const folder of foldersDownTo(cwd).filter((each) => within(root, each) !== undefined)) {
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
