import { LANGUAGES } from "../../rules/code/file-types.ts";
import { type Atoms, isPath } from "./atoms.ts";
import { type Limits, mergeLimits, readTail } from "./tail.ts";

export interface Surroundings {
  leadIns: string[];
  /** Whether it opens a list item, a table row or a line of code, which a lead-in can govern. */
  listed: boolean;
  /** The sentence before it, and all that its passage has said so far. */
  before?: string;
  earlier: string;
  after: string[];
}

const CONDITIONAL = /^(?:when|whenever|if|during|while|unless|for|in|on|only)\b(?! every| each| all)/i;
const SPECIAL_CASE =
  /\b(?:releas(?:e|es|ing)|production|hotfix\w*|optional|tips?|suggestions?|recommend\w+|preferences|nice to have|troubleshooting|windows|macos|linux|contributors|for humans)\b/i;
const LANGUAGE_HEADING =
  /^(?:[\w ]+ \()?(typescript|python|go|rust|ruby|java|kotlin|swift|php|dart|elixir|css|sql)\)?(?: (?:code|style|rules|conventions|guidelines|files|standards|code style))?$/i;

/** The limits that a rule's headings put on it: "### Python", "When releasing:", "## `web/`". */
export function headingLimits(leadIns: string[], atoms: Atoms): Limits {
  return mergeLimits(
    ...leadIns.map((leadIn, index): Limits => {
      const masked = atoms.mask(leadIn.replace(/:$/, ""));
      const language = LANGUAGE_HEADING.exec(masked)?.[1]?.toLowerCase();
      if (language) return { extensions: LANGUAGES[language === "typescript" ? "javascript" : language] };
      const folders = atoms.in(masked).filter((atom) => isPath(atom) && atom.text.endsWith("/"));
      if (folders.length > 0 && masked.length < 40) return { files: folders.map(({ text }) => text) };
      if (masked.includes(" | ")) return {};
      if (/^(?:unit |e2e |writing )?test(?:s|ing)?(?: (?:rules|conventions|guidelines|style))?$/i.test(masked))
        return { underTests: true };
      if (/\bprefer(?:red|ably)\b/i.test(masked)) return { condition: leadIn };
      if (CONDITIONAL.test(masked))
        return readTail(masked.replace(/,? (?:never|do not|don't|always|you must|run)\b.*/i, ""), atoms);
      // The title names the project, whatever its words.
      return (index > 0 || !masked.includes(" ")) &&
        masked.length < 40 &&
        !/\b(?:is|are)\b/.test(masked) &&
        SPECIAL_CASE.test(masked)
        ? { condition: leadIn }
        : {};
    }),
  );
}
