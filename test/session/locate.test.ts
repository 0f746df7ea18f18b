import { utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findTranscript, projectTranscripts, transcriptsFolder } from "../../src/session/locate.ts";
import { git, scratchFolder, scratchRepository } from "../support/scratch.ts";
import { transcript, user } from "../support/transcript.ts";

const saved = (name, cwd) => transcript([user("go")], { cwd, path: join(transcriptsFolder(), `${name}.jsonl`) });

test("the hook's path comes first, then the id in any folder", () => {
  const [named, other] = [saved("any-slug/s1"), saved("other/s2")];
  expect(findTranscript({ transcriptPath: other, sessionId: "s1" })).toBe(other);
  expect(findTranscript({ transcriptPath: `${other}.gone`, sessionId: "s1" })).toBe(named);
  expect(findTranscript({ sessionId: "s3" })).toBeUndefined();
  expect(findTranscript({ sessionId: "../other/s2" })).toBeUndefined();
});

test("a project's sessions are those of all its worktrees, newest first", () => {
  const root = scratchRepository({ "lib/a": "" });
  const worktree = join(scratchFolder(), "second");
  git(root, "worktree", "add", worktree);
  const own = [root, join(root, "lib"), worktree, join(root, "deleted")].map((cwd, n) => saved(`p${n}/s`, cwd));
  for (const [age, path] of own.entries()) utimesSync(path, 1000 - age, 1000 - age);
  saved("p0/agent-a1", root);
  saved("p0/neighbour", `${root}-2`);
  expect(projectTranscripts(worktree)).toEqual(own);
});
