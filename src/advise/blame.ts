import { join } from "node:path";
import { readGit } from "../platform/git.ts";
import { realPath } from "../platform/project.ts";

interface Writing {
  commit: string;
  time: string;
}

const ENTRY = /^(?!0+ )([\da-f]{40,}) \d+ (\d+).*\n(?:\w.*\n)*?committer-time (\d+)/gm;

/** By line, the commit that last wrote it. Lines that are not committed have none. */
export function writingsOf(root: string, path: string): Map<number, Writing> {
  const blame =
    readGit(root, [
      "blame",
      "--line-porcelain",
      "--no-textconv",
      "--no-ignore-revs-file",
      "--",
      realPath(join(root, path)),
    ]) ?? "";
  return new Map(
    [...blame.matchAll(ENTRY)].map(([, commit = "", line, seconds]) => [
      Number(line),
      { commit, time: new Date(Number(seconds) * 1000).toISOString() },
    ]),
  );
}
