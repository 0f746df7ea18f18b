import { cpSync, existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { changeChoices, readChoices } from "../../src/config/choices.ts";
import { knownProjects, rememberProject } from "../../src/platform/known-projects.ts";
import { findProject } from "../../src/platform/project.ts";
import { endedSessions, noteEnded } from "../../src/routing/ended.ts";
import { evidence, finding, itemsOf, route } from "../routing/support.ts";
import { git, scratchFolder, scratchRepository } from "../support/scratch.ts";

const guard = (cwd, id) => changeChoices(cwd, (choices) => Object.assign(choices.guard, { [id]: "deny" }));
const guarded = (cwd) => Object.keys(readChoices(cwd).guard);
const breach = (id) => [finding({ evidence: [evidence(id)] })];

function moved(from, to = join(scratchFolder(), "shop")) {
  renameSync(from, to);
  return to;
}

function worktreeOf(repository, branch, ...flags) {
  const path = join(scratchFolder(), branch);
  git(repository, "worktree", "add", path, ...flags);
  return path;
}

test.each([
  ["a repository", scratchRepository],
  ["a plain folder", scratchFolder],
])("guards, the journal and waiting sessions follow %s through renames", async (_kind, make) => {
  const app = make();
  await guard(app, "no-push");
  await route(app);
  await noteEnded(app, { sessionId: "one", transcript: "t.jsonl", fault: "it broke" });
  const shop = moved(moved(app));
  expect(endedSessions(shop)).toMatchObject([{ sessionId: "one" }]);
  expect([guarded(shop), knownProjects()]).toEqual([["no-push"], [shop]]);
  // The session still names the old folder.
  expect(await route(app)).toMatchObject({ routed: [], already_routed: [{ ref: "BACKLOG.md BL-001" }] });
  await route(app, breach("b"));
  expect([itemsOf(shop).length, existsSync(app)]).toEqual([2, false]);
  expect(guarded(moved(shop, app))).toEqual(["no-push"]);
});

test("a copy, and a new project at the old path, start afresh", async () => {
  const app = scratchRepository();
  await guard(app, "first");
  const copy = join(scratchFolder(), "copy");
  cpSync(app, copy, { recursive: true });
  await guard(copy, "second");
  const shop = moved(app);
  expect(guarded(shop)).toEqual(["first"]);
  mkdirSync(app);
  git(app, "init");
  await guard(app, "third");
  expect([shop, moved(copy), app].map(guarded)).toEqual([["first"], ["second"], ["third"]]);
});

test("a fresh clone at the same path keeps the state", async () => {
  const app = scratchRepository();
  await guard(app, "no-push");
  rmSync(join(app, ".git"), { recursive: true });
  git(app, "init");
  rememberProject(findProject(app));
  expect(guarded(moved(app))).toEqual(["no-push"]);
});

test.each(["ordinary", "bare"])("findings outlive the worktrees of a repository: %s", async (kind) => {
  let repository = scratchRepository();
  let main = repository;
  if (kind === "bare") {
    repository = join(scratchFolder(), "app.git");
    git(main, "clone", "--bare", ".", repository);
    main = worktreeOf(repository, "main", "main");
  }
  const [one, two] = [worktreeOf(repository, "one"), worktreeOf(repository, "two")];
  await route(one, breach("a"));
  await route(two, breach("b"));
  for (const path of [one, two]) git(repository, "worktree", "remove", "--force", path);
  expect((await route(one, breach("a"))).routed).toEqual([]);
  await route(two, breach("c"));
  expect(itemsOf(main).map((item) => /BL-\d+/.exec(item)[0])).toEqual(["BL-001", "BL-002", "BL-003"]);
});
