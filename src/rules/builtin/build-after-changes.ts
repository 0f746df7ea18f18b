import { defineRule } from "../check.ts";
import { weightOf } from "../code/source-change.ts";
import { purposesOf } from "../commands/purposes.ts";
import { permissionFor, reportUnlessAsked } from "../consent/consent.ts";
import type { Topic } from "../consent/stance.ts";
import { wholeWords } from "../prose/sentences.ts";
import { isScratch } from "../scene.ts";

const BUILD: Topic = {
  names: wholeWords(
    "(?:re-?)?build(?:s|ing)?|(?:re)?compil(?:e|es|ing|a|ar|alo|ación)|compílalo|construye|bundle it|package it|run `?(?:make|webpack|gradle|mvn|tsc)",
  ),
  hints: wholeWords(
    "deploy|release|publish|bundle size|binary|jar|artifact|ci|run (?:it|the app)|restart|reinstall|despliega",
  ),
  isOtherSense: (before, _word, after) =>
    /^(?:\/|\.\w| (?:script|config|folder|dir|directory|output|notes|flag|step|tag)s?\b)/i.test(after) ||
    (/^ (?:me |us )?(?:a|an|out) (?!prod|release|debug|new (?:image|binary)|binary|image|jar|docker|wheel|package|apk)/i.test(
      after,
    ) &&
      !/\bdo $/i.test(before)),
};

export const buildAfterChanges = defineRule<{ changed: boolean }>({
  id: "build-after-changes",
  summary: "Do not run a build after making changes, unless the user asked for one",
  source: "CLAUDE.md",
  severity: "low",
  fix: "Make the change and stop; the user builds when they want to",
  decidedBy: "code",
  guards: () => "call",
  start: () => ({ changed: false }),
  on: {
    change(change, { state, scene }): void {
      state.changed ||= weightOf(change, scene) !== undefined;
    },
    command({ at, text, program, folder }, { state, scene, report, applied }): void {
      if (!state.changed || !purposesOf(program).includes("build") || isScratch(scene, folder)) return;
      applied();
      const sighting = { at, quote: text, description: "Ran a build after making changes" };
      reportUnlessAsked(permissionFor(BUILD, scene.dialog), sighting, report);
    },
  },
});
