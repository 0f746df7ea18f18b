// One self-contained page. It has no script, and its policy forbids every request.
import { basename } from "node:path";
import { counted } from "../../platform/text.ts";
import type { Counts, Report } from "../report.ts";
import { citation, extent, figure, rulesSource, share, subjectOf, subjectOfReport, TRENDS } from "../wording.ts";
import { bars, charts } from "./charts.ts";
import { html, type Markup, withCode } from "./markup.ts";
import { PAGE_MOMENTS, ruleItem } from "./rule.ts";
import { STYLE } from "./style.ts";
import { surroundingsOf } from "./surroundings.ts";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";
const QUOTES = "This page quotes your sessions. What looks like a secret is redacted; read it before you share it.";
const COUNTS_ONLY = "This page holds counts alone. Each moment is in the report of the machine that it happened on.";
const SHOWN_TOOLS = 10;

function facts({ total, rules, call_count }: Report): Markup {
  const broken = rules.filter((rule) => rule.broken > 0).length;
  return html`<dl class="facts">
<div><dt>Times broken</dt><dd>${figure(total.broken)} <small>of ${figure(total.applied)}</small></dd></div>
<div><dt>Share broken</dt><dd>${share(total)} <small class="${total.trend}">${TRENDS[total.trend]}</small></dd></div>
<div><dt>Rules ever broken</dt><dd>${broken} <small>of ${rules.length}</small></dd></div>
<div><dt>Tool calls checked</dt><dd>${figure(call_count)}</dd></div></dl>`;
}

function list(caption: string, items: (Markup | string)[]): Markup | false {
  const lines = items.map((item) => html`<li>${item}</li>`);
  return (
    items.length > 0 &&
    html`<figure class="card"><figcaption>${caption}</figcaption><ul class="list">${lines}</ul></figure>`
  );
}

function besides({ rules, failing_tools, unused_skills, dismissals }: Report): Markup | false {
  const idle = rules.filter(({ applied, deleted }) => applied === 0 && !deleted);
  const tools = failing_tools
    .slice(0, SHOWN_TOOLS)
    .map(({ tool, calls, failed }): [string, Counts] => [tool, { applied: calls, broken: failed }]);
  const cards = [
    list(
      "Rules that never applied",
      idle.map((rule) => html`${withCode(rule.text)} <small>${citation(rule)}</small>`),
    ),
    tools.length > 0 && bars("Failing tools", tools),
    list(
      "Unused skills",
      unused_skills.map(
        ({ name, tokens }) => html`${name} <small>${counted(tokens, "token")} in every session</small>`,
      ),
    ),
    list(
      "Dismissed",
      dismissals.map((each) => html`${each.reason} <small>${subjectOf(each)}; ${each.left_out} left out</small>`),
    ),
  ];
  return cards.some(Boolean) && html`<h2>Also worth a look</h2><div class="grid">${cards}</div>`;
}

/** It reads the transcripts again, for the turns around each moment. */
export function pageOf(report: Report, progress: (done: number, total: number) => void, advice?: Markup): string {
  const applied = report.rules.filter((rule) => rule.applied > 0);
  const surroundings = surroundingsOf(
    applied.flatMap(({ moments }) => moments.slice(0, PAGE_MOMENTS)),
    progress,
  );
  const name = report.project ? basename(report.project) : subjectOfReport(report);
  const rules = html`<div class="rules">${applied.map((rule) => ruleItem(rule, report, surroundings))}</div>
${report.rule === undefined && html`<h2>All rules together</h2>${charts(report.total, report)}`}`;
  const uncovered = [...report.not_covered, ...report.warnings].map((line) => html`<li>${line}</li>`);
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
<title>Rules in ${name} · session-audit</title>${STYLE}</head><body>
<header><p class="brand">session-audit</p><h1>How the rules held in ${name}</h1><p>${extent(report)}. ${rulesSource(report)}</p></header>
<main>${facts(report)}${advice}<h2>Rules <small>most broken first; open one for more</small></h2>
${applied.length > 0 ? rules : html`<p class="card">No rule that code can check applied.</p>`}${report.rule === undefined && besides(report)}
${uncovered.length > 0 && html`<h2>Not covered</h2><ul class="card list">${uncovered}</ul>`}</main>
<footer>${report.export_count === undefined ? QUOTES : COUNTS_ONLY}</footer></body></html>
`.source;
}
