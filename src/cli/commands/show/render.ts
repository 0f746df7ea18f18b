import { counted, squeeze } from "../../../platform/text.ts";
import { isoTime, timeOf } from "../../../platform/time.ts";
import type { Excerpt } from "../../../routing/excerpts.ts";
import { ruleSource } from "../../../routing/finding-item.ts";
import type { ItemState, Placement } from "../../../routing/item.ts";
import type { Retraction } from "../../../routing/journal.ts";
import { paint } from "../../output.ts";

type Moment = Omit<Excerpt, "keys"> & { key: string; retracted?: Retraction };

/** The rule and the time are the first breach's. Each entry of evidence has its own, since a checklist has several. */
export interface Shown
  extends Pick<Excerpt, "rule_id" | "rule_text" | "rule_path" | "rule_line" | "session_id" | "transcript" | "time"> {
  item?: Placement & { state: ItemState; breaches: number };
  evidence: Moment[];
}

const KINDS = { failure: "", observation: "Only an observation: ", lead: "In doubt, for the auditor to judge: " };

const placeOf = ({ file, line }: Moment): string => (file ? `${file}:${line}` : `line ${line}`);

function steps({ steps: all }: Moment): string[] {
  const width = Math.max(...all.map(({ line }) => String(line).length));
  return all.map(({ line, label, text, outcome, breach }) => {
    const step = `${String(line).padStart(width)}  ${label}${outcome ? ` (${outcome})` : ""}  ${text}`.trimEnd();
    return breach ? paint("bold", `  > ${step}`) : paint("dim", `    ${step}`);
  });
}

/** The steps of a checklist share their moment, which is then printed once. */
function moment(breaches: Moment[], earlierRequest: string | undefined): string {
  const [at] = breaches;
  if (!at) return "";
  const time = timeOf(at.time);
  const when = Number.isNaN(time) ? undefined : `${isoTime(time).slice(0, 16).replace("T", " ")} UTC`;
  const isQuoteInStep = at.steps.some(({ breach, text }) => breach && text.includes(squeeze(at.quote)));
  return [
    ...breaches.flatMap(({ kind, description, key, retracted }) => [
      `${KINDS[kind]}${paint("bold", description)} (${key})`,
      ...(retracted ? [`  ${retracted.state}: ${retracted.reason}`] : []),
    ]),
    `  when: ${[when, at.moment, placeOf(at), at.concerns].filter(Boolean).join(", ")}`,
    ...(at.request ? [`  request: ${at.request === earlierRequest ? "the same" : at.request}`] : []),
    ...(at.quote && !isQuoteInStep ? [`  quote: ${squeeze(at.quote)}`] : []),
    ...at.context.map(({ line, description, quote }) => `  ${description}, line ${line}: ${squeeze(quote)}`),
    ...steps(at),
  ].join("\n");
}

export function renderShown({ session_id, transcript, item, evidence }: Shown): string {
  const rules = evidence.map(
    (at) =>
      `${paint("bold", at.rule_id)}: ${squeeze(at.rule_text)} (${at.rule_line === undefined ? "built in" : ruleSource(at)})`,
  );
  const moments = new Map<string, Moment[]>();
  for (const at of evidence) moments.set(placeOf(at), [...(moments.get(placeOf(at)) ?? []), at]);
  const others = item ? item.breaches - evidence.length : 0;
  const withOthers = others > 0 ? `, with ${counted(others, "more breach", "more breaches")}` : "";
  const heading = [
    ...new Set(rules),
    `  session: ${session_id ?? transcript}`,
    ...(item ? [`  filed: ${item.ref}${withOthers}${item.state === "Open" ? "" : ` (${item.state})`}`] : []),
  ];
  const told = [...moments.values()].map((breaches, index, all) => moment(breaches, all[index - 1]?.[0]?.request));
  return [heading.join("\n"), ...told].join("\n\n");
}
