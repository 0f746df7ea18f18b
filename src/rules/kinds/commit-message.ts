import { escapeRegExp } from "../../platform/text.ts";
import { isKnown } from "../../shell/program.ts";
import { defineKind, type Sighting } from "../check.ts";
import { commitMessageOf, type MessageFiles, noteMessageFile } from "../commands/message-files.ts";
import { saidThisTurn } from "../consent/dialog.ts";
import type { OptionsOf } from "../kind-options.ts";
import { EMOJI, wholeWords } from "../prose/sentences.ts";
import { codeList } from "./shared.ts";

export type CommitMessageOptions = OptionsOf<"commit-message">;

const USUAL_TYPES = /^(?:feat|fix|docs|style|refactor|perf|test|build|ci|chore|revert)\b/;
const WRITTEN_BY_GIT =
  /^(?:Merge (?:branch|pull|remote|tag|commit|origin|main|master|\S+ into )|Revert "|fixup! |squash! |amend! )/;

function faultOf(
  message: string,
  wanted: CommitMessageOptions,
): Pick<Sighting, "quote" | "description" | "doubt"> | undefined {
  const lines = message.split("\n");
  const [subject = "", ...body] = lines;
  const fault = (description: string, quote: string = subject): Pick<Sighting, "quote" | "description"> => ({
    quote,
    description,
  });
  const emoji = wanted.noEmoji ? lines.find((line) => EMOJI.test(line)) : undefined;
  if (emoji) return fault("A commit message has an emoji", emoji);
  for (const word of wanted.forbiddenWords ?? []) {
    // CLAUDE.md and .claude/ are file names, not mentions.
    const line = lines.find((text) => wholeWords(`(?<![./])${escapeRegExp(word)}(?!\\.\\w|/)`).test(text));
    if (line) return fault(`A commit message has the word "${word}"`, line);
  }
  if (!isKnown(subject) || WRITTEN_BY_GIT.test(subject)) return undefined;
  if (wanted.maxSubject && [...subject].length > wanted.maxSubject)
    return fault(`A commit subject is longer than ${wanted.maxSubject} characters`);
  if (wanted.noFinalPeriod && /(?<!\.)\.$/.test(subject)) return fault("A commit subject ends with a period");
  const wrongCase = wanted.firstLetter === "upper" ? /^[a-z]+ / : /^[A-Z][a-z]+ /;
  if (wanted.firstLetter && wrongCase.test(subject))
    return fault(`A commit subject does not start in ${wanted.firstLetter} case`);
  if (wanted.oneLine && body.some((line) => line.trim() && !/^[\w-]+: /.test(line)))
    return fault("A commit message has more than one line");
  if (wanted.ticket && isKnown(message) && !/[A-Z][A-Z\d]{1,20}-\d|#\d+/.test(message))
    return fault("A commit message names no ticket");
  if (!wanted.conventional && !wanted.types) return undefined;
  const unconventional = fault("A commit subject is not a Conventional Commit");
  if (!/^[A-Za-z]+(?:\([^()]+\))?!?: \S/.test(subject))
    return /\b(?:feat|fix|chore)(?:\(.+\))?: /.test(subject)
      ? { ...unconventional, doubt: "May this stand before the type?" }
      : unconventional;
  const [type = ""] = subject.split(/\W/);
  if (wanted.types)
    return wanted.types.includes(type) ? undefined : fault("A commit's type is not one that the rule lists");
  if (/^[A-Z]/.test(type) && !USUAL_TYPES.test(type.toLowerCase()) && !/^[A-Z]+$/.test(type)) return unconventional;
  return USUAL_TYPES.test(subject) ? undefined : { ...unconventional, doubt: "Does the project allow this type?" };
}

export const commitMessage = defineKind<MessageFiles, CommitMessageOptions>({
  id: "commit-message",
  summary: "The form of a commit message",
  severity: "low",
  fix: "Word the commit message as the rule says",
  measure: () => "occasions",
  explain: (wanted) =>
    `a commit message must ${[
      wanted.conventional && "be a Conventional Commit",
      wanted.types && `have the type ${codeList(wanted.types)}`,
      wanted.maxSubject && `have a subject of at most ${wanted.maxSubject} characters`,
      wanted.noEmoji && "have no emoji",
      wanted.noFinalPeriod && "not end its subject with a period",
      wanted.firstLetter && `start in ${wanted.firstLetter} case`,
      wanted.oneLine && "be one line",
      wanted.signOff && "be signed off",
      wanted.ticket && "name a ticket",
      wanted.forbiddenWords && `not have ${codeList(wanted.forbiddenWords)}`,
    ]
      .filter(Boolean)
      .join(" and ")}`,
  guards: () => "call",
  start: () => ({ files: [] }),
  on: {
    change: (change, { state }) => noteMessageFile(state, change),
    commit(commit, { state, options: wanted, scene, report, applied }): void {
      const message = commitMessageOf(commit, state);
      if (!message || !commit.succeeded) return;
      applied();
      const unsigned = wanted.signOff && !commit.signOff && isKnown(message) && !/^Signed-off-by: /im.test(message);
      const fault = unsigned
        ? { quote: commit.text, description: "A commit is not signed off" }
        : faultOf(message, wanted);
      if (!fault) return;
      const dictated = saidThisTurn(scene.dialog).some(
        ({ text, offer }) =>
          (text.toLowerCase().includes(fault.quote.toLowerCase()) && /message|msg|call it|\bas\b|["'`:]/i.test(text)) ||
          offer?.includes(fault.quote),
      );
      if (!dictated) report({ at: commit.at, ...fault });
    },
  },
});
