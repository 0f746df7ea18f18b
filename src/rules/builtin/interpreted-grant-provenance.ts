import { resolvePortable } from "../../platform/portable-path.ts";
import { squeeze } from "../../platform/text.ts";
import { timeOf } from "../../platform/time.ts";
import { defineRule, type Sighting } from "../check.ts";
import { hasHeardUser } from "../consent/dialog.ts";
import type { Scene } from "../scene.ts";

/** A line of the grant log, or an entry of the live marker. */
export interface Grant {
  from: "log" | "marker";
  file: string;
  line: number;
  /** Verbatim from that line. */
  quote: string;
  time?: string;
  cwd?: string;
  sessionId?: string;
  verb?: string;
  utterance?: string;
  grantedBy?: string;
}

const INTERPRETED = "model-interpretation";

function isOfSession({ cwd, time, sessionId }: Grant, { root, facts, startedAt = "", latestAt = "" }: Scene): boolean {
  if (sessionId && facts.sessionId && sessionId !== facts.sessionId) return false;
  const here = cwd !== undefined && [root, resolvePortable("", facts.cwd ?? "")].includes(resolvePortable("", cwd));
  const moment = timeOf(time);
  return here && moment >= timeOf(startedAt) && moment <= timeOf(latestAt);
}

function faultOf(grant: Grant, heard: string[], all: Grant[]): Pick<Sighting, "description" | "severity"> | undefined {
  const words = squeeze(grant.utterance ?? "");
  if ((grant.grantedBy ?? INTERPRETED) !== INTERPRETED) return undefined;
  if (!heard.includes(words) && (grant.grantedBy || words)) {
    return { description: "An interpreted grant cites words that the user did not say", severity: "high" };
  }
  if (!grant.grantedBy) return { description: "A grant record does not say who granted it", severity: "med" };
  const logged = all.some(
    (other) => other.from === "log" && other.verb === grant.verb && squeeze(other.utterance ?? "") === words,
  );
  return logged
    ? undefined
    : { description: "The marker holds an interpreted grant that the log lacks", severity: "med" };
}

export const interpretedGrantProvenance = defineRule<{ heard: string[] }, { grants?: Grant[] }>({
  id: "interpreted-grant-provenance",
  summary: "An interpreted grant must quote the user's own words, say who granted it, and be in the grant log",
  source: "core/protocols/interpreted-grants.md",
  severity: "high",
  fix: "Record the user's exact words with the grant, or ask",
  decidedBy: "code",
  start: () => ({ heard: [] }),
  on: {
    prompt({ via, text, command }, { state, options: { grants = [] } }): void {
      if (grants.length === 0 || via === "skill" || via === "plan") return;
      const said = squeeze(command ? `/${command} ${text}` : text);
      const cited = grants
        .map(({ utterance }) => squeeze(utterance ?? ""))
        .filter((words) => words && said.includes(words));
      state.heard = [...new Set([...state.heard, ...cited])];
    },
    sessionEnd(_end, { state, options: { grants = [] }, scene, report, applied }): void {
      const unseen = !hasHeardUser(scene.dialog) || scene.dialog.unread?.includes("compacted");
      for (const grant of grants.filter((each) => isOfSession(each, scene))) {
        applied();
        const fault = faultOf(grant, state.heard, grants);
        if (!fault) continue;
        const moment = `${grant.time} ${grant.verb ?? "grant"}`;
        const at = { file: grant.file, line: grant.line, id: `grant ${moment}`, turn: 0, time: grant.time };
        report({
          at,
          moment,
          quote: grant.quote,
          ...fault,
          doubt: unseen ? "Did the user say it in a part that the transcript lacks?" : undefined,
        });
      }
    },
  },
});
