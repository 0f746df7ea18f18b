// Charts are plain elements, so that they follow the page's width, colours and text size.
import { sharesOverTime } from "../breakdown.ts";
import type { Breakdown, Counts, Report } from "../report.ts";
import { figure, outOf, share } from "../wording.ts";
import { html, type Markup } from "./markup.ts";

type Calendar = Pick<Report, "period" | "periods">;

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const AXIS_LABELS = 6;

const rateOf = ({ applied, broken }: Counts): number => broken / (applied || 1);
const percentOf = (part: number, whole: number): string => (whole > 0 ? (100 * part) / whole : 0).toFixed(1);

function periodName(day: string, period: Report["period"]): string {
  const month = MONTHS[Number(day.slice(5, 7)) - 1];
  return period === "month" ? `${month} ${day.slice(0, 4)}` : `${Number(day.slice(8))} ${month}`;
}

export function sparkline({ by_period }: Breakdown): Markup {
  const { periods } = sharesOverTime(by_period);
  const top = Math.max(...periods.map(rateOf));
  const bars = periods.map(
    (counts) => html`<i class="${counts.broken > 0 && "on"}" style="height:${percentOf(rateOf(counts), top)}%"></i>`,
  );
  return html`<span class="spark" aria-hidden="true">${bars}</span>`;
}

/** The share broken in each period, with the same figures as a table for those who do not point. */
function timeline(byPeriod: Breakdown["by_period"], { period, periods }: Calendar): Markup {
  const { of, periods: counts } = sharesOverTime(byPeriod);
  const top = Math.min(100, Math.ceil(50 * Math.max(...counts.map(rateOf), 0.001)) * 2);
  const step = Math.ceil(periods.length / AXIS_LABELS);
  const points = counts.map((each, index) => ({ ...each, name: periodName(periods[index] ?? "", period) }));
  const columns = points.map(
    (point, index) => html`<div title="${point.name}: ${outOf(point)} broken (${share(point)})">
<i class="${point.broken > 0 ? "on" : point.applied > 0 && "kept"}" style="height:${percentOf(100 * rateOf(point), top)}%"></i>
${index % step === 0 && html`<span>${point.name}</span>`}</div>`,
  );
  const rows = points.map(
    (point) =>
      html`<tr><th scope="row">${point.name}</th><td>${figure(point.applied)}</td><td>${figure(point.broken)}</td><td>${share(point)}</td></tr>`,
  );
  return html`<figure class="card wide"><figcaption>${of === "calls" ? "Share of all calls that broke it" : "Share broken"}, by ${period}</figcaption>
<div class="timeline" aria-hidden="true"><div class="scale"><span>${top}%</span><span>${top / 2}%</span><span>0</span></div>
<div class="columns">${columns}</div></div>
<details class="figures"><summary>As a table</summary><table><thead><tr><th scope="col">${period}</th>
<th scope="col">${of}</th><th scope="col">Broken</th><th scope="col">Share</th></tr></thead><tbody>${rows}</tbody></table></details></figure>`;
}

export function bars(caption: string, rows: [name: string, counts: Counts][]): Markup {
  const top = Math.max(...rows.map(([, counts]) => rateOf(counts)));
  const lines = rows.map(
    ([
      name,
      counts,
    ]) => html`<li><span>${name}</span><span><b>${share(counts)}</b> <small>${outOf(counts)}</small></span>
<span class="track" aria-hidden="true"><i style="width:${percentOf(rateOf(counts), top)}%"></i></span></li>`,
  );
  return html`<figure class="card"><figcaption>${caption}</figcaption><ul class="bars">${lines}</ul></figure>`;
}

export function charts({ by_period, by_model, by_compaction }: Breakdown, calendar: Calendar): Markup {
  const compaction = bars("Before and after compaction", [
    ["Before", by_compaction.before],
    ["After", by_compaction.after],
  ]);
  const models = by_model.map((counts): [string, Counts] => [counts.model, counts]);
  return html`<div class="grid">${calendar.periods.length > 1 && timeline(by_period, calendar)}${bars("By model", models)}${compaction}</div>`;
}
