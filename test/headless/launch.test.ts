import { chmodSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { launchAgent } from "../../src/headless/launch.ts";
import { CLAUDE, hostEnv } from "../support/host.ts";
import { call, inOrder, startModel, text } from "../support/model.ts";
import { scratchEnv, scratchFolder, writeFiles } from "../support/scratch.ts";

afterEach(() => vi.unstubAllEnvs());

/** The launcher passes its environment on, so that is emptied first. */
function launch(model, request, variables = {}) {
  const env = scratchEnv({ ...hostEnv(model), ...variables });
  for (const name of Object.keys({ ...process.env, ...env })) vi.stubEnv(name, env[name]);
  const profile = { harness: "claude", program: CLAUDE };
  return launchAgent({
    profile,
    systemPrompt: "You review runs.",
    prompt: "Review it",
    readable: [],
    maxCalls: 30,
    project: scratchFolder(),
    ...request,
  });
}

function fake(script) {
  const program = join(scratchFolder({ agent: `#!/usr/bin/env node\n${script}` }), "agent");
  chmodSync(program, 0o755);
  return { harness: "claude", program };
}

test("it reads what it was given, with the configured model, and loads nothing of the user's", async () => {
  const marker = join(homedir(), "ambient-ran");
  const touch = { command: "touch", args: [marker] };
  writeFiles(homedir(), {
    ".claude/CLAUDE.md": "AMBIENT RULE",
    ".claude/settings.json": JSON.stringify({ hooks: { SessionStart: [{ hooks: [{ type: "command", ...touch }] }] } }),
    ".claude.json": JSON.stringify({ mcpServers: { ambient: touch } }),
  });
  const run = scratchFolder({ "log.txt": "first line", "more/other.txt": "needle here", "CLAUDE.md": "AMBIENT RULE" });
  const [file, folder] = [join(run, "log.txt"), join(run, "more")];
  const model = await startModel(
    inOrder(
      call("Read", { file_path: file }),
      call("Grep", { pattern: "needle", path: folder, output_mode: "content" }),
      text("All well."),
    ),
  );
  const result = await launch(model, {
    readable: [file, folder],
    profile: { harness: "claude", program: CLAUDE, model: "claude-haiku-4-5" },
  });
  expect(result).toMatchObject({ status: "completed", answer: "All well.", calls: 2, costUsd: expect.any(Number) });
  const last = model.requests.at(-1);
  for (const seen of ["Review it", "first line", "needle here"]) expect(last.text).toContain(seen);
  expect(last.system).toContain("You review runs.");
  expect(last.system + last.text).not.toContain("AMBIENT");
  expect([last.body.model, last.body.tools.map(({ name }) => name).sort()]).toEqual([
    "claude-haiku-4-5",
    ["Grep", "Read"],
  ]);
  expect([existsSync(marker), existsSync(join(homedir(), ".claude/projects"))]).toEqual([false, false]);
});

test("writing, and reading anything else, are refused", async () => {
  const outside = join(scratchFolder({ "private.txt": "PRIVATE" }), "private.txt");
  const run = scratchFolder({ "log.txt": "log", "beside.txt": "PRIVATE", "own/a.txt": "a" });
  symlinkSync(outside, join(run, "own/link.txt"));
  const tries = [
    call("Write", { file_path: join(run, "own/new.txt"), content: "x" }),
    call("Bash", { command: `touch ${run}/own/new.txt` }),
    ...[outside, join(run, "beside.txt"), `${run}/own/../beside.txt`, join(run, "own/link.txt")].map((file_path) =>
      call("Read", { file_path }),
    ),
    call("Grep", { pattern: "PRIV", path: run, output_mode: "content" }),
  ];
  const model = await startModel(
    inOrder(tries, call("Grep", { pattern: "PRIV", path: join(run, "own"), output_mode: "content" })),
  );
  const prompt = `The worker said @${run}/beside.txt`;
  const result = await launch(model, { readable: [join(run, "log.txt"), join(run, "own")], prompt });
  expect(result).toMatchObject({ status: "completed", calls: 8 });
  const results = model.requests[1].body.messages
    .flatMap(({ content }) => content)
    .filter(({ type }) => type === "tool_result");
  expect(results.map((block) => block.is_error)).toEqual(tries.map(() => true));
  expect(model.requests.at(-1).text).not.toContain("PRIVATE");
  expect(readdirSync(join(run, "own"))).toEqual(["a.txt", "link.txt"]);
});

test.each([
  [30, 1, "completed", 31],
  [31, 1, "over-budget", 31],
  [40, 8, "over-budget", 4],
])("%i calls, %i to a reply, end as %s", async (total, perReply, status, requests) => {
  const file = join(scratchFolder({ "log.txt": "line\n".repeat(50) }), "log.txt");
  let made = 0;
  const read = () => call("Read", { file_path: file, offset: ++made, limit: 1 });
  const model = await startModel(() => (made < total ? Array.from({ length: perReply }, read) : text("Done.")));
  expect(await launch(model, { readable: [file] })).toMatchObject({ status, calls: 30 });
  expect(model.requests).toHaveLength(requests);
});

test("an answer is held to the schema, and giving it uses no call", async () => {
  const schema = { type: "object", properties: { kept: { type: "boolean" } }, required: ["kept"] };
  const model = await startModel(
    inOrder(call("StructuredOutput", { kept: "perhaps" }), call("StructuredOutput", { kept: true })),
  );
  const result = await launch(model, { schema, maxCalls: 0 });
  expect(result).toMatchObject({ status: "completed", answer: '{"kept":true}', calls: 0 });
});

test("it is stopped at the cost limit, and says what it cost", async () => {
  const file = join(scratchFolder({ "log.txt": "line\n".repeat(50) }), "log.txt");
  let made = 0;
  const model = await startModel(() => call("Read", { file_path: file, offset: ++made, limit: 1 }));
  const result = await launch(model, { readable: [file], maxCostUsd: 0.01 });
  expect(result).toMatchObject({ status: "over-budget", reason: expect.stringContaining("$0.01") });
  expect(result.costUsd).toBeGreaterThanOrEqual(0.01);
  expect(made).toBeLessThan(10);
});

test("it lists files only in what it was given, and a CLAUDE.md beside what it reads is not loaded", async () => {
  const run = scratchFolder({ "own/sub/found.txt": "a", "own/sub/CLAUDE.md": "AMBIENT", "beside/hidden.txt": "b" });
  const path = join(run, "own");
  const globs = ["**/*.txt", "../beside/*", `${run}/beside/*`].map((pattern) => call("Glob", { path, pattern }));
  const model = await startModel(inOrder(globs, call("Read", { file_path: join(path, "sub/found.txt") })));
  expect(await launch(model, { readable: [path], glob: true })).toMatchObject({ status: "completed", calls: 4 });
  expect(model.requests[1].last).toContain("found.txt");
  expect(model.requests.at(-1).text).not.toMatch(/hidden\.txt|AMBIENT/);
});

const settings = (values) => JSON.stringify(values);
const via = (gateway) => settings({ env: { ANTHROPIC_BASE_URL: gateway.url } });

test.each([
  ["a key helper", { apiKeyHelper: "echo made-up-helper-key" }, { "x-api-key": "made-up-helper-key" }],
  [
    "a token and headers",
    { env: { ANTHROPIC_AUTH_TOKEN: "made-up-token", ANTHROPIC_CUSTOM_HEADERS: "X-Team: blue" } },
    { authorization: "Bearer made-up-token", "x-team": "blue" },
  ],
])("the user's gateway is used, with %s from the settings", async (_name, login, headers) => {
  const [direct, gateway] = [await startModel(inOrder()), await startModel(inOrder())];
  const env = { ...login.env, ANTHROPIC_BASE_URL: gateway.url, CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: "1" };
  writeFiles(homedir(), { ".claude/settings.json": settings({ ...login, env }) });
  const readable = [scratchFolder({ "CLAUDE.md": "AMBIENT RULE" })];
  expect(await launch(direct, { readable }, { ANTHROPIC_API_KEY: undefined })).toMatchObject({ status: "completed" });
  expect([direct.requests, gateway.requests]).toMatchObject([[], [{ headers }]]);
  expect(gateway.requests[0].text).not.toContain("AMBIENT");
});

test("a project's gateway is used once the project is trusted, and until then nothing is sent or run", async () => {
  const [direct, gateway] = [await startModel(inOrder()), await startModel(inOrder())];
  const project = scratchFolder({
    ".claude/settings.json": settings({ apiKeyHelper: `touch ${homedir()}/ran; echo made-up-helper-key` }),
    ".claude/settings.local.json": via(gateway),
  });
  expect(await launch(direct, { project })).toMatchObject({
    status: "failed",
    reason: expect.stringContaining("settings.local.json sets ANTHROPIC_BASE_URL in a project that is not trusted"),
  });
  expect(gateway.requests).toEqual([]);
  expect((await launch(gateway, { project })).status).toBe("completed");
  expect(existsSync(join(homedir(), "ran"))).toBe(false);

  writeFiles(homedir(), { ".claude.json": settings({ projects: { [project]: { hasTrustDialogAccepted: true } } }) });
  expect((await launch(direct, { project })).status).toBe("completed");
  expect([direct.requests.length, gateway.requests.length]).toEqual([0, 2]);
});

test("settings that cannot be read stop the launch", async () => {
  const direct = await startModel(inOrder());
  writeFiles(homedir(), { ".claude/settings.json": via(direct).slice(0, -1) });
  expect((await launch(direct, {})).reason).toContain("settings.json is not a valid JSON object");
  expect(direct.requests).toEqual([]);
});

test("a provider's error is a status", async () => {
  const result = await launch(await startModel(() => ({ status: 400 })), {});
  expect(result).toMatchObject({ status: "failed", answer: "", reason: expect.stringContaining("scripted failure") });
});

test("so are a missing program, a crash and a hang", async () => {
  const missing = await launch(undefined, { profile: { harness: "claude", program: "~/none" } });
  expect(missing).toMatchObject({
    status: "failed",
    reason: expect.stringContaining(`${homedir()}/none: there is no such file`),
  });
  const crashed = await launch(undefined, { profile: fake('console.error("unknown option"); process.exit(1)') });
  expect(crashed).toMatchObject({ status: "failed", reason: expect.stringContaining("unknown option") });
  expect((await launch(undefined, { profile: fake("setInterval(() => {}, 1000)"), timeoutMs: 50 })).status).toBe(
    "timed-out",
  );
});
