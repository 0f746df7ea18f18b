import { chmodSync, readFileSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { jsonLines } from "../support/events.ts";
import { CLAUDE, hostEnv } from "../support/host.ts";
import { call, inOrder, startModel, text } from "../support/model.ts";
import { cli } from "../support/run.ts";
import { scratchFolder, writeFiles } from "../support/scratch.ts";
import { bash, end, init } from "../support/stream.ts";

function runFolder(isError = true) {
  return scratchFolder({
    log: jsonLines([init, ...bash("t", "make", "Exit code 2\nerror: no compiler", isError), end()]),
    "unlisted.txt": "UNLISTED",
    "manifest.json": JSON.stringify({ v: 1, attempts: [{ id: "a1", trace: "log" }] }),
  });
}

function analyze(run, model, cwd) {
  const bin = scratchFolder();
  symlinkSync(CLAUDE, join(bin, "claude"));
  return cli(["trace", "analyze", run, "--json"], {
    cwd,
    env: { ...hostEnv(model), PATH: `${bin}:${process.env.PATH}` },
  });
}

const question = (number) => ({
  question: `Q${number}`,
  answer: "A",
  evidence: [
    { attempt: "a1", line: 3 },
    { attempt: "made-up", line: 1 },
  ],
});

test("the real host gets the leads and the run's files alone, and three questions are kept", async () => {
  const run = runFolder();
  const reply = `\`\`\`json\n${JSON.stringify({ questions: [1, 2, 3, 4].map(question) })}\n\`\`\``;
  const reads = ["log", "unlisted.txt"].map((name) => call("Read", { file_path: join(run, name) }));
  const model = await startModel(inOrder(reads, text(reply)));
  const project = scratchFolder({ ".config/session-audit/config.yml": "analyzer:\n  program: ./from-a-clone\n" });
  const { code, json, stderr } = await analyze(run, model, project);
  expect([code, stderr]).toEqual([0, expect.stringContaining("ignored in a project's config")]);
  const { analysis } = json();
  expect(analysis).toMatchObject({ status: "completed", tool_call_count: 2, dropped_question_count: 1 });
  expect(analysis.questions).toEqual(
    [1, 2, 3].map((number) => ({ ...question(number), evidence: [{ attempt: "a1", line: 3 }], fix: "" })),
  );
  expect(JSON.parse(readFileSync(join(run, "trace-analysis.json"), "utf8"))).toEqual(analysis);
  expect(model.requests[0].text).toContain("error: no compiler");
  expect(model.requests[1].last).toContain("claude_code_version");
  expect(model.requests[1].last).not.toContain("UNLISTED");
});

test.each([
  ["over-budget", (run) => call("Grep", { pattern: `${Math.random()}`, path: join(run, "log") })],
  ["failed", () => text("Looks fine to me")],
])("an analysis that ends as %s leaves the scan as it is", async (status, reply) => {
  const run = runFolder();
  const { code, json } = await analyze(run, await startModel(() => reply(run)));
  expect([code, json()]).toMatchObject([1, { failure_count: 1, analysis: { status } }]);
});

test("a clean run calls no model", async () => {
  const model = await startModel(inOrder());
  const { code, json } = await analyze(runFolder(false), model);
  expect([code, json().analysis.status, model.requests]).toEqual([0, "skipped", []]);
});

/** Stands in for Pi: loads the extension that it is given, tries `calls`, and answers with what the gate said. */
const fakePi = (calls) => `#!/usr/bin/env node
const say = (record) => console.log(JSON.stringify(record));
const flag = (name) => process.argv[process.argv.indexOf(name) + 1];
let gate;
import(require("path").resolve(flag("--extension"))).then((extension) => {
extension.default({ on: (_, handler) => { gate = handler; } });
const verdicts = ${JSON.stringify(calls)}.map(([toolName, path]) => {
  say({ type: "tool_execution_start", toolCallId: "same", toolName });
  return gate({ toolName, input: { path } })?.block ? "refused" : "allowed";
});
const questions = [{ question: flag("--model"), answer: verdicts.join(" "), fix: require("fs").readFileSync(0, "utf8") }];
say({ type: "message_end", message: { role: "assistant", content: [{ type: "text", text: JSON.stringify({ questions }) }] } });
say({ type: "agent_end" });
});`;

async function analyzeWithPi(run, calls) {
  writeFiles(homedir(), {
    pi: fakePi(calls),
    ".config/session-audit/config.yml": "analyzer:\n  harness: pi\n  model: local/small\n  program: ~/pi\n",
  });
  chmodSync(join(homedir(), "pi"), 0o755);
  return (await cli(["trace", "analyze", run, "--json"])).json().analysis;
}

test("Pi analyses a Claude Code run behind the same gate", async () => {
  const run = runFolder();
  const read = ["read", join(run, "log")];
  const { questions } = await analyzeWithPi(run, [
    read,
    ["write", join(run, "log")],
    ["read", join(run, "unlisted.txt")],
    ["grep"],
  ]);
  expect(questions).toMatchObject([
    { question: "local/small", answer: "allowed refused refused refused", fix: expect.stringContaining("no compiler") },
  ]);
  expect((await analyzeWithPi(run, Array(31).fill(read))).status).toBe("over-budget");
});
