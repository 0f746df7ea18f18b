import type { ChangeAct } from "../../session/acts.ts";
import { inProject, type Scene } from "../scene.ts";
import { isCode, isDocument } from "./file-types.ts";
import { codeLines } from "./lines.ts";

function withoutComments(text: string, path: string): string {
  return codeLines(text, path)
    .map(({ code, strings }) => (code + strings.join("")).replace(/\s+/g, ""))
    .join("");
}

/** How far a change can alter what tests and linters say: `code` surely, `other` perhaps, `prose` hardly. */
export function weightOf(change: ChangeAct, scene: Scene): "code" | "other" | "prose" | undefined {
  const { path, added, removed, operation } = change;
  const relative = inProject(scene, path);
  if (relative === undefined || !change.byHand || /^\.(?:git|claude)\//.test(relative)) return undefined;
  if (isDocument(path)) return "prose";
  if (!isCode(path)) return operation === "delete" ? undefined : "other";
  if (!change.certain || operation === "delete") return "other";
  // Only a short edit is likely to be a comment or a rewrapped line, and lexing every long one would be slow.
  if (added === undefined || !removed || added.length > 4000) return "code";
  const unwrapped = (text: string): string => text.replace(/[\s,;]+/g, "");
  const [head, oldHead] = [unwrapped(added.slice(0, 60)), unwrapped(removed.slice(0, 60))];
  const beginAlike = head.startsWith(oldHead) || oldHead.startsWith(head);
  if (beginAlike && !path.endsWith(".py") && unwrapped(added) === unwrapped(removed)) return "other";
  if (!/\/\/|#|\*|--|"""/.test(added + removed)) return "code";
  return withoutComments(added, path) === withoutComments(removed, path) ? "prose" : "code";
}
