import { join } from "node:path";
import { listFolder, readText } from "../platform/files.ts";
import { claudeFolder } from "../platform/folders.ts";
import { asArray, asObject, asString, type JsonObject, parseJson } from "../platform/json.ts";
import type { Grant } from "../rules/builtin/interpreted-grant-provenance.ts";

function grantFields(fields: JsonObject): Partial<Grant> {
  const { ts } = fields;
  return {
    time:
      typeof ts === "number" && Math.abs(ts) < 1e14 ? new Date(ts < 1e11 ? ts * 1000 : ts).toISOString() : asString(ts),
    cwd: asString(fields.cwd),
    sessionId: asString(fields.session_id),
    verb: asString(fields.verb),
    utterance: asString(fields.user_utterance),
    grantedBy: asString(fields.granted_by),
  };
}

function loggedGrants(): Grant[] {
  const file = join(claudeFolder(), "logs", "commit-grants.jsonl");
  const lines = (readText(file) ?? "").split("\n");
  return lines.flatMap((text, index): Grant | [] => {
    const fields = grantFields(asObject(parseJson(text)));
    return fields.time ? { from: "log", file, line: index + 1, quote: fields.utterance || text, ...fields } : [];
  });
}

function markerGrants(folder: string, cwd: string | undefined): Grant[] {
  const names = listFolder(folder).filter((name) => /^\.?commit-auth[\w.-]*$/.test(name) && !/\.(?:sh|md)$/.test(name));
  return names.flatMap((name) => {
    const file = join(folder, name);
    const text = readText(file) ?? "";
    const marker = asObject(parseJson(text));
    const entries = Array.isArray(marker.provenance)
      ? asArray(marker.provenance)
      : Object.values(asObject(marker.provenance));
    return entries.flatMap((entry): Grant | [] => {
      const fields = grantFields({ cwd, ...marker, ...asObject(entry) });
      if (fields.grantedBy !== "model-interpretation") return [];
      const line = text.split("\n").findIndex((each) => each.includes("model-interpretation")) + 1;
      return { from: "marker", file, line, quote: "model-interpretation", ...fields };
    });
  });
}

/** The grant log and the live markers that `interpreted-grant-provenance` verifies. */
export function readGrants(root: string | undefined): Grant[] {
  return [
    ...loggedGrants(),
    ...markerGrants(claudeFolder(), undefined),
    ...(root ? markerGrants(join(root, ".claude"), root) : []),
  ];
}
