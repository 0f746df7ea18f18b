import { asObject, type JsonObject, stringsIn } from "./json.ts";
import { library } from "./libraries.ts";

const FRONT_MATTER = /^---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/;

/** The host accepts values that YAML does not, such as `description: Use when: …` and `paths: *.ts`. */
function readLoosely(text: string): JsonObject {
  const entries = text.split(/\n(?=[\w-]+:)/).flatMap((entry) => {
    const [, key, value = ""] = /^([\w-]+):([\s\S]*)/.exec(entry) ?? [];
    return key ? [[key, value.trim().replace(/^[>|][+-]?\s+|^["']|["']$/g, "")]] : [];
  });
  return Object.fromEntries(entries);
}

function readFields(text: string): JsonObject {
  try {
    const document = library("yaml").parseDocument(text, { logLevel: "silent" });
    return document.errors.length > 0 ? readLoosely(text) : asObject(document.toJS());
  } catch {
    return readLoosely(text);
  }
}

/** Text between two rules is front matter only where it has a key. */
function blockOf(text: string): { whole: string; inner: string } {
  const [whole = "", inner = ""] = FRONT_MATTER.exec(text) ?? [];
  return inner.trim() === "" || /^["']?[\w-]+["']?:/m.test(inner) ? { whole, inner } : { whole: "", inner: "" };
}

export function splitFrontMatter(text: string): { fields: JsonObject; body: string } {
  const { whole, inner } = blockOf(text);
  return { fields: inner ? readFields(inner) : {}, body: text.slice(whole.length) };
}

/** The text with its front matter blanked, so that line numbers hold. */
export function withoutFrontMatter(text: string): string {
  const { whole } = blockOf(text);
  return whole.replace(/[^\n]/g, "") + text.slice(whole.length);
}

/** The globs under `paths:`, as a list or with commas between. */
export function frontMatterPaths(text: string): string[] | undefined {
  const { paths } = splitFrontMatter(text).fields;
  const written =
    typeof paths === "string"
      ? paths
          .replace(/(?:^| )#.*/gm, "")
          .trim()
          .replace(/^\[|\]$/g, "")
      : paths;
  const globs = stringsIn(written)
    .flatMap((value) => value.split(/\n|,(?![^{]*\})/))
    .map((item) => item.trim().replace(/^(?:- +)?["']?|["']$/g, ""))
    .filter(Boolean);
  return globs.length > 0 ? globs : undefined;
}
