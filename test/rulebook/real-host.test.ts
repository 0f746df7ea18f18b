import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { RulesInForce } from "../../src/engine/rules-in-force.ts";
import { claudeFolder } from "../../src/platform/folders.ts";
import { readEvents } from "../support/events.ts";
import { installPlugin, playTurn } from "../support/host.ts";
import { call, inOrder, startModel } from "../support/model.ts";
import { cli } from "../support/run.ts";
import { git, scratchRepository, writeFiles } from "../support/scratch.ts";
import { ARRANGEMENTS } from "./arrangements.ts";

afterEach(() => vi.unstubAllEnvs());

const marksIn = (text) => [...new Set(text.match(/(?<=MARK\()[^)]+/g))].sort();

function transcriptOf(sessionId) {
  const projects = join(claudeFolder(), "projects");
  const places = readdirSync(projects).map((folder) => join(projects, folder, `${sessionId}.jsonl`));
  return places.find((path) => existsSync(path));
}

/** Each instruction file ends in a mark with its name, by which it is known in whatever text it reaches. */
function layOut({ loads, skips = [], settings = {}, empty = [], reads = [], links = {}, env = {}, ...folders }) {
  const { repositories = ["."], worktree, start = worktree ?? "." } = folders;
  const root = join(homedir(), "work/app");
  const place = (name) => (name.startsWith("~/") ? join(homedir(), name.slice(2)) : join(root, name));
  const filled = (text) => text.replaceAll("$ROOT", root);
  const write = (name, text) => writeFiles("/", { [place(name)]: filled(text) });
  for (const folder of [...repositories, start]) mkdirSync(place(folder), { recursive: true });
  for (const folder of repositories) git(place(folder), "init", "-b", "main");
  if (worktree) {
    git(root, "commit", "--allow-empty", "-m", "Start");
    git(root, "worktree", "add", place(worktree));
  }
  for (const [name, text = ""] of [...loads, ...skips].map((file) => [file].flat()))
    write(name, `${text}\n\nMARK(${name})\n`);
  for (const [name, values] of Object.entries(settings)) write(name, JSON.stringify(values));
  for (const name of [...empty, ...reads]) write(name, "");
  for (const [name, target] of Object.entries(links)) {
    mkdirSync(dirname(place(name)), { recursive: true });
    symlinkSync(place(target), place(name));
  }
  const variables = Object.entries(env).map(([name, value]) => [name, filled(value)]);
  return { cwd: place(start), reads: reads.map(place), env: Object.fromEntries(variables) };
}

test.each(Object.entries(ARRANGEMENTS))("we load what the host loads: %s", async (_name, arrangement) => {
  const { cwd, reads, env } = layOut(arrangement);
  const model = await startModel(inOrder(...reads.map((file_path) => call("Read", { file_path }))));
  const { sessionId } = await playTurn("Go on", { cwd, model, env, args: arrangement.args });
  const expected = arrangement.loads.map((file) => [file].flat()[0]).sort();
  expect(marksIn(model.requests.at(-1).text), "sent to the model").toEqual(expected);

  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const rules = new RulesInForce({}, { cwd, format: "claude-transcript" });
  // The host loads a file that is limited to some paths once the agent reads there.
  const ours = () =>
    marksIn(
      rules
        .files()
        .flatMap(({ binding, text }) => (binding && !reads.length ? [] : text))
        .join(),
    );
  if (!arrangement.onlyRecorded) expect(ours(), "found on disk").toEqual(expected);
  for (const event of readEvents(transcriptOf(sessionId)).of("instructions")) rules.note(event);
  expect([rules.recorded, ours()], "read from the transcript").toEqual([true, expected]);
});

test("a resumed session keeps its rules and guards as a memory file changes, a rule file is edited and one is deleted", async () => {
  const ban = (name) => `- Never run \`git ${name}\`. <!-- session-audit: id=no-${name} -->\n`;
  const cwd = scratchRepository({
    "CLAUDE.md": ban("stash"),
    ".claude/rules/edited.md": ban("gc"),
    ".claude/rules/deleted.md": ban("prune"),
    ".config/session-audit/config.yml": "guard: { no-stash: deny, no-gc: deny, no-prune: deny, no-repack: deny }\n",
  });
  await installPlugin();
  let resume = "";
  const denied = async () => {
    const calls = ["stash", "gc", "prune", "repack"].map((name) => call("Bash", { command: `git ${name}` }));
    const model = await startModel(inOrder(...calls));
    const turn = await playTurn("Tidy up", { cwd, model, resume, allow: ["Bash"] });
    resume = turn.sessionId;
    return turn.denials.map(({ tool_input }) => tool_input.command);
  };
  expect(await denied()).toEqual(["git stash", "git gc", "git prune"]);
  writeFiles(dirname(transcriptOf(resume)), { "memory/MEMORY.md": "The build is slow.\n" });
  expect(await denied()).toEqual(["git stash", "git gc", "git prune"]);
  writeFiles(cwd, { ".claude/rules/edited.md": ban("repack") });
  expect(await denied()).toEqual(["git stash", "git prune", "git repack"]);
  rmSync(join(cwd, ".claude/rules/deleted.md"));
  expect(await denied()).toEqual(["git stash", "git repack"]);
  expect((await cli(["check", "--json"], { cwd })).json()).toMatchObject({ failures: [], coverage: { rules: 2 } });
});
