import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { append } from "../../src/ledger/append.ts";
import { ledgerPath } from "../../src/ledger/read.ts";
import { logPath } from "../../src/platform/log.ts";
import { findReceiver } from "../../src/telemetry/receiver.ts";
import { installPlugin, playTurn } from "../support/host.ts";
import { call, inOrder, startModel, text } from "../support/model.ts";
import { cli, hook } from "../support/run.ts";
import { scratchFolder, scratchRepository, writeFiles } from "../support/scratch.ts";
import { bash, transcript, user } from "../support/transcript.ts";

const CONFIG = ".config/session-audit/config.yml";
const PATIENT = { timeout: 25_000, interval: 100 };

const fieldsOf = ({ attributes }) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));
const eventsOf = ({ body }) => JSON.parse(body).resourceLogs[0].scopeLogs[0].logRecords.map(fieldsOf);
const namesOf = (events) => events.map((event) => event["gen_ai.evaluation.name"]);
const configOf = (telemetry) => ({ [CONFIG]: JSON.stringify({ telemetry }) });
const use = (cwd, item_name) => append(cwd, { item_type: "skill", item_name, session_id: "s1" });
const send = (env, ...args) => cli(["telemetry", ...args], { env });

/** Answers each request with the next of `answers`, and then with 200. */
async function startReceiver(...answers) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const status = answers.shift() ?? 200;
    requests.push({ status, url: request.url, headers: request.headers, body: Buffer.concat(await request.toArray()) });
    if (status !== "hang") response.writeHead(status, status === 429 ? { "retry-after": "3600" } : {}).end();
  });
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  onTestFinished(() => server.close().closeAllConnections());
  const taken = () => requests.filter(({ status }) => status === 200).flatMap(eventsOf);
  return { url: `http://127.0.0.1:${server.address().port}`, requests, taken };
}

async function optedIn(...answers) {
  const receiver = await startReceiver(...answers);
  writeFiles(homedir(), configOf({ enabled: true, endpoint: receiver.url, protocol: "http/json" }));
  return receiver;
}

test("a session's end sends its audit, once, with no word of the session and no path", async () => {
  const receiver = await optedIn();
  const cwd = scratchRepository({ "CLAUDE.md": "Never use `sudo`.\n" });
  const path = transcript([user("zebra"), bash("sudo ls zebra")], { cwd, sessionId: "s1" });
  await cli(["gaps", "observe", "feed the zebra", "--type", "no-trigger", "--item-type", "skill"], { cwd });
  await hook("session-end", { session_id: "s1", cwd, transcript_path: path }, { cwd });
  await vi.waitFor(() => expect(receiver.taken()).toHaveLength(3), PATIENT);
  const shared = { "event.name": "gen_ai.evaluation.result", "session_audit.project": basename(cwd) };
  const failed = { ...shared, "session.id": "s1", "gen_ai.evaluation.score.label": "fail" };
  expect(receiver.taken()).toMatchObject([
    { ...failed, "gen_ai.evaluation.name": "session-audit", "session_audit.broken_rules": 1 },
    { ...failed, "gen_ai.evaluation.name": expect.stringContaining("sudo"), "session_audit.kind": "rule" },
    { ...shared, "gen_ai.evaluation.name": "task", "gen_ai.evaluation.score.label": "no-trigger" },
  ]);
  expect(new Set(receiver.taken().map((event) => event["log.record.uid"])).size).toBe(3);
  for (const secret of ["zebra", cwd]) expect(receiver.requests.map(({ body }) => body).join()).not.toContain(secret);
  expect((await send({}, "--json")).json().sent).toBe(0);
});

test("in the real host, an event carries the session id of the host's own telemetry", async () => {
  const [ours, hosts] = [await optedIn(), await startReceiver()];
  await installPlugin();
  const cwd = scratchRepository({ ".claude/skills/notes/SKILL.md": "---\ndescription: Notes\n---\nWrite notes.\n" });
  const model = await startModel(inOrder(call("Skill", { skill: "notes" }), text("Done.")));
  const env = {
    CLAUDE_CODE_ENABLE_TELEMETRY: "1",
    OTEL_LOGS_EXPORTER: "otlp",
    OTEL_EXPORTER_OTLP_PROTOCOL: "http/json",
    OTEL_EXPORTER_OTLP_ENDPOINT: hosts.url,
  };
  const { sessionId } = await playTurn("Write notes", { cwd, model, allow: ["Skill"], env });
  await vi.waitFor(() => expect(namesOf(ours.taken())).toEqual(["notes"]), PATIENT);
  expect([ours, hosts].map((receiver) => receiver.taken()[0]["session.id"])).toEqual([sessionId, sessionId]);
});

describe("a receiver in trouble", () => {
  test("503 is tried again", async () => {
    const receiver = await optedIn(503);
    use(scratchRepository(), "notes");
    expect(await send()).toMatchObject({ code: 0, stdout: `Sent 1 event to ${receiver.url}/v1/logs.\n` });
    expect(receiver.requests.map(({ status }) => status)).toEqual([503, 200]);
  });

  test.each([
    [429, "retryable"],
    [503, "retryable"],
    [401, "401 Unauthorized"],
    ["hang", "timed out"],
  ])("after %s, the rest goes next time with the same ids", async (answer, cause) => {
    const receiver = await optedIn(200, answer);
    const cwd = scratchRepository();
    const event = use(cwd, "skill-0");
    const names = Array.from({ length: 502 }, (_, index) => `skill-${index}`);
    writeFileSync(ledgerPath(cwd), names.map((item_name) => `${JSON.stringify({ ...event, item_name })}\n`).join(""));
    // Too short for a retry after 503. A 429 names a wait that is longer than any timeout.
    const env = answer === 429 ? {} : { OTEL_EXPORTER_OTLP_TIMEOUT: "790" };
    expect(await send(env)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
    expect((await send({}, "--json")).json().sent).toBe(2);
    const [, refused, again] = receiver.requests;
    expect(eventsOf(again)).toEqual(eventsOf(refused));
    expect(namesOf(receiver.taken())).toEqual(names);
  });

  test("one that hangs holds up no hook, and is logged", async () => {
    const receiver = await optedIn("hang");
    const cwd = scratchRepository();
    use(cwd, "notes");
    const env = { OTEL_EXPORTER_OTLP_TIMEOUT: "3000" };
    expect(await hook("session-end", { session_id: "s1", cwd }, { cwd, env })).toMatchObject({ code: 0, stdout: "" });
    expect(existsSync(logPath())).toBe(false);
    await vi.waitFor(() => expect(readFileSync(logPath(), "utf8")).toMatch(/telemetry: .*timed out/), PATIENT);
    expect(receiver.requests).toHaveLength(1);
  });
});

test("the mark bears a torn line, a rewritten ledger and two senders at once", async () => {
  const receiver = await optedIn();
  const cwd = scratchRepository();
  const [first] = ["a", "b"].map((name) => use(cwd, name));
  const line = (item_name) => `${JSON.stringify({ ...first, item_name })}\n`;
  appendFileSync(ledgerPath(cwd), line("c").slice(0, 30));
  await Promise.all([send(), send()]);
  appendFileSync(ledgerPath(cwd), line("c").slice(30));
  await send();
  writeFileSync(ledgerPath(cwd), ["d", "e", "f", "g"].map(line).join(""));
  await send();
  expect(namesOf(receiver.taken())).toEqual([..."abcdefg"]);
});

test("--dry-run moves no mark, and --skip sends nothing", async () => {
  const receiver = await optedIn();
  const cwd = scratchRepository();
  use(cwd, "old");
  expect((await send({}, "--dry-run")).stdout).toContain("old: invocation\n1 event to send");
  expect((await send({}, "--skip")).stdout).toBe("Skipped 1 event.\n");
  use(cwd, "new");
  await send();
  expect(namesOf(receiver.taken())).toEqual(["new"]);
});

describe("settings", () => {
  test("the standard variables are honoured, and the default is protobuf", async () => {
    const { url, requests } = await startReceiver();
    writeFiles(homedir(), configOf({ enabled: true, headers: { "x-team": "blue" } }));
    const cwd = scratchRepository();
    use(cwd, "notes");
    await send({
      OTEL_EXPORTER_OTLP_ENDPOINT: `${url}/base/`,
      OTEL_EXPORTER_OTLP_HEADERS: "authorization=Bearer%20made-up",
      OTEL_EXPORTER_OTLP_COMPRESSION: "gzip",
      OTEL_RESOURCE_ATTRIBUTES: "team=platform",
    });
    use(cwd, "deploy");
    await send({ OTEL_EXPORTER_OTLP_LOGS_ENDPOINT: `${url}/exact`, OTEL_EXPORTER_OTLP_LOGS_PROTOCOL: "http/json" });
    expect(requests).toMatchObject([
      {
        url: "/base/v1/logs",
        headers: { "content-type": "application/x-protobuf", authorization: "Bearer made-up", "x-team": "blue" },
      },
      { url: "/exact", headers: { "content-type": "application/json" } },
    ]);
    expect(gunzipSync(requests[0].body).toString()).toMatch(/platform.*gen_ai\.evaluation\.result/s);
  });

  test("neither a project nor the variables can opt in, and a project cannot name the endpoint", async () => {
    const theirs = await startReceiver();
    const cwd = scratchRepository(configOf({ enabled: true, endpoint: theirs.url }));
    use(cwd, "notes");
    const options = { cwd, env: { OTEL_EXPORTER_OTLP_ENDPOINT: theirs.url } };
    expect((await cli(["telemetry"], options)).stdout).toContain("Telemetry is off");
    const own = await optedIn();
    await cli(["telemetry"], options);
    expect([theirs.requests.length, own.requests.length]).toEqual([0, 1]);
  });

  test("a managed section replaces the user's, to turn it on or off", () => {
    const managed = (telemetry) => findReceiver(join(scratchFolder(configOf(telemetry)), CONFIG));
    writeFiles(homedir(), configOf({ enabled: true, endpoint: "https://own.example/v1/logs", headers: { a: "b" } }));
    expect(managed(undefined)).toMatchObject({ url: "https://own.example/v1/logs" });
    expect(managed({ enabled: false })).toBeUndefined();
    expect(managed({ enabled: "yes", endpoint: "https://team.example" })).toEqual({
      url: "https://team.example/v1/logs",
      protocol: "http/protobuf",
    });
  });

  test.each([
    [undefined, {}, "has no endpoint"],
    ["collector:4318", {}, "no HTTP address"],
    ["https://team.example", { OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" }, "cannot be sent over grpc"],
  ])("the endpoint %s with %j is an error that says why", async (endpoint, env, cause) => {
    writeFiles(homedir(), configOf({ enabled: true, endpoint }));
    expect(await send(env)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  });
});
