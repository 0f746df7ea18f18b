import type { ChangeAct, CommitAct } from "../../session/acts.ts";
import { isCode } from "../code/file-types.ts";

const KEPT = 3;
const MAX_MESSAGE_CHARS = 5000;

/** The last few small files that the agent wrote, one of which `git commit -F` may name. */
export interface MessageFiles {
  files: { path: string; text: string }[];
}

export function noteMessageFile(state: MessageFiles, { path, added, operation }: ChangeAct): void {
  if (isCode(path)) return;
  state.files = state.files.filter((file) => file.path !== path);
  const whole = operation === "write" || operation === "create";
  if (whole && added && added.length <= MAX_MESSAGE_CHARS)
    state.files = [...state.files, { path, text: added }].slice(-KEPT);
}

export function commitMessageOf(commit: CommitAct, { files }: MessageFiles): string | undefined {
  return commit.message ?? files.find(({ path }) => path === commit.messageFile)?.text.trim();
}
