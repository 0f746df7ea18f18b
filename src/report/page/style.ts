import { html } from "./markup.ts";

export const STYLE = html`<style>
:root { color-scheme: light dark; --page: #f7f6f3; --card: #fff; --ink: #1d1f23; --soft: #5f646d; --line: #e3e1db;
  --wash: #f1efea; --broken: #cf4a2c; --broken-ink: #ab3519; --broken-wash: #fdf0eb; --kept: #1e7550; --focus: #2159c7;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace; }
@media (prefers-color-scheme: dark) {
  :root { --page: #131417; --card: #1c1e22; --ink: #e9e8e4; --soft: #a0a4ad; --line: #30333a; --wash: #26282e;
    --broken: #ee7b5c; --broken-ink: #ff9f84; --broken-wash: #33221e; --kept: #6fcf9f; --focus: #8ab4ff; }
}
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 66rem; padding: 2.5rem 1.5rem; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif; font-variant-numeric: tabular-nums;
  overflow-wrap: anywhere; }
h1 { margin: .1rem 0; font-size: 1.9rem; line-height: 1.2; letter-spacing: -.02em; }
h2 { margin: 2.2rem 0 .7rem; font-size: 1.15rem; }
h3 { margin: 1.4rem 0 .4rem; font-size: 1rem; }
p { margin: .4rem 0; }
ul, ol, figure, dl, dd { margin: 0; padding: 0; list-style: none; }
small, .note, header p, dt, time, footer { color: var(--soft); font-weight: 400; }
small, .note, footer, time { font-size: .82rem; }
footer { margin-top: 2rem; }
code, pre { font: .86em/1.5 var(--mono); }
pre { margin: 0; white-space: pre-wrap; tab-size: 2; }
mark { background: none; color: var(--broken-ink); font-weight: 700; }
summary { cursor: pointer; }
:focus-visible { outline: 2px solid var(--focus); outline-offset: -2px; border-radius: 8px; }
.brand { font-size: .78rem; font-weight: 600; letter-spacing: .08em; text-transform: uppercase; }
.card, .rules, .facts div { background: var(--card); border: 1px solid var(--line); border-radius: 10px; }
.card { padding: 1rem 1.1rem; min-width: 0; }
figcaption { margin-bottom: .6rem; font-weight: 600; }
.facts { display: grid; grid-template-columns: repeat(4, 1fr); gap: .75rem; margin-top: 1.4rem; }
.facts div { padding: .75rem 1.1rem; }
.facts dd { font-size: 1.6rem; font-weight: 650; line-height: 1.25; }
.facts dt { font-size: .85rem; }
.grid { display: grid; grid-template-columns: 1fr 1fr; gap: .75rem; }
.wide { grid-column: 1 / -1; }
.timeline { display: flex; gap: .6rem; height: 8rem; margin: 1rem 0 1.9rem; color: var(--soft); font-size: .75rem;
  white-space: nowrap; }
.scale { display: flex; flex-direction: column; justify-content: space-between; margin: -.55rem 0; text-align: right; }
.columns { flex: 1; position: relative; display: flex; gap: clamp(1px, .5vw, 6px); min-width: 0;
  border-bottom: 1px solid var(--soft);
  background: linear-gradient(var(--line) 1px, transparent 1px) 0 0 / 100% 50%; }
.columns div { flex: 1; position: relative; display: flex; align-items: flex-end; justify-content: center; }
.columns div:hover { background: var(--wash); }
.columns i { width: 100%; max-width: 3rem; border-radius: 3px 3px 0 0; }
.columns span { position: absolute; top: 100%; padding-top: .3rem; }
i.on { min-height: 3px; background: var(--broken); }
i.kept { min-height: 2px; background: var(--kept); }
i.on.lone, .spark i.on.lone { box-shadow: inset 0 0 0 1px var(--broken);
  background: repeating-linear-gradient(135deg, var(--broken) 0 1px, var(--broken-wash) 1px 4px); }
i.key { display: inline-block; width: .9rem; height: .7rem; }
.timeline.marked { margin-top: 2rem; }
u { flex: none; border-left: 1px dashed var(--ink); text-decoration: none; }
.columns u { position: absolute; z-index: 1; top: -1.5rem; bottom: 0; width: 0; }
.columns .pin { display: block; margin: 0 0 2px -.65rem; }
.spark u { height: 100%; }
.spark u.guard { border-left: 1px solid var(--focus); }
.pin { display: inline-block; width: 1.25rem; border-radius: 50%; background: var(--ink); color: var(--card);
  font-size: .72rem; font-weight: 650; line-height: 1.25rem; text-align: center; }
.pin.guard { border-radius: 3px; background: var(--focus); }
.verdict { display: inline-block; padding: 0 .45rem; border-radius: 1rem; background: var(--wash); color: var(--soft);
  font-size: .8rem; font-weight: 600; }
.verdict.better { color: var(--kept); }
.verdict.worse { color: var(--broken-ink); }
del { color: var(--soft); }
.changes > li + li { margin-top: .9rem; padding-top: .5rem; border-top: 1px solid var(--line); }
.range { grid-column: 1 / -1; position: relative; height: 10px;
  background: linear-gradient(var(--line), var(--line)) 0 50% / 100% 1px no-repeat; }
.range i { position: absolute; top: 2px; height: 6px; border-radius: 3px; background: var(--broken); opacity: .35; }
.range b { position: absolute; width: 10px; height: 10px; margin-left: -5px; border-radius: 50%; background: var(--broken); }
.figures summary { width: fit-content; padding: 0 .3rem; color: var(--soft); font-size: .82rem; }
table { width: 100%; border-collapse: collapse; font-size: .88rem; }
th, td { padding: .25rem 0; border-bottom: 1px solid var(--line); text-align: right; font-weight: 400; }
th:first-child { text-align: left; }
thead th { color: var(--soft); text-transform: capitalize; }
.bars li { display: grid; grid-template-columns: 1fr auto; gap: .15rem .8rem; margin-top: .55rem; font-size: .9rem; }
.track { grid-column: 1 / -1; height: 6px; }
.track i { display: block; height: 100%; border-radius: 3px; background: var(--broken); }
.rules { overflow: hidden; }
.rule + .rule { border-top: 1px solid var(--line); }
.row { position: relative; display: grid; grid-template-columns: minmax(0, 1fr) 13rem 8.5rem; gap: .3rem 1rem;
  align-items: center; padding: .6rem 1.1rem .6rem 2.2rem; }
summary.row, .moment > summary { list-style: none; }
summary.row::-webkit-details-marker, .moment > summary::-webkit-details-marker { display: none; }
summary.row::before, .moment > summary::before { content: ""; position: absolute; left: .9rem; width: .42rem;
  height: .42rem; border: solid var(--soft); border-width: 0 2px 2px 0; rotate: -45deg; }
[open] > summary.row::before, .moment[open] > summary::before { rotate: 45deg; }
summary.row:hover, .moment > summary:hover { background: var(--wash); }
.name { font-weight: 550; }
.name small, .count small, .who small, .who b { display: block; }
.name code, p code, .list code { padding: .05rem .3rem; border-radius: 4px; background: var(--wash); }
.count { text-align: right; line-height: 1.3; }
.count b { font-size: 1.15rem; }
b.broken, small.rising { color: var(--broken-ink); }
span.kept, small.falling { color: var(--kept); font-size: .82rem; font-weight: 600; }
.trend { display: flex; gap: .6rem; align-items: flex-end; line-height: 1; white-space: nowrap; }
.spark { display: flex; gap: 1px; align-items: flex-end; width: 9rem; min-width: 0; height: 1.7rem; }
.spark i { flex: 1; max-width: .8rem; min-height: 2px; }
.spark i.kept { background: var(--kept); opacity: .5; }
.spark i.on { background: var(--broken); }
.detail { padding: .6rem 1.1rem 1.1rem; background: var(--page); border-top: 1px solid var(--line); }
.detail > p { margin-bottom: .9rem; }
.moment { margin-top: .35rem; background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
.moment > summary { position: relative; display: flex; gap: 1rem; align-items: center; border-radius: 8px;
  padding: .45rem .9rem .45rem 2rem; white-space: nowrap; }
.moment > summary code { overflow: hidden; text-overflow: ellipsis; }
.moment > p { margin: .5rem .9rem .7rem; }
.steps li { display: grid; grid-template-columns: 8rem minmax(0, 1fr); gap: .1rem 1rem; padding: .45rem .9rem;
  border-top: 1px solid var(--line); border-left: 3px solid transparent; }
.steps { border-bottom: 1px solid var(--line); }
.who { font-size: .85rem; font-weight: 600; line-height: 1.35; }
.who b { color: var(--broken-ink); }
.steps .user pre, .steps .agent pre { font: inherit; font-size: .92rem; }
.steps .user { border-left-color: var(--focus); }
.steps .here { border-left-color: var(--broken); background: var(--broken-wash); }
.steps .skipped { display: block; padding-block: .15rem; color: var(--soft); font-size: .8rem; text-align: center; }
.advice { padding-left: 2.2rem; list-style: decimal; }
.advice > li + li { margin-top: .8rem; padding-top: .4rem; border-top: 1px solid var(--line); }
.advice ul, .advice summary { font-size: .9rem; }
.advice ul li + li { margin-top: .35em; }
.advice summary { width: fit-content; margin-top: .4rem; }
.advice pre { margin-top: .5rem; padding: .5rem .7rem; border-radius: 6px; background: var(--wash); }
.added { color: var(--kept); }
.removed { color: var(--broken-ink); }
.list li + li { margin-top: .4rem; }
@media (max-width: 44rem) {
  body { padding: 1.4rem .8rem; }
  h1 { font-size: 1.5rem; }
  .facts { grid-template-columns: 1fr 1fr; }
  .grid, .steps li { grid-template-columns: minmax(0, 1fr); }
  .row { grid-template-columns: minmax(0, 1fr) auto; }
  .name { grid-column: 1 / -1; }
  summary.row::before { top: 1.05rem; }
  .spark { width: 7rem; }
  .changes .bars span:first-child small { display: block; }
  .detail { padding-inline: .5rem; }
  .who small, .who b { display: inline; margin-left: .5rem; }
}
@media (forced-colors: active) { i { forced-color-adjust: none; } }
</style>`;
