import { homedir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectSlug, transcriptsFolder } from "../../src/session/locate.ts";
import { backlogOf, itemsOf } from "../routing/support.ts";
import { CLAUDE, hostEnv, installPlugin, playTurn } from "../support/host.ts";
import { call, inOrder, startModel, text } from "../support/model.ts";
import { cli, hook, PLUGIN, run } from "../support/run.ts";
import { scratchRepository, writeFiles } from "../support/scratch.ts";
import { bash, say, transcript, user } from "../support/transcript.ts";
import { CONFIG, itemsIn } from "./support.ts";

const CHECKS = `checks:
  - { id: no-echo, kind: pattern, text: No echo, when: { is: command, typed: ^echo } }
  - { id: no-pwd, kind: pattern, text: No pwd, when: { is: command, run: pwd }, ask: Was it needed? }
`;
const RULE = "Sign off in French.";

test("a session of three parts gives one close line, and is not judged twice", async () => {
  await installPlugin();
  const cwd = scratchRepository({ "CLAUDE.md": `${RULE}\n`, [CONFIG]: `${CHECKS}auditor: { budget: 6000 }\n` });
  const shell = (command) => call("Bash", { command });
  const talk = (n) => [text(`${"word ".repeat(440)}${n}`), shell("true")];
  const agent = inOrder(
    shell("echo hi"),
    shell("pwd"),
    ...Array.from({ length: 9 }, (_, n) => talk(n)),
    text("Goodbye now."),
  );
  const briefs = [];
  const audit = ({ last }) => {
    const closing = /closing text and nothing else:\n\n(Session audit.*(?:\n[^<\n].*)*)/.exec(last)?.[1];
    const path = /is in this file:\n(.+)/.exec(last)?.[1];
    if (closing || path) return closing ? text(closing) : call("Read", { file_path: path });
    briefs.push(last);
    const line = /L(\d+) AGENT: Goodbye now/.exec(last)?.[1];
    const failure = {
      rule: { file: "CLAUDE.md", line: 1, quote: RULE },
      description: "Signed off in English",
      evidence: [{ line, quote: "Goodbye now" }],
    };
    const verdicts = [{ items: itemsIn(last).slice(0, 1), verdict: "kept", why: "It is harmless" }];
    return text(JSON.stringify({ verdicts, failures: line ? [failure] : [] }));
  };
  const model = await startModel((request) =>
    request.system.includes("independent auditor") ? audit(request) : agent(request),
  );
  const { sessionId } = await playTurn("say hello", { cwd, model, allow: ["Bash"] });
  const asked = model.requests.length;
  const { result, denials } = await playTurn("/session-audit", { cwd, model, resume: sessionId });

  expect(briefs.map((brief) => /part \d of \d/.exec(brief)[0])).toEqual(["part 1 of 3", "part 2 of 3", "part 3 of 3"]);
  expect(result.match(/Session audit:.*/g)).toEqual([
    "Session audit: 1 failure(s) routed (BACKLOG.md BL-001), 1 observation(s)",
  ]);
  expect(result).toContain("The auditor left 1 item without a verdict");
  expect([denials, itemsOf(cwd).length]).toEqual([[], 1]);
  expect(backlogOf(cwd)).not.toContain("no-echo");
  expect(model.requests[asked].text).not.toContain(RULE);

  const again = await playTurn("/session-audit", { cwd, model, resume: sessionId });
  expect([briefs.length, again.result]).toEqual([3, expect.stringContaining("1 routed earlier")]);
  const { rules } = (await cli(["report", "--json"], { cwd })).json();
  expect(rules.filter(({ broken }) => broken > 0)).toMatchObject([{ text: RULE, broken: 1 }]);
});

const configure = (settings) => writeFiles(homedir(), { [CONFIG]: `analyzer:\n  program: ${CLAUDE}\n${settings}` });

function sessionsWith(settings, count) {
  configure(settings);
  const cwd = scratchRepository({ [CONFIG]: CHECKS });
  const paths = Array.from({ length: count }, (_, n) =>
    transcript([user(`task ${n}`), bash("echo hi"), bash("pwd"), say("Done.")], {
      cwd,
      sessionId: `s${n}`,
      path: join(transcriptsFolder(), projectSlug(cwd), `s${n}.jsonl`),
    }),
  );
  return { cwd, paths };
}

const confirmAll = ({ text: brief }) =>
  call("StructuredOutput", { verdicts: [{ items: itemsIn(brief), verdict: "broken", why: "Did it" }], failures: [] });

test("check --auditor takes many sessions, keeps code's findings where it fails, and resumes", async () => {
  const { cwd } = sessionsWith("", 2);
  let isDown = true;
  const model = await startModel((request) =>
    isDown && request.text.includes("task 1") ? { status: 400 } : confirmAll(request),
  );
  const audited = async () =>
    (await cli(["check", "--since", "2d", "--auditor", "--json"], { cwd, env: hostEnv(model) })).json().sessions;

  const mostFirst = (a, b) => b.failures.length - a.failures.length;
  expect((await audited()).sort(mostFirst)).toMatchObject([
    {
      coverage: { auditor: "ran", cost_usd: expect.any(Number) },
      failures: [{ found_by: "check" }, { found_by: "auditor" }],
    },
    { coverage: { auditor: "failed" }, failures: [{ found_by: "check" }] },
  ]);
  isDown = false;
  const asked = model.requests.length;
  expect((await audited()).map(({ failures }) => failures.length)).toEqual([2, 2]);
  await audited();
  expect(model.requests).toHaveLength(asked + 1);
});

test("`exit: audit` runs the whole audit, the next start shows it, and the day's cap holds", async () => {
  const { cwd, paths } = sessionsWith("exit: audit\n", 2);
  const model = await startModel(confirmAll);
  const noticeAfter = async (n) => {
    await run(process.execPath, [join(PLUGIN, "dist/worker-exit-audit.cjs"), cwd, `s${n}`, paths[n]], {
      env: hostEnv(model),
    });
    return JSON.parse((await hook("session-start", { session_id: "next", cwd, source: "startup" })).stdout)
      .systemMessage;
  };
  expect(await noticeAfter(0)).toMatch(/Session audit: 2 failure\(s\) routed[\s\S]*The auditor cost \$0\.0/);
  configure("exit: audit\nauditor: { daily_cost: 0.001 }\n");
  expect(await noticeAfter(1)).toMatch(/Session audit: 1 failure\(s\) routed.*today's \$0\.001 for audits is used up/);
  expect(model.requests).toHaveLength(1);
});

test("a project's config cannot turn on paid audits or raise their caps", async () => {
  const cwd = scratchRepository({ [CONFIG]: "exit: audit\nauditor: { max_cost: 50 }\n" });
  const { exit, warnings } = (await cli(["doctor", "--json"], { cwd })).json();
  expect([exit, warnings.length]).toEqual(["check", 2]);
});
