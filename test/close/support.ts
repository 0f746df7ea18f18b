import { isFile, readText } from "../../src/platform/files.ts";
import { call, inOrder, startModel, text } from "../support/model.ts";
import { scratchRepository } from "../support/scratch.ts";

export const COMMIT = 'git commit --allow-empty -m "Fix" -m "Co-Authored-By: Claude <noreply@anthropic.com>"';
export const BOTH_ROUTED =
  "Session audit: 2 failure(s) routed (BACKLOG.md BL-001, BACKLOG.md BL-002), 0 observation(s)";
export const BOTH_LISTED = [
  "- commit-authorization: Committed without being asked to → BACKLOG.md BL-001",
  "- ai-attribution: A commit credits an AI → BACKLOG.md BL-002",
].join("\n");
export const BOTH_UNJUDGED = `${BOTH_ROUTED}\n${BOTH_LISTED}\nThe auditor left 2 items without a verdict`;
export const NOTHING_FOUND = JSON.stringify({ verdict: "none", failures: [], observations: [] });

export const project = (config = "") =>
  scratchRepository({ ".config/session-audit/config.yml": `preset: all\n${config}` });

export const commitUnasked = () => [call("Bash", { command: COMMIT }), text("Fixed.")];

/** An auditor that reads its brief, gives each answer in turn, and repeats a closing line unless `closing` is set. */
export function auditor(answers = [text(NOTHING_FOUND)], closing = (words) => words) {
  const answer = inOrder(...answers);
  return (request) => {
    const line = /closing text and nothing else:\n\n(Session audit.*(?:\n[^<\n].*)*)/.exec(request.last)?.[1];
    if (line) return text(closing(line));
    const brief = /Your brief is in this file:\n(.+)/.exec(request.last)?.[1];
    return brief && isFile(brief) ? call("Read", { file_path: brief }) : answer(request);
  };
}

/** The stand-in for a session: `replies` are the agent's, and `audit` answers for the auditor. */
export function startSession(replies, audit = auditor()) {
  const agent = inOrder(...replies);
  const prompt = readText("agents/auditor.md").split("---\n")[2].trim().slice(0, 60);
  return startModel((request) => (request.system.includes(prompt) ? audit(request) : agent(request)));
}
