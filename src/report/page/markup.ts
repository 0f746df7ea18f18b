import { printable } from "../../platform/text.ts";

/** Text that is already HTML. Only `html` makes it, so no string can reach the page unescaped. */
class Markup {
  constructor(readonly source: string) {}
}

export type { Markup };

type Part = Markup | string | number | false | undefined | Part[];

function sourceOf(part: Part): string {
  if (part instanceof Markup) return part.source;
  if (Array.isArray(part)) return part.map(sourceOf).join("");
  if (part === false || part === undefined) return "";
  return printable(String(part)).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

export function html(literals: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(literals.reduce((whole, literal, index) => whole + sourceOf(parts[index - 1]) + literal));
}

export function withCode(text: string): (string | Markup)[] {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? html`<code>${part}</code>` : part));
}
