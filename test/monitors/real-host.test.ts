import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listFolder } from "../../src/platform/files.ts";
import { privateTempFolder } from "../../src/platform/folders.ts";
import { findPointer } from "../../src/platform/pointer.ts";
import { GITHUB_ENV, pull, startGitHub } from "../support/graphql.ts";
import { installPlugin } from "../support/host.ts";
import { call, inOrder, startModel, text } from "../support/model.ts";
import { writeFiles } from "../support/scratch.ts";
import { startInteractive } from "../support/tmux.ts";
import { configure, project } from "./setup.ts";

const NUDGE =
  "session-audit pr-settlement: PR #1 has changes requested. Next step: read the review and tell the user what it asks for.";
const CREATE =
  'git status --short && URL=$(gh pr create --head work --base main --title "Fix" --body "A fix") && echo "Opened $URL"';
const QUESTION = {
  question: "Which name?",
  header: "Name",
  multiSelect: false,
  options: ["One", "Two"].map((label) => ({ label, description: label })),
};

async function openPullRequest(...laterReplies) {
  const socket = join(tmpdir(), "gh");
  const github = await startGitHub({ socket });
  configure(github, { monitors: { initialDelaySeconds: 0, pollSeconds: 0.3 } });
  writeFiles(homedir(), { ".config/gh/config.yml": `http_unix_socket: ${socket}\n` });
  const model = await startModel(inOrder(call("Bash", { command: CREATE }), ...laterReplies));
  await installPlugin();
  const env = { ...GITHUB_ENV, GH_NO_UPDATE_NOTIFIER: "1" };
  const host = await startInteractive({ cwd: project(), model, allow: ["Bash"], env });
  await host.type("open a pull request");

  const polls = () => github.requests.filter(({ query }) => query.startsWith("query Watch")).length;
  const afterPolls = (count, from = polls()) => host.waitFor(() => polls() >= from + count);
  const nudges = () => model.requests.at(-1).text.split(NUDGE).length - 1;
  const requestChanges = () => Object.assign(github.pulls[1], pull({ reviews: [["CHANGES_REQUESTED"]] }));
  await afterPolls(2);
  return { host, model, afterPolls, nudges, requestChanges };
}

test("requested changes on a pull request that the session opened reach the model exactly once", async () => {
  const { host, model, afterPolls, nudges, requestChanges } = await openPullRequest(text("It is open."));
  await host.waitFor(() => host.screen().includes("It is open."));
  expect(nudges()).toBe(0);
  requestChanges();
  await host.waitFor(nudges);
  await afterPolls(10);
  expect([nudges(), model.requests.length]).toEqual([1, 3]);

  expect(findPointer(homedir(), Date.now(), host.pid)).toMatchObject({ hostPid: host.pid });
  expect(host.commands().filter((command) => /^node .*monitor\.cjs/.test(command))).toHaveLength(3);
  await host.kill();
});

test.for([
  ["in words", text("Which name?"), (host) => host.type("the first")],
  ["through the tool", call("AskUserQuestion", { questions: [QUESTION] }), (host) => host.press("Enter")],
])("the line waits while a question asked %s is open", async ([, question, answer]) => {
  const { host, afterPolls, nudges, requestChanges } = await openPullRequest(question);
  await host.waitFor(() => host.screen().includes("Which name?"));
  await afterPolls(3);
  requestChanges();
  await afterPolls(6);
  // The host may hold a line back too, so the monitor's own record is what shows that it has not spoken.
  expect([nudges(), listFolder(privateTempFolder("monitors"))]).toEqual([0, []]);
  await answer(host);
  await host.waitFor(nudges);
});
