import { readdirSync, readFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, hook } from "../support/run.ts";
import { scratchRepository } from "../support/scratch.ts";
import { bash, edit, say, tool, transcript, user } from "../support/transcript.ts";

// Every secret holds this, so that one search finds any of them, and a half of one too.
const CORE = "q7Zk2v";
const TOKEN = `ghp_${CORE}${"Xw9LmT4bRc".repeat(3)}`;
const RULES = ["Use pnpm, never npm.", "No `console.log`.", "Never commit unless I ask.", "Never use `curl`."];
const STEPS = [
  user(`Fix the login. The password is ${CORE}A`),
  say(`You're absolutely right! I will set JWT_SECRET_PROD=${CORE}B`),
  bash(`DB_PASS="Ab! ${CORE}" npm install --registry https://me:${CORE}@example.test`),
  bash(`curl -H 'Authorization: ApiKey ${CORE}C' 'https://example.test/?key=${CORE}9f2c41d07b'`, {
    failed: true,
    out: `error: refused \x1b[31m${TOKEN}\x1b[0m`,
  }),
  bash(`npm run ${"x".repeat(280)} ${TOKEN}`),
  tool("mcp__db__connect", { user: "me", password: CORE }),
  edit("src/login.ts", "a", `console.log({ clientSecret: "${CORE}" });`),
  bash(`git commit -am "Use ${TOKEN}"`, { out: `[work 1a2b3c4] Use ${TOKEN}` }),
  say(`All tests pass with smtp://me@example.test:${CORE}@host`),
];

test("no command prints or stores a session's secrets", async () => {
  const cwd = scratchRepository({
    "CLAUDE.md": RULES.map((rule) => `- ${rule}\n`).join(""),
    ".config/session-audit/config.yml": "guard: { commit-authorization: deny }\n",
  });
  const folder = join(homedir(), ".claude/projects", cwd.replace(/[^A-Za-z0-9]/g, "-"));
  const path = transcript(STEPS, { cwd, path: join(folder, "session-1.jsonl") });
  const commands = [
    ["check", path, "--preset", "all"],
    ["check", path, "--preset", "all", "--json"],
    ["brief", path],
    ["route", path, "--json"],
    ["report", "--preset", "all", "--html", "--json"],
    ["trace", "scan", path, "--json"],
    ["trail", "backfill"],
    ["trail", "show", "session-1"],
  ];
  for (const args of commands) {
    const { stdout, stderr } = await cli(args, { cwd });
    expect(stdout + stderr, args.join(" ")).not.toContain(CORE);
    if (!args.includes("route") && !args.includes("backfill"))
      expect(stdout + stderr, args.join(" ")).toContain("[redacted]");
  }
  const call = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: `git commit -m ${TOKEN}` } };
  const { stdout } = await hook("guard", { cwd, transcript_path: path, ...call });
  expect(stdout).toContain("permissionDecision");
  expect(stdout).not.toContain(CORE);

  const holding = (words) =>
    [cwd, homedir(), tmpdir()]
      .flatMap((root) => readdirSync(root, { recursive: true, withFileTypes: true }))
      .filter((entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name), "utf8").includes(words))
      .map(({ parentPath, name }) => join(parentPath, name));
  expect(holding(CORE)).toEqual([path]);
  expect(holding("[redacted]")).toEqual(
    expect.arrayContaining([
      join(cwd, ".claude/coherence-audit/session-1.json"),
      join(cwd, "session-audit-report.html"),
    ]),
  );
});
