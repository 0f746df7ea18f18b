// What record.ts pinned of a release, unpacked around the test's HOME.
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { shortHash } from "../../src/platform/hash.ts";
import { git, writeFiles } from "../support/scratch.ts";

const uuid = (digit) => "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replaceAll("x", digit);

export const SESSIONS = { routed: uuid("1"), dismissed: uuid("2"), pruned: uuid("3"), interrupted: uuid("4") };

export const transcriptOf = (base, session) => join(base, "home/.claude/projects/app", `${SESSIONS[session]}.jsonl`);

export function pinned(name, base = "BASE") {
  const text = readFileSync(`test/release/fixtures/${name}.json`, "utf8")
    .replaceAll("{{base}}", base)
    .replace(/\{\{hash (.+?)\}\}/g, (_, hashed) => shortHash(hashed.replaceAll("'", '"')));
  return JSON.parse(text);
}

export function unpack(name) {
  const base = dirname(homedir());
  const fixture = pinned(name, base);
  writeFiles(base, fixture.files);
  git(join(base, "app"), "init", "-b", "work");
  return { ...fixture, base, cwd: join(base, "app") };
}
