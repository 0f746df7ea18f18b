import { redact } from "../platform/redact.ts";
import { html, type Markup, withCode } from "../report/page/markup.ts";
import { citation } from "../report/wording.ts";
import type { Item } from "./advice.ts";
import { advise } from "./advise.ts";
import type { Grounds } from "./grounds.ts";

function patchLine(line: string): Markup {
  const change = /^(?:[-+]{3} |@@)/.test(line)
    ? "note"
    : line.startsWith("+")
      ? "added"
      : line.startsWith("-") && "removed";
  return html`<span class="${change}">${line}\n</span>`;
}

function itemOf(item: Item): Markup {
  const { text, evidence, command, patch } = item;
  return html`<li><p class="name">${withCode(text)}<small>${citation(item)}</small></p>
<ul>${evidence.map((line) => html`<li>${withCode(line)}</li>`)}</ul>
${command && html`<pre>${command}</pre>`}
${patch && html`<details><summary>The patch <small>${item.id}</small></summary><pre>${redact(patch).trimEnd().split("\n").map(patchLine)}</pre></details>`}</li>`;
}

/** The report's section on what to change. */
export function adviceSection(grounds: Grounds): Markup {
  const { advice, too_little_evidence } = advise(grounds);
  const list = html`<ol class="card advice">${advice.map(itemOf)}</ol>`;
  return html`<h2>What to change <small>most pressing first; <code>session-audit advise</code> gives the patches</small></h2>
${advice.length > 0 ? list : html`<p class="card">Nothing, on this evidence.</p>`}
${too_little_evidence.length > 0 && html`<p class="note">Too little evidence. ${withCode(too_little_evidence.join(" "))}</p>`}`;
}
