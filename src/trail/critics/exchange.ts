// What a critic is told and what it answers, in the forms that the skill and the agents ask for.
import { quote } from "../record/excerpts.ts";
import { plainVerdict } from "./verdicts.ts";

const TEXT_LENGTH = 600;
const MAX_ITEMS = 100;

export interface CriticTask {
  change?: string;
  files: string[];
  criteria: string[];
}

/** Without the emphasis and heading marks that models put around labels. */
function plainLines(text: string): string[] {
  return text.split("\n").map((line) => line.replace(/\*\*|`|^#{1,6} /g, "").trim());
}

function labelled(line: string, label: string): string | undefined {
  return line.toLowerCase().startsWith(`${label}:`) ? line.slice(label.length + 1).trim() : undefined;
}

/** The last `VERDICT:` line counts, since an answer may quote others. Undefined where that is neither verdict. */
export function readAnswer(answer: string): { verdict: string; reason?: string } | undefined {
  const lines = plainLines(answer);
  const at = lines.findLastIndex((line) => labelled(line, "verdict") !== undefined);
  const [, word = "", rest = ""] = /^([a-z]+)\W*(.*)/i.exec(labelled(lines[at] ?? "", "verdict") ?? "") ?? [];
  const verdict = plainVerdict(word);
  if ((verdict !== "approve" && verdict !== "veto") || /^(?:or )?(?:veto|approve)\W*$/i.test(rest)) return undefined;
  const after = [rest, ...lines.slice(at + 1)].join(" ").trim();
  const reason = after.replace(/^reason:/i, "") || lines.slice(0, at).join(" ");
  return { verdict, reason: quote(reason, TEXT_LENGTH) || undefined };
}

function listUnder(lines: string[], label: string): string[] {
  const at = lines.findIndex((line) => labelled(line, label) !== undefined);
  if (at === -1) return [];
  const items = (labelled(lines[at] ?? "", label) ?? "").split(label === "files" ? "," : ";");
  for (const line of lines.slice(at + 1).filter(Boolean)) {
    const item = /^(?:[-*•]|\d+[.)]) (.+)/.exec(line)?.[1];
    if (!item) break;
    items.push(item);
  }
  return items.flatMap((item) => quote(item, TEXT_LENGTH) || []).slice(0, MAX_ITEMS);
}

export function readAssignment(prompt: string): CriticTask {
  const lines = plainLines(prompt);
  const change = lines.map((line) => labelled(line, "change")).find(Boolean);
  return {
    change: change && quote(change, TEXT_LENGTH),
    files: listUnder(lines, "files"),
    criteria: listUnder(lines, "acceptance criteria"),
  };
}
