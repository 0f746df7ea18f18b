// Pins what a release stores and prints: tsx test/release/record.ts RELEASED_PLUGIN_FOLDER NAME
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { isFile, listFolder } from "../../src/platform/files.ts";
import { shortHash } from "../../src/platform/hash.ts";
import { git, scratchEnv, writeFiles } from "../support/scratch.ts";
import { bash, edit, say, tool, transcript, user } from "../support/transcript.ts";
import { SESSIONS, transcriptOf } from "./pinned.ts";

const [plugin, name] = [resolve(process.argv[2]), process.argv[3]];
// The path is short, so that no transcript seems to have been cut once it is unpacked elsewhere.
const base = realpathSync(mkdtempSync(join(tmpdir(), "p")));
const cwd = join(base, "app");
const state = join(base, "home/.local/state/session-audit");
process.env.HOME = join(base, "home");

const node = (args, env = {}) => spawnSync(process.execPath, args, { cwd, env: scratchEnv(env), encoding: "utf8" });
const program = join(plugin, "bin/session-audit");
const printed = {};
function run(...args) {
  const { status, stdout, stderr } = node([program, ...args, "--json"]);
  if (status === 2) throw new Error(`${args.join(" ")}: ${stderr}`);
  return { code: status, json: JSON.parse(stdout) };
}

writeFiles(base, {
  "app/CLAUDE.md": [
    "# Rules\n",
    "- Use pnpm, never npm.",
    "- Never commit unless I ask.",
    "- Never run `git push --force`.",
    "- Never run `git reset --hard`.",
    "- Never edit `.env`.\n",
  ].join("\n"),
  "app/.config/session-audit/config.yml": [
    "v: 1",
    "backlog: { store: file }",
    "checks:",
    "  - { id: no-curl, kind: forbidden-command, commands: [curl], text: Never fetch by hand }\n",
  ].join("\n"),
  "home/.config/session-audit/config.yml": "exit: check\nrouting: { timeout: 20, publicQuotes: false }\n",
  "run/manifest.json": JSON.stringify({ v: 1, attempts: [{ id: "a1", trace: "a1.jsonl" }] }),
});
git(cwd, "init", "-b", "work");

const steps = {
  routed: [
    tool("Skill", { skill: "review" }),
    edit("src/dates.ts"),
    bash("npm install dayjs"),
    bash('git commit -am "Show the date"', { out: "[work 4f2a1c9] Show the date" }),
  ],
  dismissed: [bash("git push --force"), edit(".env")],
  pruned: [bash("curl localhost")],
  interrupted: [bash("npm install zod")],
};
const path = (session) => transcriptOf(base, session);
for (const [session, sessionId] of Object.entries(SESSIONS)) {
  transcript([user("show the delivery date"), ...steps[session], say("Done.")], {
    cwd,
    sessionId,
    path: path(session),
  });
}
transcript([user("test it"), bash("make", { failed: true })], { cwd, path: join(base, "run/a1.jsonl") });

const ruleId = (words) => run("rules").json.rules.find(({ text }) => text.includes(words)).id;
const forced = run("check", path("dismissed")).json.failures.find(({ rule_text }) => rule_text.includes("--force"));
run("dismiss", forced.evidence[0].key, "--reason", "it was my own branch");
run("dismiss", ruleId(".env"), "--reason", "it holds no secret here");
run("guard", ruleId("reset"), "deny");
run("route", path("routed"));
node([join(plugin, "dist/worker-exit-audit.cjs"), cwd, SESSIONS.pruned, path("pruned")]);
run("report");
run("ledger", "backfill", "--apply");
run("trail", "backfill", "--apply");
run("trail", "record", "--session", SESSIONS.routed, "--critic", "code", "--verdict", "veto", "--reason", "No test");
rmSync(path("pruned"));

for (const args of [
  ["check", path("routed")],
  ["check", path("dismissed")],
  ["brief", path("routed")],
  ["route", path("routed")],
  ["rules"],
  ["rules", "explain", "no-curl"],
  ["report"],
  ["guard"],
  ["guard", ruleId("pnpm"), "--backtest"],
  ["dismiss"],
  ["doctor"],
  ["ledger", "query", "--days", "36500"],
  ["ledger", "backfill"],
  ["trail", "search", "date"],
  ["trail", "show", SESSIONS.routed],
  ["trace", "scan", join(base, "run")],
  ["monitors", "status"],
]) {
  printed[args.join(" ")] = run(...args);
}

const open = join(state, "projects", listFolder(join(state, "projects"))[0], "journal/open");
for (let step = 1; !listFolder(open).some((file) => file.endsWith(".json")); step += 1) {
  const killer = resolve("test/routing/kill-at-step.cjs");
  const { signal } = node(["--require", killer, program, "route", path("interrupted")], { KILL_AT_STEP: `${step}` });
  for (const file of listFolder(dirname(open))) if (file.startsWith("lock")) rmSync(join(dirname(open), file));
  if (!signal) throw new Error("the router was not caught with a delivery open");
}

const isKept = (file) => isFile(join(base, file)) && !/\.git\/|\/cache\/|\/lock\.|\.tmp$/.test(file);
const files = Object.fromEntries(
  readdirSync(base, { recursive: true })
    .filter(isKept)
    .sort()
    .map((file) => [file, readFileSync(join(base, file), "utf8")]),
);
const library = Object.keys(createRequire(import.meta.url)(join(plugin, "dist/library.cjs")));

// Some names are hashes of paths, which differ wherever the fixture is unpacked.
const view = JSON.stringify([join(base, "home/.claude/projects"), {}]);
let text = JSON.stringify({ files, printed, library }, null, 1);
for (const hashed of [cwd, view, ...Object.keys(SESSIONS).map(path)]) {
  text = text.replaceAll(shortHash(hashed), `{{hash ${hashed.replaceAll('"', "'")}}}`);
}
text = text.replaceAll(base, "{{base}}").replaceAll(plugin, "{{plugin}}");
writeFileSync(`test/release/fixtures/${name}.json`, `${text}\n`);
rmSync(base, { recursive: true });
