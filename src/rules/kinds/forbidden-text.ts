import { defineKind } from "../check.ts";
import { extensionOf, isCode, isTest } from "../code/file-types.ts";
import { matchesGlobs } from "../code/globs.ts";
import { codeLines, newLines } from "../code/lines.ts";
import { tokenOf } from "../code/tokens.ts";
import { consentTo, literalTopic, reportUnlessAsked } from "../consent/consent.ts";
import type { OptionsOf } from "../kind-options.ts";
import { inProject } from "../scene.ts";
import { codeList } from "./shared.ts";

export type ForbiddenTextOptions = OptionsOf<"forbidden-text">;

function covers({ files, except = [], extensions, tests }: ForbiddenTextOptions, path: string): boolean {
  if (matchesGlobs(except, path) || (tests && isTest(path) !== (tests === "only"))) return false;
  if (files && !matchesGlobs(files, path)) return false;
  return extensions
    ? extensions.includes(extensionOf(path))
    : isCode(path) || (files?.some((glob) => /\.\w+$/.test(glob)) ?? false);
}

export const forbiddenText = defineKind<{ hadIt: string[]; takenOut: string[] }, ForbiddenTextOptions>({
  id: "forbidden-text",
  summary: "Text that must not be added to code",
  severity: "med",
  fix: "Take it out, and mend what it was covering for",
  explain: ({ texts: banned, files, except, extensions, tests }) =>
    `never add ${codeList(banned)} to ${files ? codeList(files) : "code"}${extensions ? ` (.${extensions.join(", .")})` : ""}` +
    `${tests ? `, ${tests} in tests` : ""}${except ? `, except in ${codeList(except)}` : ""}`,
  guards: () => "call",
  start: () => ({ hadIt: [], takenOut: [] }),
  on: {
    read({ path, ending }, { state, options: { texts: banned } }): void {
      const had = !state.hadIt.includes(path) && banned.some((text) => ending.output.includes(tokenOf(text).stem));
      if (had) state.hadIt = [...state.hadIt.slice(-30), path];
    },
    change({ at, path: absolute, added, removed }, { state, options: wanted, scene, report, applied }): void {
      const path = inProject(scene, absolute);
      const gone = wanted.texts.some((text) => removed?.includes(tokenOf(text).stem))
        ? (removed?.split("\n") ?? [])
        : [];
      const takenOut = gone.filter(
        (line) =>
          line.length < 200 && !added?.includes(line) && wanted.texts.some((text) => line.includes(tokenOf(text).stem)),
      );
      if (takenOut.length > 0) state.takenOut = [...state.takenOut, ...takenOut].slice(-10);
      if (!added || path === undefined || !covers(wanted, path)) return;
      applied();
      for (const text of wanted.texts) {
        const token = tokenOf(text);
        if (!added.includes(token.stem) || !token.fits(path)) continue;
        const having = codeLines(added, path).filter(token.isIn);
        // A line that was only reworded, or moved, adds nothing.
        if (having.length <= codeLines(removed ?? "", path).filter(token.isIn).length) continue;
        const [line] = newLines(having, [removed, ...state.takenOut].join("\n"));
        if (!line) continue;
        const rewrote =
          removed === undefined && state.hadIt.includes(absolute)
            ? "The file was rewritten whole. Was this in it before?"
            : undefined;
        const inlineTest =
          wanted.tests === "except" &&
          path.endsWith(".rs") &&
          /#\[(?:cfg\(test\)|(?:tokio::)?test)\]|assert/.test(added);
        const sighting = {
          at,
          quote: line.text,
          description: `Added \`${text}\` to code`,
          doubt: inlineTest ? "Is this in a test?" : rewrote,
        };
        reportUnlessAsked(
          consentTo(
            literalTopic(
              [token.spoken],
              ["", "s"].map((plural) => token.spoken.replace(".", " ") + plural),
            ),
            scene.dialog,
          ),
          sighting,
          report,
        );
        return;
      }
    },
  },
});
