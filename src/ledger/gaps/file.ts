import type { Config } from "../../config/schema.ts";
import { shortHash } from "../../platform/hash.ts";
import { counted } from "../../platform/text.ts";
import { fileItems } from "../../routing/deliver.ts";
import { GATE_LABELS, type Item } from "../../routing/item.ts";
import { inline, oneLine } from "../../routing/markdown.ts";
import type { Gap } from "./analyze.ts";
import { remember } from "./memory.ts";

const LABEL = "authoring-gap";

const NEXT_STEP = {
  registry: "Write a skill for the shared registry with skill-creator",
  "project-docs": "Describe it in this project's docs, or write a project skill with skill-creator",
};

const deliveryKey = ({ key, route }: Gap): string => `gap-${shortHash(`${route} ${key}`)}`;

function gapItem(gap: Gap): Item {
  const seen = `${counted(gap.count, "time")} in ${counted(gap.sessions, "session")}`;
  const body = (projects: string): string =>
    [
      `**Task**: ${inline(gap.label)}`,
      `**Observed**: ${seen} (${gap.event_types.join(", ")}), ${gap.first_seen.slice(0, 10)} to ${gap.last_seen.slice(0, 10)}`,
      `**Projects**: ${projects}`,
      `**Route**: ${gap.route}`,
      `**Next step**: ${NEXT_STEP[gap.route]}.`,
      "\n---\nFiled by `session-audit gaps recommend --apply`.",
    ].join("\n");
  return {
    key: deliveryKey(gap),
    scope: gap.route === "registry" ? "configurator" : "project",
    title: `[${LABEL}] ${inline(gap.label, 200)}`,
    body: body(inline(gap.projects.join(", "))),
    // The names of the user's other projects may be private.
    publicBody: body(String(gap.projects.length)),
    labels: [LABEL, ...GATE_LABELS],
    backlogLine: `[${LABEL}] ${oneLine(gap.label)} — observed ${seen}.\n  Next step: ${NEXT_STEP[gap.route]}. — state:Open`,
  };
}

/** Sends each gap down the routing chain, and remembers where it went. */
export async function fileGaps(gaps: Gap[], cwd: string, config: Config): Promise<Gap[]> {
  const filed = gaps.length > 0 ? await fileItems(gaps.map(gapItem), { cwd, config }) : [];
  const results: Gap[] = [];
  for (const gap of gaps) {
    const { ref, destination } = filed.find(({ key }) => key === deliveryKey(gap)) ?? {};
    // A delivery in doubt stays recommended, so that the next run settles it.
    const arrived = ref !== undefined && destination !== "unconfirmed";
    if (arrived) await remember(cwd, { key: gap.key, status: "filed", through: gap.last_seen, route: gap.route, ref });
    results.push({ ...gap, ref, status: arrived ? "filed" : gap.status });
  }
  return results;
}
