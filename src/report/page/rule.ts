import { counted } from "../../platform/text.ts";
import type { Moment, Report, RuleReport } from "../report.ts";
import { citation, figure, lacksGuard, outOf, placeOf, share, shareOfCalls, standingOf, TRENDS } from "../wording.ts";
import { charts, sparkline } from "./charts.ts";
import { historyCards } from "./history.ts";
import { html, type Markup, withCode } from "./markup.ts";
import type { Step } from "./surroundings.ts";

/** So many of a rule's latest moments are on the page. */
export const PAGE_MOMENTS = 200;

function marked(text: string, quote: string = ""): (string | Markup)[] {
  const words = quote.replace(/^…|…$/g, "");
  const at = words ? text.indexOf(words) : -1;
  return at === -1 ? [text] : [text.slice(0, at), html`<mark>${words}</mark>`, text.slice(at + words.length)];
}

function stepItem({ who, label, text, line, outcome, isMoment, skipped }: Step, { quote }: Moment): Markup {
  return html`${Boolean(skipped) && html`<li class="skipped">${counted(skipped ?? 0, "more step")}</li>`}
<li class="${who}${isMoment && " here"}"><span class="who">${label}<small>line ${line}${outcome && `, ${outcome}`}</small>
${isMoment && html`<b>Broke the rule</b>`}</span><pre>${isMoment ? marked(text, quote) : text}</pre></li>`;
}

function momentItem(moment: Moment, steps: Step[] | undefined): Markup {
  const { time, quote, description, model, key } = moment;
  const scene = steps
    ? html`<ol class="steps">${steps.map((step) => stepItem(step, moment))}</ol>`
    : html`<p class="note">${moment.pruned ? "The transcript is gone; only the count is kept." : quote}</p>`;
  return html`<details class="moment"><summary><time>${time?.slice(0, 16).replace("T", " ") ?? moment.moment}</time>
<code>${quote ?? description}</code></summary>
<p>${description} <small>${moment.moment}, ${model}${moment.after_compaction && ", after compaction"}${moment.found_by === "auditor" && ", found by the auditor"}</small></p>${scene}
<p class="note">${placeOf(moment)}<br>If this is wrong: <code>session-audit dismiss ${key} --reason "…"</code></p></details>`;
}

export function ruleItem(rule: RuleReport, report: Report, surroundings: Map<Moment, Step[]>): Markup {
  const { id, text, broken, applied, trend, moments, deleted, changes } = rule;
  const standing =
    standingOf(rule) && html` <span class="verdict ${!deleted && changes.at(-1)?.verdict}">${standingOf(rule)}</span>`;
  const name = html`<span class="name">${deleted ? html`<del>${withCode(text)}</del>` : withCode(text)}<small>${citation(rule)}${rule.checked_by === "auditor" && ", in audited sessions"}${standing}</small></span>`;
  const kept = html`<span class="kept">Kept</span>`;
  if (broken === 0 && changes.length === 0) {
    return html`<div class="rule row">${name}${kept}<span class="count"><b>0</b><small>of ${figure(applied)}</small></span></div>`;
  }
  const shown = moments.slice(0, PAGE_MOMENTS);
  return html`<details class="rule" ${report.rule !== undefined && "open"}><summary class="row">${name}
${broken > 0 ? html`<span class="trend">${sparkline(rule, changes, report)}<small class="${trend}">${TRENDS[trend]}</small></span>` : kept}
<span class="count"><b class="${broken > 0 && "broken"}">${figure(broken)}</b><small>${shareOfCalls(rule) ?? `of ${figure(applied)} · ${share(rule)}`}</small></span></summary>
<div class="detail"><p>Broken ${rule.of === "calls" ? counted(broken, "time") : `${outOf(rule)} times`}, in ${figure(rule.sessions_broken)} of the ${counted(rule.sessions, "session")} that had it.
${lacksGuard(rule) && html`<br>What a guard would have stopped: <code>session-audit guard ${id} --backtest</code>`}</p>${charts(rule, report, changes, historyCards(rule))}
${shown.length > 0 && html`<h3>${shown.length < broken ? `The latest ${shown.length} moments` : "Moments"} <small>newest first, in UTC</small></h3>`}
${shown.map((moment) => momentItem(moment, surroundings.get(moment)))}</div></details>`;
}
