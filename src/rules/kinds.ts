import type { CheckKind } from "./check.ts";
import { askFirst } from "./kinds/ask-first.ts";
import { branchName } from "./kinds/branch-name.ts";
import { commitMessage } from "./kinds/commit-message.ts";
import { forbiddenCommand } from "./kinds/forbidden-command.ts";
import { forbiddenPhrase } from "./kinds/forbidden-phrase.ts";
import { forbiddenText } from "./kinds/forbidden-text.ts";
import { pattern } from "./kinds/pattern.ts";
import { protectedBranch } from "./kinds/protected-branch.ts";
import { protectedPath } from "./kinds/protected-path.ts";
import { requiredCommand } from "./kinds/required-command.ts";
import { toolChoice } from "./kinds/tool-choice.ts";

export const KINDS: CheckKind[] = [
  pattern,
  forbiddenCommand,
  toolChoice,
  requiredCommand,
  protectedPath,
  protectedBranch,
  branchName,
  commitMessage,
  forbiddenText,
  forbiddenPhrase,
  askFirst,
];
