// Charts are plain elements, so that they follow the page's width, colours and text size.
import { sharesOverTime } from "../breakdown.ts";
import { type Mark, marksOf, type Periods, withMarks } from "../marks.ts";
import type { Breakdown, Change, Counts, Period, Report } from "../report.ts";
import { rateOf } from "../sample.ts";
import { changeName, figure, outOf, share } from "../wording.ts";
import { html, type Markup } from "./markup.ts";

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const AXIS_LABELS = 6;
const SHOWN_SOURCES = 50;

const percentOf = (part: number, whole: number): string => (whole > 0 ? (100 * part) / whole : 0).toFixed(1);

function periodName(day: string, period: Report["period"]): string {
  const month = MONTHS[Number(day.slice(5, 7)) - 1];
  return period === "month" ? `${month} ${day.slice(0, 4)}` : `${Number(day.slice(8))} ${month}`;
}

/** Marks that are less than a bar apart share one line. */
function pins(marks: Mark[], { periods }: Periods): Markup[] {
  const lines: { at: number; pins: Markup[] }[] = [];
  for (const { change, number, at } of marks) {
    const pin = html`<b class="pin ${change.kind}" title="${changeName(change)}">${number}</b>`;
    const last = lines.at(-1);
    if (last && at - last.at < 1) last.pins.push(pin);
    else lines.push({ at, pins: [pin] });
  }
  return lines.map((line) => html`<u style="left:${percentOf(line.at, periods.length)}%">${line.pins}</u>`);
}

function barOf(period: Period, height: string): Markup {
  const kind = period.broken > 0 ? "on" : period.applied > 0 && "kept";
  return html`<i class="${kind}${period.one_session && " lone"}" style="height:${height}%"></i>`;
}

export function sparkline(breakdown: Breakdown, changes: Change[], calendar: Periods): Markup {
  const periods = sharesOverTime(breakdown);
  const top = Math.max(...periods.map(rateOf));
  const bars = withMarks(
    periods.map((period) => barOf(period, percentOf(rateOf(period), top))),
    marksOf(changes, calendar),
    ({ kind }) => html`<u class="${kind}"></u>`,
  );
  return html`<span class="spark" aria-hidden="true">${bars}</span>`;
}

/** The share broken in each period, with the same figures as a table for those who do not point. */
function timeline(breakdown: Breakdown, changes: Change[], calendar: Periods): Markup {
  const { period, periods } = calendar;
  const [of, counts] = [breakdown.of, sharesOverTime(breakdown)];
  const top = Math.min(100, Math.ceil(50 * Math.max(...counts.map(rateOf), 0.001)) * 2);
  const step = Math.ceil(periods.length / AXIS_LABELS);
  const points = counts.map((each, index) => ({ ...each, name: periodName(periods[index] ?? "", period) }));
  const columns = points.map(
    (point, index) => html`<div title="${point.name}: ${outOf(point)} broken (${share(point)})">
${barOf(point, percentOf(100 * rateOf(point), top))}
${index % step === 0 && html`<span>${point.name}</span>`}</div>`,
  );
  const rows = points.map(
    (point) =>
      html`<tr><th scope="row">${point.name}${point.one_session && html` <small>mostly one session</small>`}</th><td>${figure(point.applied)}</td><td>${figure(point.broken)}</td><td>${share(point)}</td></tr>`,
  );
  return html`<figure class="card wide"><figcaption>${of === "calls" ? "Share of all calls that broke it" : "Share broken"}, by ${period}</figcaption>
<div class="timeline${changes.length > 0 && " marked"}" aria-hidden="true"><div class="scale"><span>${top}%</span><span>${top / 2}%</span><span>0</span></div>
<div class="columns">${columns}${pins(marksOf(changes, calendar), calendar)}</div></div>
${points.some(({ one_session }) => one_session) && html`<p class="note"><i class="on lone key"></i> One session holds most of this bar's breaks.</p>`}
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

export function charts(breakdown: Breakdown, calendar: Periods, changes: Change[] = [], cards?: Markup): Markup {
  const { by_model, by_compaction, by_source = [] } = breakdown;
  const compaction =
    by_compaction.after.applied > 0 &&
    bars("Before and after compaction", [
      ["Before", by_compaction.before],
      ["After", by_compaction.after],
    ]);
  const models = by_model.map((counts): [string, Counts] => [counts.model, counts]);
  const sources = by_source.slice(0, SHOWN_SOURCES).map((counts): [string, Counts] => [counts.source, counts]);
  const caption = sources.length < by_source.length ? `The ${sources.length} sources with most breaks` : "By source";
  return html`<div class="grid">${calendar.periods.length > 1 && timeline(breakdown, changes, calendar)}${cards}${sources.length > 0 && bars(caption, sources)}${bars("By model", models)}${compaction}</div>`;
}
