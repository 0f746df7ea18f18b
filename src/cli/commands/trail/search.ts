import { counted } from "../../../platform/text.ts";
import { type SearchAnswer, type SearchHit, search } from "../../../trail/answers/search.ts";
import type { Trail } from "../../../trail/open.ts";
import { conditionsOfFlags, type SearchFlags } from "../../../trail/query/flags.ts";
import { parseQuery } from "../../../trail/query/parse.ts";
import { answer, cited, noEvidence, type Options } from "./answer.ts";

const LISTED = 20;
const FILES_LISTED = 4;

function renderHit(hit: SearchHit): string {
  const { iterations, final_status, vetoed_by, files_changed, missing_words } = hit;
  const review = [
    counted(iterations, "iteration"),
    vetoed_by.length > 0 && `vetoed by ${vetoed_by.join(" and ")}`,
    final_status && `ended ${final_status}`,
  ];
  const more = files_changed.length > FILES_LISTED ? ` and ${files_changed.length - FILES_LISTED} more` : "";
  return cited(
    hit,
    iterations > 0 ? review.filter(Boolean).join(", ") : undefined,
    files_changed.slice(0, FILES_LISTED).join(", ") + more,
    missing_words && `never says ${missing_words.join(", ")}`,
  );
}

function render({ read_as, total, searched, sessions }: SearchAnswer, trail: Trail): string {
  const cut = total > sessions.length ? `; ${sessions.length} shown, and --limit shows more` : "";
  const count = total === 0 ? noEvidence(trail, "none matches") : `${total} of ${counted(searched, "session")}${cut}`;
  return [`Read as: ${read_as.join("; ")}`, ...sessions.map(renderHit), count].join("\n\n");
}

export function searchCommand(words: string[], options: Options & SearchFlags & { limit?: number }): Promise<void> {
  const now = Date.now();
  const { conditions, text } = parseQuery(words.join(" "), now);
  const query = { conditions: [...conditions, ...conditionsOfFlags(options, now)], text };
  return answer(options, (trail) => search(trail, query, options.limit ?? (options.json ? Infinity : LISTED)), render);
}
