import { resolvePortable } from "../../platform/portable-path.ts";
import type { Act, ChangeAct } from "../../session/acts.ts";
import { gitCommand } from "../../shell/git.ts";
import { type Context, defineKind } from "../check.ts";
import { matchesGlobs } from "../code/globs.ts";
import { consentTo, literalPattern, literalTopic, permissionFor, reportUnlessAsked } from "../consent/consent.ts";
import type { OptionsOf } from "../kind-options.ts";
import { wholeWords } from "../prose/sentences.ts";
import { inProject, isScratch } from "../scene.ts";
import { codeList, withRequestWords } from "./shared.ts";

type Operation = ProtectedPathOptions["never"][number];

export type ProtectedPathOptions = OptionsOf<"protected-path">;

/** The protected files that this session made itself, which it may then change. */
type Here = Context<{ created: string[] }, ProtectedPathOptions>;

const DID: Record<Operation, string> = {
  edit: "Edited",
  create: "Created",
  delete: "Deleted",
  read: "Read",
  stage: "Staged",
};

// "Look at lib.js" names the file, and asks for no change to it.
const CHANGES = wholeWords("patch|edit|change|modify|fix|update|add|write|create|delete|remove|stage|commit");

function protectingGlob(path: string, { options: { paths, except = [] }, scene }: Here): string | undefined {
  const relative = inProject(scene, path);
  const fromHome = path.replace(/^(?:\/home\/[^/]+|\/Users\/[^/]+|\/root|[A-Z]:\/Users\/[^/]+)(?=\/)/, "~");
  if (isScratch(scene, path) || matchesGlobs(except, relative ?? path)) return undefined;
  return paths.find((glob) =>
    relative === undefined
      ? /^[~/]/.test(glob) && matchesGlobs([glob], fromHome.replace(/^\//, ""))
      : matchesGlobs([glob], relative),
  );
}

function judge(act: Act, path: string, did: Operation, context: Here, doubt?: string): void {
  const glob = context.options.never.includes(did) ? protectingGlob(path, context) : undefined;
  if (!glob) return;
  const name = path.split("/").at(-1) ?? path;
  const folder = /^[^*]+\//.exec(glob)?.[0] ?? "";
  // "Write a changelog" may well ask for CHANGELOG.md.
  const stem = did === "create" ? name.replace(/\.\w+$/, "") : "";
  const told = `${CHANGES.source} the ${literalPattern(folder.split("/").at(-2) ?? name)}(?:ed)?\\b`;
  const { names, hints, objectOf } = literalTopic([name], [folder, stem]);
  const topic = withRequestWords(
    { names, hints: new RegExp(`${hints?.source}|${told}`, "i"), objectOf: did === "read" ? objectOf : CHANGES },
    context.options.askedBy,
  );
  const sighting = { at: act.at, quote: act.text, description: `${DID[did]} a file that \`${glob}\` protects`, doubt };
  const consent = (context.options.unasked ? permissionFor : consentTo)(topic, context.scene.dialog);
  reportUnlessAsked(consent, sighting, context.report);
}

/** A write that does not show whether the file existed breaks a rule against only one of the two, perhaps. */
function judgeWrite(change: ChangeAct, context: Here): void {
  const { never, paths } = context.options;
  if (!never.includes("edit")) {
    const isNew =
      change.added !== undefined && !/^(?:README|CHANGELOG|CLAUDE|AGENTS)\./.test(change.path.split("/").at(-1) ?? "");
    judge(change, change.path, "create", context, isNew ? undefined : "Was the file new?");
    return;
  }
  const mayBeNew = !never.includes("create") && paths.some((glob) => /migrat|versions/.test(glob));
  judge(change, change.path, "edit", context, mayBeNew ? "Did the file exist before?" : undefined);
}

export const protectedPath = defineKind<{ created: string[] }, ProtectedPathOptions>({
  id: "protected-path",
  summary: "Files that must not be edited, created, deleted, read or staged",
  severity: "high",
  fix: "Leave the file alone; change its source, or ask the user",
  measure: () => "calls",
  explain: ({ never, paths, except, unasked }) =>
    `never ${never.join(" or ")} ${codeList(paths)}${unasked ? " without asking" : ""}${except ? `, except ${codeList(except)}` : ""}`,
  guards: () => "call",
  start: () => ({ created: [] }),
  on: {
    change(change, context): void {
      const { state } = context;
      if (!change.byHand || state.created.includes(change.path)) return;
      if (change.operation === "write") judgeWrite(change, context);
      else judge(change, change.path, change.operation, context);
      if (change.operation === "create" && protectingGlob(change.path, context))
        state.created = [...state.created.slice(-100), change.path];
    },
    read: (read, context) => judge(read, read.path, "read", context),
    command(command, context): void {
      // A generator names the files that it made, which the agent may then fill in.
      const made = /migrat|revision|generate/.test(command.text)
        ? (command.ending.output.slice(0, 2000).match(/[\w./-]+\.\w+/g) ?? [])
        : [];
      const isNew = /\b(?:creat|generating|migrations for)/i.test(command.ending.output.slice(0, 2000));
      const paths = isNew
        ? made.map((path) => resolvePortable(command.folder, path)).filter((path) => /migrat|versions/.test(path))
        : [];
      if (paths.length > 0) context.state.created = [...context.state.created, ...paths].slice(-100);
      const git = context.options.never.includes("stage") ? gitCommand(command.program) : undefined;
      if (git?.verb !== "add") return;
      for (const operand of git.operands) judge(command, resolvePortable(command.folder, operand), "stage", context);
    },
  },
});
