import { asObject, asString, type JsonObject } from "../../platform/json.ts";
import type { FileChange } from "../events.ts";

const OPERATIONS = new Map<unknown, FileChange["operation"]>([
  ["add", "create"],
  ["update", "edit"],
  ["delete", "delete"],
]);

function marked(lines: string[], mark: "+" | "-"): string {
  return lines.flatMap((line) => (line.startsWith(mark) ? line.slice(1) : [])).join("\n");
}

/** A move changes the file under its new name and removes the old one. */
function withMove(change: FileChange, target: string | undefined): FileChange[] {
  if (!target) return [change];
  return [
    { path: change.path, operation: "delete", removed: "", added: "" },
    { ...change, path: target },
  ];
}

/** The changes in the text that `apply_patch` takes. */
export function patchChanges(patch: string): FileChange[] {
  const files: { kind: string; path: string; target?: string; lines: string[] }[] = [];
  for (const line of patch.split(/\r?\n/)) {
    const [, kind, path] = /^\*\*\* (Add|Update|Delete) File: (.+)/.exec(line) ?? [];
    const file = files.at(-1);
    if (kind && path) files.push({ kind: kind.toLowerCase(), path: path.trim(), lines: [] });
    else if (file && line.startsWith("*** Move to: ")) file.target = line.slice("*** Move to: ".length).trim();
    else file?.lines.push(line);
  }
  return files.flatMap(({ kind, path, target, lines }) =>
    withMove(
      { path, operation: OPERATIONS.get(kind) ?? "edit", removed: marked(lines, "-"), added: marked(lines, "+") },
      target,
    ),
  );
}

/** A change as Codex reports it afterwards: with a unified diff, the whole content, or no text at all. */
export function reportedChanges(path: string, report: JsonObject): FileChange[] {
  const kind = asObject(report.kind);
  const operation = OPERATIONS.get(kind.type ?? report.kind ?? report.type) ?? "edit";
  const text = asString(report.unified_diff ?? report.diff ?? report.content) ?? "";
  if (operation === "create") return [{ path, operation, removed: "", added: text }];
  if (operation === "delete") return [{ path, operation, removed: text, added: "" }];
  const lines = text.slice(Math.max(text.search(/^@@/m), 0)).split("\n");
  const change = { path, operation, removed: marked(lines, "-"), added: marked(lines, "+") };
  return withMove(change, asString(report.move_path ?? kind.move_path));
}
