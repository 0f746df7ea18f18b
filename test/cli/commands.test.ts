import { spawn } from "node:child_process";
import { once } from "node:events";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { Command } from "commander";
import { describe, expect, test } from "vitest";
import { COMMANDS } from "../../src/cli/commands.ts";
import { offlinePath, STACK_TRACE } from "../release/support.ts";
import { jsonLines } from "../support/events.ts";
import { CLI, cli, run } from "../support/run.ts";
import { scratchEnv, scratchRepository, writeFiles } from "../support/scratch.ts";
import * as stream from "../support/stream.ts";
import { bash, edit, say, tool, transcript, user } from "../support/transcript.ts";

const program = new Command().enablePositionalOptions();
for (const load of Object.values(COMMANDS)) (await load()).register(program);

const walk = (command, words) => [
  { words, command },
  ...command.commands.flatMap((inner) => walk(inner, [...words, inner.name()])),
];
const all = walk(program, []);
const working = all.filter(({ command }) => command.commands.length === 0 || command.options.length > 0);

const NOISE = "\x1b]0;title\x07\x1b[2J\x9b31m\u202e\b";
// biome-ignore lint/suspicious/noControlCharactersInRegex: these must not be printed
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e]/;
/** What the command line says of a fault that nobody foresaw. */
const UNFORESEEN = "shows the log";

const BACKFILLED = ["trail", "backfill", "--apply"];
const OBSERVED = ["gaps", "observe", "write notes", "--type", "improvised", "--session", "s1"];

/** Each command that needs arguments, or another command before it. */
const NEEDS = {
  route: { args: ["session-1"] },
  show: { args: ["BL-001"], before: ["route", "last"] },
  compile: { args: ["--brief"] },
  "rules explain": { args: ["ai-attribution"] },
  "ledger validate": { before: ["ledger", "backfill", "--apply"] },
  "fleet merge": { args: ["snapshot.json"], before: ["fleet", "snapshot", "--json"], saved: "snapshot.json" },
  "gaps match": { args: ["--task", "write notes"] },
  "gaps add": { args: ["skill/notes"] },
  "gaps observe": { args: OBSERVED.slice(2) },
  "gaps dismiss": { args: ["write notes"], before: OBSERVED },
  "trace scan": { args: ["stdout.log"] },
  "trace analyze": { args: ["clean.log"] },
  // It passes on its worker's output and exit code, so this worker prints nothing, and a missing one gives 127.
  "trace run": { args: ["--", "sh", "-c", "exit 0"], missing: 127 },
  "trail show": { args: ["session-1"], before: BACKFILLED },
  "trail search": { before: BACKFILLED },
  "trail why": { args: ["a.ts"], before: BACKFILLED },
  "trail forward": { args: ["a.ts"], before: BACKFILLED },
  "trail exposure analyze": { args: ["typo"], before: BACKFILLED },
  "trail message": { args: ["session-1"], before: BACKFILLED },
  "trail record": { args: ["--session", "s2", "--critic", "security", "--verdict", "veto", "--reason", "XSS"] },
};

/** A project whose one session has control characters wherever text can stand. */
function project() {
  const cwd = scratchRepository({
    "a.ts": "b",
    "CLAUDE.md": "- Never run `git push --force`.\n",
    ".config/session-audit/config.yml": "preset: all\n",
    "stdout.log": jsonLines([stream.init, ...stream.bash("1", `make ${NOISE}`, `failed ${NOISE}`, true), stream.end()]),
    "clean.log": jsonLines([stream.init, stream.end()]),
    "junk.bin": Buffer.from([0xff, 0, 0x1b, 0x9b, 10, 0x7b, 0, 0]),
  });
  writeFiles(homedir(), {
    ".config/session-audit/config.yml": `gaps:\n  registry: ${join(homedir(), "registry")}\n`,
    "registry/skills/notes/SKILL.md": "---\nname: notes\ndescription: Write notes\n---\n",
  });
  const steps = [
    user(`fix the typo ${NOISE}`),
    tool("Skill", { skill: `deploy${NOISE}` }),
    edit("a.ts"),
    edit(`b${NOISE}.ts`),
    bash(`git push --force origin '${NOISE}'`, { out: NOISE }),
    say(`Fixed the typo ${NOISE}`),
  ];
  const path = join(homedir(), ".claude/projects", cwd.replace(/[^A-Za-z0-9]/g, "-"), "session-1.jsonl");
  transcript(steps, { cwd, path, start: new Date(Date.now() - 3_600_000).toISOString() });
  return { cwd, env: { PATH: offlinePath() } };
}

function inTerminal(args, { cwd, env }, more) {
  const preload = ["--require", resolve("test/cli/terminal.cjs")];
  return run(process.execPath, [...preload, CLI, ...args], { cwd, env: { ...env, ...more } });
}

async function intoClosedPipe(args, { cwd, env }) {
  const child = spawn(process.execPath, [CLI, ...args], {
    cwd,
    env: scratchEnv(env),
    stdio: ["ignore", "pipe", "pipe"],
  });
  child.stdout.destroy();
  const [stderr, [code]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
  return { code, stderr: stderr.join("") };
}

test.each(all.map(({ words }) => [words.join(" "), words]))(
  "%j has help, an example and exit codes",
  async (_, words) => {
    const { code, stdout } = await cli([...words, "--help"]);
    expect(code).toBe(0);
    expect(stdout).toContain(`Example:\n  session-audit ${words[0] ?? ""}`);
    expect(stdout).toMatch(/Exit codes: .+; 2 wrong usage/);
  },
);

describe.each(working.map(({ words }) => [words.join(" "), words]))("%s", (name, words) => {
  const { args = [], before, saved, missing = 2 } = NEEDS[name] ?? {};
  async function prepared() {
    const options = project();
    const earlier = before && (await cli(before, options));
    if (saved) writeFiles(options.cwd, { [saved]: earlier.stdout });
    return options;
  }

  test("prints JSON, prints plain text under NO_COLOR, and bears a closed pipe", async () => {
    const asJson = await cli([...words, "--json", ...args], await prepared());
    expect([0, 1], asJson.stderr).toContain(asJson.code);
    expect(asJson.json()).toBeTypeOf("object");
    const plain = await inTerminal([...words, ...args], await prepared(), { NO_COLOR: "1" });
    expect((plain.stdout + plain.stderr).trim()).not.toBe("");
    expect(asJson.stdout + asJson.stderr + plain.stdout + plain.stderr).not.toMatch(CONTROLS);
    const unread = await intoClosedPipe([...words, ...args], await prepared());
    expect(unread.stderr).not.toContain("EPIPE");
    expect([plain.code, unread.code]).toEqual([asJson.code, asJson.code]);
  });

  test("names bad input without a stack trace", async () => {
    const options = project();
    const ended = [await cli([...words, "junk.bin"], options), await cli([...words, `gone${NOISE}`], options)];
    const refused = await cli([...words, `--wrong${NOISE}`], options);
    expect(refused.code).toBe(2);
    writeFiles(options.cwd, { ".config/session-audit/config.yml": "preset: [\n" });
    for (const { code, stdout, stderr } of [...ended, refused, await cli([...words, ...args], options)]) {
      expect([0, 1, 2, missing]).toContain(code);
      if (code === 2) expect(stdout + stderr).not.toBe("");
      expect(stderr).not.toContain(UNFORESEEN);
      expect(stdout + stderr).not.toMatch(STACK_TRACE);
      expect(stdout + stderr).not.toMatch(CONTROLS);
    }
  });
});

test("a terminal gets colour, and no other escape sequence", async () => {
  const { stdout } = await inTerminal(["check"], project());
  expect(stdout).toContain("git push --force");
  const uncoloured = stdout
    .split("\x1b")
    .map((piece) => piece.replace(/^\[\d+m/, ""))
    .join("");
  expect(uncoloured).toBe((await cli(["check"], project())).stdout);
  expect(stdout).not.toBe(uncoloured);
});
