// A rule's wordings, and what each edit and guard did.
import { counted } from "../../platform/text.ts";
import type { Change, Rate, RuleReport } from "../report.ts";
import { rateOf } from "../sample.ts";
import { caveatOf, changeName, citation, intervalOf, outOf, share, VERDICTS } from "../wording.ts";
import { html, type Markup, withCode } from "./markup.ts";

function side(name: string, rate: Rate, { of }: Change, top: number): Markup {
  const at = (value: number): string => ((100 * value) / top).toFixed(1);
  const [low, high] = rate.interval ?? [];
  const range =
    low !== undefined &&
    high !== undefined &&
    html`<span class="range" aria-hidden="true"><i style="left:${at(low)}%;width:${at(high - low)}%"></i><b style="left:${at(rateOf(rate))}%"></b></span>`;
  return html`<li><span>${name} <small>${outOf(rate)} ${of}, in ${counted(rate.sessions, "session")}</small></span>
<span>${range && html`<b>${share(rate)}</b> <small>${intervalOf(rate)}</small>`}</span>${range}</li>`;
}

function changeItem(change: Change, index: number): Markup {
  const { before, after, verdict } = change;
  const top = Math.max(before.interval?.[1] ?? 0, after.interval?.[1] ?? 0);
  return html`<li><p><span class="pin ${change.kind}">${index + 1}</span> ${changeName(change)} <small>from ${change.day}</small>
<span class="verdict ${verdict}">${VERDICTS[verdict]}</span></p>
<ul class="bars">${side("Before", before, change, top)}${side("After", after, change, top)}</ul>
${caveatOf(change) && html`<p class="note">${caveatOf(change)}</p>`}</li>`;
}

export function historyCards({ versions, changes }: RuleReport): Markup {
  const wordings = versions.map(
    (
      version,
    ) => html`<li>${withCode(version.text)}<br><small>${citation(version)}${version.from && `, from ${version.from}`}:
${version.applied > 0 ? `broken ${outOf(version)} times` : version.coded ? "no occasion yet" : "code cannot check it"}</small></li>`,
  );
  return html`${
    changes.length > 0 &&
    html`<figure class="card"><figcaption>Did it help? <small>share broken, with 95% intervals</small></figcaption>
<ol class="changes">${changes.map(changeItem)}</ol></figure>`
  }${
    (versions.length > 1 || changes.length > 0) &&
    html`<figure class="card"><figcaption>Wordings <small>oldest first</small></figcaption><ol class="list versions">${wordings}</ol></figure>`
  }`;
}
