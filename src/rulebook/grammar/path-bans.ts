import type { ProtectedPathOptions } from "../../rules/kinds/protected-path.ts";
import { type Atom, isPath } from "./atoms.ts";
import { type Ban, type BanReader, objectsOf, use } from "./demand.ts";
import { DOCUMENT_WORDS, NAMED_PATHS } from "./named-actions.ts";
import { takeVerbs, type Verb } from "./verbs.ts";

const OPERATIONS: Partial<Record<Verb, ProtectedPathOptions["never"]>> = {
  edit: ["edit"],
  touch: ["edit", "create", "delete"],
  write: ["edit", "create"],
  create: ["create"],
  add: ["create"],
  delete: ["delete"],
  read: ["read"],
  stage: ["stage"],
};

const CONTAINER =
  /^(?:(?:the|any|all|new|existing|generated|vendored|auto-generated|golden|snapshot|fixture|compiled|built|raw|data|third-party) )*(?:anything|everything|files?|code|contents?|sources?|snapshots|fixtures|output)(?: that (?:is|are|lives?))? (?:in|to|under|inside(?: of)?|within|below|of|from|matching|ending in) |^(?:anywhere )?(?:under|inside) /i;
const DETERMINERS =
  /^(?:(?:the|any|an?|all|new|existing|extra|additional|unrequested|unsolicited|generated|vendored) )*/i;
const SAMPLE_ENV_FILES = ["*.example", "*.sample", "*.template", "*.dist"];

function pathsIn(ban: Ban, text: string): { paths: string[]; tail: string; askedBy?: string[] } | undefined {
  const inner = text.replace(CONTAINER, "");
  const start = inner.replace(DETERMINERS, "");
  const { objects, rest } = objectsOf(start.replace(/^(?=by hand|manually|directly|$)/i, "it "), ban);
  const isFolder = (atom: Atom): boolean =>
    /^[\w-]+$/.test(atom.text) && (inner !== text || /director|folder/.test(start));
  const plural = /^\S+ files\b/.test(start);
  const paths = objects.flatMap((atom) => {
    if (!isPath(atom)) return isFolder(atom) ? `${atom.text}/` : [];
    if (atom.text === ".env") return plural ? [".env", ".env.*"] : atom.text;
    const isEnding = /^(?:\.\w{1,7}){1,2}$/.test(atom.text) && (plural || /ending/.test(text));
    return isEnding ? `*${atom.text}` : atom.text;
  });
  if (paths.length > 0) return { paths, tail: rest, askedBy: paths.includes("*.md") ? DOCUMENT_WORDS : undefined };
  const named = NAMED_PATHS.find(({ phrase }) => phrase.test(start));
  if (/^(?:[\w-]+ ){1,3}\{/.test(start) && !named?.askedBy) return undefined;
  return named && { ...named, tail: start.replace(named.phrase, "") };
}

export const pathBan: BanReader = (ban) => {
  const { verbs: written, rest } = takeVerbs(
    ban.rest.replace(/^(?:(?:manual|direct|hand) )?(?:edits|changes|modifications) (?:to|in|of|under) /i, "edit "),
  );
  const verbs: Verb[] = written.length === 0 && /^new /i.test(rest) ? ["create"] : written;
  const found = pathsIn(ban, rest);
  // "Anything under" a folder includes what is not there yet.
  const wholeFolder = verbs.includes("edit") && /^(?:anything|everything) /i.test(rest) ? OPERATIONS.write : undefined;
  const never = [...new Set([...verbs.flatMap((verb) => OPERATIONS[verb] ?? []), ...(wholeFolder ?? [])])];
  if (!found || never.length === 0 || /^leav/i.test(ban.rest)) return undefined;
  const { paths, tail, askedBy } = found;
  // Documents named in prose can only be meant as new files: "never change the docs" is too vague for code.
  if (askedBy && !rest.includes("⟦") && !never.includes("create")) return undefined;
  const limits = ban.limits(tail);
  const inside = limits.files?.flatMap((folder) =>
    paths.map((path) => `${folder.replace(/\/$/, "")}/${path === folder || /\/$/.test(path) ? "" : `**/${path}`}`),
  );
  const except = [...(limits.except ?? []), ...(paths.some((path) => /^\.env.*\*/.test(path)) ? SAMPLE_ENV_FILES : [])];
  // Migrations are protected once they exist; adding one is how to change them.
  const onlyExisting = /\bexisting\b/i.test(ban.rest) || paths.some((path) => /migrat/.test(path));
  const creates = verbs.includes("create") || verbs.includes("add");
  const spared = [...(limits.spared ?? []), onlyExisting && !creates && "create"];
  const operations = askedBy && verbs.includes("write") ? ["create"] : never.filter((each) => !spared.includes(each));
  if (operations.length === 0) return [];
  const options = { paths: inside ?? paths, never: operations, except, askedBy, unasked: ban.polarity === "ask" };
  return [use("protected-path", options, limits, ["files", "spared"])];
};
