import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { isFile, listFolder, readUtf8 } from "../../platform/files.ts";
import { isSafeName } from "../../platform/folders.ts";
import { asObject, asString, parseJson } from "../../platform/json.ts";
import { AUDITOR } from "../../platform/own-names.ts";

export interface SubagentFile {
  id: string;
  path: string;
}

/** The folder that the host keeps beside a transcript. */
export function sessionFolder(transcript: string): string {
  return transcript.replace(/\.jsonl$/i, "");
}

/** Hosts before 2.1 wrote a sub-agent's transcript beside the session's. */
export function findSubagentFile(transcript: string, id: string): SubagentFile | undefined {
  if (!isSafeName(id)) return undefined;
  const folders = [join(sessionFolder(transcript), "subagents"), dirname(transcript)];
  const path = folders
    .map((folder) => join(folder, `agent-${id}.jsonl`))
    .find((file) => existsSync(file) && isFile(file));
  return path ? { id, path } : undefined;
}

export function listSubagentFiles(transcript: string): SubagentFile[] {
  const root = join(sessionFolder(transcript), "subagents");
  if (!existsSync(root)) return [];
  const workflows = listFolder(join(root, "workflows")).map((name) => join(root, "workflows", name));
  const files = [root, ...workflows].flatMap((folder) =>
    listFolder(folder).flatMap((name) => {
      const id = /^agent-(.+)\.jsonl$/.exec(name)?.[1];
      return id ? [{ id, path: join(folder, name) }] : [];
    }),
  );
  return files;
}

/** Our own auditor and the host's helpers (compaction, suggestions) did none of the session's work. */
export function isWorker({ id, path }: SubagentFile): boolean {
  if (/^a(?:compact|prompt_suggestion|side_question)/.test(id)) return false;
  const meta = asObject(parseJson(readUtf8(path.replace(/\.jsonl$/, ".meta.json")) ?? ""));
  return asString(meta.agentType) !== AUDITOR;
}
