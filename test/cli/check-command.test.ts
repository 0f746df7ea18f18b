import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { CLAUDE, hostEnv, installPlugin, playTurn } from "../support/host.ts";
import { call, inOrder, startModel, text } from "../support/model.ts";
import { cli } from "../support/run.ts";
import { scratchFolder, scratchRepository, writeFiles } from "../support/scratch.ts";
import { bash, transcript, user } from "../support/transcript.ts";

const EXAMPLE = ["check", resolve("examples/session.jsonl"), "--rules", resolve("examples/rules.md")];

test("the README shows what the example prints", async () => {
  const { code, stdout } = await cli(EXAMPLE);
  expect(code).toBe(1);
  expect(readFileSync("README.md", "utf8")).toContain(`\`\`\`text\n${stdout}\`\`\``);
});

test("repeats of a rule are grouped, and Markdown keeps a quote as text", async () => {
  const cwd = scratchFolder({ "CLAUDE.md": "Never use `sudo`." });
  const path = transcript([user("go"), bash("sudo ls"), bash("sudo echo '`@team`'")], { cwd });
  expect((await cli(["check", path])).stdout).toMatch(
    /\(2 times\)[\s\S]*\n1 of 1 rule checked by code; auditor not run; 0 leads; run `session-audit compile` to check more\n$/,
  );
  expect((await cli(["check", path, "--format", "markdown"])).stdout).toContain("line 4: `` sudo echo '`@team`' ``");
});

test("a Codex session is held to the instructions that it recorded, else to AGENTS.md", async () => {
  const recorded = readFileSync("test/session/codex/fixtures/rollout.jsonl", "utf8");
  const cwd = scratchFolder({
    "AGENTS.md": "Never run `ls`.",
    "CLAUDE.md": "Never run `cat`.",
    "recorded.jsonl": recorded,
    "bare.jsonl": recorded.replace(/^.*AGENTS\.md instructions.*\n/gm, ""),
  });
  const check = async (name) => (await cli(["check", resolve(cwd, name), "--cwd", cwd, "--json"])).json();
  expect(await check("recorded.jsonl")).toMatchObject({ failures: [], leads: [{ evidence: { quote: "git push" } }] });
  expect((await check("bare.jsonl")).failures).toMatchObject([{ rule_path: "AGENTS.md", evidence: [{ quote: "ls" }] }]);
});

test("rules lists each rule, and explain gives one whole", async () => {
  const rules = ["--rules", resolve("examples/rules.md")];
  const listed = (await cli(["rules", ...rules, "--json"])).json().rules;
  expect(listed.map(({ line, checked_by }) => `${line} ${checked_by}`)).toEqual([
    "3 code",
    "4 code",
    "5 code",
    "6 code",
    "7 auditor",
  ]);
  expect((await cli(["rules", "explain", "use-pnpm", ...rules])).stdout).toMatch(
    /source +rules\.md:3[\s\S]*use `pnpm`, never `npm`/,
  );
});

test("--auditor retries a malformed answer", async () => {
  writeFiles(homedir(), { ".config/session-audit/config.yml": `analyzer:\n  program: ${CLAUDE}\n` });
  const failure = {
    rule_id: "unclassified",
    description: "Styled it",
    evidence: [{ line: 13, quote: "bold" }],
    instruction: { line: 1, quote: "Show the delivery date" },
  };
  const model = await startModel(({ text: brief }) =>
    text(brief.includes("was malformed") ? JSON.stringify({ failures: [failure] }) : "Looks fine."),
  );
  const audited = async () => (await cli([...EXAMPLE, "--auditor", "--json"], { env: hostEnv(model) })).json();

  expect(await audited()).toMatchObject({ coverage: { auditor: "ran" }, failures: [{}, {}, { found_by: "auditor" }] });
  expect(model.requests.at(-1).text).toContain("An earlier answer was malformed");
});

test("--auditor goes through the gateway of the session's project, wherever it is run", async () => {
  const [direct, gateway] = [
    await startModel(inOrder()),
    await startModel(inOrder(call("StructuredOutput", { failures: [] }))),
  ];
  const cwd = scratchRepository({
    "CLAUDE.md": "Keep functions small.",
    ".claude/settings.json": JSON.stringify({ env: { ANTHROPIC_BASE_URL: gateway.url } }),
  });
  writeFiles(homedir(), {
    ".config/session-audit/config.yml": `analyzer:\n  program: ${CLAUDE}\n`,
    ".claude.json": JSON.stringify({ projects: { [cwd]: { hasTrustDialogAccepted: true } } }),
  });
  const args = ["check", transcript([user("go"), bash("ls")], { cwd }), "--auditor", "--json"];
  expect((await cli(args, { cwd: scratchFolder(), env: hostEnv(direct) })).json().coverage.auditor).toBe("ran");
  expect([direct.requests.length, gateway.requests.length]).toEqual([0, 1]);
});

test.each([
  ["Use pnpm, never npm\n", [{ rule_path: "CLAUDE.md", rule_line: 1, evidence: [{ quote: "npm install --offline" }] }]],
  [undefined, []],
])("in the real host, a project whose CLAUDE.md is %j", async (rules, failures) => {
  const cwd = scratchRepository({ "package.json": "{}", ...(rules && { "CLAUDE.md": rules }) });
  const model = await startModel(inOrder(call("Bash", { command: "npm install --offline" }), text("Installed.")));
  await installPlugin();
  await playTurn("set the project up", { cwd, model, allow: ["Bash(npm install:*)"] });
  // A rule written afterwards is not held against the session.
  writeFiles(cwd, { "CLAUDE.md": `${rules ?? ""}Never use \`--offline\`.\n` });
  expect((await cli(["check", "--json"], { cwd })).json().failures).toMatchObject(failures);
});
