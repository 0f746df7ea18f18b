import { counted } from "../../../platform/text.ts";
import { type WhyAnswer, why } from "../../../trail/answers/why.ts";
import type { BlamedLine } from "../../../trail/answers/why-line.ts";
import type { Trail } from "../../../trail/open.ts";
import { answer, noEvidence, type Options } from "./answer.ts";
import { renderStory } from "./story.ts";

const LACKS = {
  line: "none wrote or committed this line",
  file: "none changed this file",
  text: "none speaks of this",
  session: "its record cannot be read",
};

function renderLine({ file, line, text, commit, git_doubt }: BlamedLine): string {
  const blame =
    commit &&
    `Commit ${commit.sha.slice(0, 7)} by ${commit.author}, ${commit.timestamp.slice(0, 10)}: ${commit.subject}`;
  const lack = git_doubt ? `Git cannot tell this line's commit: ${git_doubt}` : "Git knows no commit of this line";
  return `${file}:${line}  ${text}\n${blame ?? lack}`;
}

function render({ read_as, line, sessions, more, closest }: WhyAnswer, trail: Trail): string {
  return [
    line && renderLine(line),
    ...sessions.map(renderStory),
    sessions.length === 0 && noEvidence(trail, LACKS[read_as], closest),
    more > 0 && `${counted(more, "more session")}: --limit shows them`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function whyCommand(words: string[], options: Options & { limit: number }): Promise<void> {
  return answer(options, (trail) => why(trail, words.join(" "), options.limit), render);
}
