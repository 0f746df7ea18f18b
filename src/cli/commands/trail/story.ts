import { clip, counted, squeeze } from "../../../platform/text.ts";
import type { Story } from "../../../trail/answers/story.ts";
import { paint } from "../../output.ts";
import { heading } from "./answer.ts";

const LABEL_WIDTH = 10;
const TEXT_LENGTH = 400;

/** The label stands beside the first of its lines. */
function labelled(label: string, lines: (string | undefined | false)[]): string[] {
  return lines
    .flatMap((line) => line || [])
    .map(
      (line, index) =>
        `  ${paint("dim", (index === 0 ? label : "").padEnd(LABEL_WIDTH))}${clip(squeeze(line), TEXT_LENGTH)}`,
    );
}

function criticLines({ verdicts, iterations, final_status }: Story): string[] {
  const lines = verdicts.map(({ iteration, critic, verdict, reason }) =>
    [iteration && `iteration ${iteration}:`, critic, verdict, reason && `- ${reason}`].filter(Boolean).join(" "),
  );
  return iterations > 0 ? [...lines, `${final_status ?? "ended"} after ${counted(iterations, "iteration")}`] : lines;
}

/** Changes made for one stated reason stand together. */
function workLines(changes: Story["changes"]): string[] {
  const byReason = new Map<string | undefined, Set<string>>();
  for (const { reason, file } of changes) byReason.set(reason, (byReason.get(reason) ?? new Set<string>()).add(file));
  return [...byReason].flatMap(([reason, files]) => [
    ...labelled("Said", [reason && `"${reason}"`]),
    ...labelled("Changed", [[...files].join(", ") + (reason ? "" : " (no reason stated)")]),
  ]);
}

function turnLines({ requests, changes }: Story): string[] {
  const turns = [...new Set([...requests, ...changes].map(({ turn }) => turn))].sort((a, b) => a - b);
  return turns.flatMap((turn) => {
    const asked = requests.filter((request) => request.turn === turn);
    const done = changes.filter((change) => change.turn === turn);
    const reply = asked.at(-1)?.reply;
    const isNews = reply && !done.some(({ reason }) => reason === reply);
    return [
      ...labelled(
        "Asked",
        asked.map(({ text }) => `turn ${turn}: "${text}"`),
      ),
      ...workLines(done),
      ...labelled("Replied", [isNews && `"${reply}"`]),
    ];
  });
}

export function renderStory(story: Story): string {
  const { link, user, goal, acceptance_criteria, notes, changes, files_changed, commits, audit } = story;
  const findings =
    audit?.findings.map(({ rule_id, destination, ref }) => `${rule_id} → ${destination} ${ref ?? ""}`) ?? [];
  return [
    heading(story),
    ...labelled("Link", [link]),
    ...labelled("User", [user]),
    ...labelled("Goal", [goal]),
    ...turnLines(story),
    ...labelled("Criteria", acceptance_criteria),
    ...labelled("Critics", criticLines(story)),
    ...labelled("Notes", notes),
    ...labelled("Files", changes.length > 0 ? [] : files_changed),
    ...labelled(
      "Commits",
      commits.map(({ sha, subject }) => `${sha?.slice(0, 7) ?? "(hash not shown)"} ${subject ?? ""}`),
    ),
    ...labelled("Audit", [audit && (audit.verdict === "none" ? "no deviation" : audit.verdict), ...findings]),
  ].join("\n");
}
