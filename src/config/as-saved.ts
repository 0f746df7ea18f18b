// What editors, web pages and chat windows do to YAML. Every line keeps its number.

const ODD_SPACES = /[\u00a0\u2007\u202f\u3000]/g;
const INVISIBLE = /[\u200b\u2060\ufeff]/g;
const FENCED = /^(\s*)(?:`{3,}|~{3,})[ \w]*(\n[\s\S]*\n) *(?:`{3,}|~{3,})\s*$/;

export function plainYaml(saved: string): string {
  const text = saved.replace(ODD_SPACES, " ").replace(INVISIBLE, "").replace(FENCED, "$1$2");
  // Beside lines that spaces indent, a tab has no known width; the parser then names it.
  return /^ +[^\s#]/m.test(text) ? text : text.replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length));
}

/** Without the curly quotes that a word processor put in place of straight ones. */
export function unquoted(value: string): string {
  return /^[“„‘](.*)[”“’]$/.exec(value)?.[1] ?? value;
}
