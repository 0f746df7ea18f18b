// What a compile left in checks.yml, so that the next can tell which checks a person deleted.
import { asArray, type JsonObject } from "../platform/json.ts";
import { citationSchema, type Owner, sentenceHash } from "../rulebook/checks-file.ts";
import { ruleAtLine } from "../rulebook/cited-line.ts";
import type { Job } from "./job.ts";
import { locate } from "./verify.ts";

/** The file's `written` once it holds `entries`. It forgets what compile itself removed, and what `--again` asked for. */
export function writtenFor(owner: Owner, job: Job, entries: JsonObject[]): string[] {
  const sources = job.sources.map((source) => ({ ...source, path: source.stored }));
  const hashOf = (cited: unknown): string[] => {
    const citation = citationSchema.safeParse(cited).data;
    const at = citation && locate(citation, sources);
    return at ? [sentenceHash(ruleAtLine(at.source, at.citation.line, citation.quote).text)] : [];
  };
  const forgotten = [
    ...job.known.flatMap((known) => (known.owner === owner ? known.entry.id : [])),
    ...job.restored.flatMap(({ id, source }) => (source.owner === owner ? id : [])),
  ].filter((id) => !entries.some((entry) => entry.id === id));
  const written = new Map(job.checks[owner]?.written.map(({ id, sentences }) => [id, sentences]));
  for (const id of forgotten) written.delete(id);
  for (const { id, source, also } of entries) {
    const sentences = [source, ...asArray(also)].flatMap(hashOf);
    if (sentences.length > 0) written.set(String(id), [...new Set(sentences)]);
  }
  return [...written].map(([id, sentences]) => [id, ...sentences].join(" "));
}
