// A rule that only the auditor can judge has one occasion in each audited session that had it, and none elsewhere.
import { keptResult } from "../platform/kept-results.ts";
import { memoized } from "../platform/memoized.ts";
import { ownerOf } from "../rulebook/checks-file.ts";
import { sentencesOf } from "../rulebook/directives.ts";
import { ruleId } from "../rulebook/ids.ts";
import type { InstructionFile } from "../rulebook/rule.ts";
import type { CountedSession, HeldRule } from "./counted.ts";
import type { Lineage } from "./lineage.ts";

const markOf = (id: string): string => id.slice(id.lastIndexOf("-"));
const markOfText = memoized((text: string) => markOf(ruleId(text)));
const keptMarks = keptResult("marks", (text: string) => sentencesOf(text).map((sentence) => markOfText(sentence.text)));
const marksIn = memoized((text: string) => keptMarks(text).join(""));

/** The auditor may cite any sentence, so a digest keeps a short hash of each: the project's, then the user's own. */
export function sentenceMarks(files: InstructionFile[]): string[] {
  const of = (owner: string): string =>
    files.map((file) => (ownerOf(file) === owner ? marksIn(file.text) : "")).join("");
  return [of("project"), of("user")];
}

export function hasSentence(marks: string[], { id, text }: Pick<HeldRule, "id" | "text">): boolean {
  return marks.some((each) => `${each}-`.includes(`${markOf(id)}-`) || each.includes(markOfText(text)));
}

/** Gives an audited session a kept occasion for each such rule that it was not found to break. */
export function auditedOccasions(lineages: Iterable<Lineage>): (session: CountedSession) => CountedSession {
  const judged = [...new Set(lineages)].filter((lineage) => lineage.judged.length > 0);
  const heldWith = memoized((rules: HeldRule[]) =>
    memoized((marks: string) => {
      const held = judged.flatMap(({ ids, latest, judged: wordings }) => {
        const listed = rules.find(({ id }) => ids.includes(id));
        if (listed) return listed.coded ? [] : listed;
        const found = [...wordings, latest].find((rule) => hasSentence([marks], rule));
        const rule = found ?? wordings.find((each) => each.judged === "everywhere");
        return rule ? { ...rule, coded: false, guard: undefined } : [];
      });
      return { held, all: [...new Set([...rules, ...held])] };
    }),
  );
  return (session) => {
    const [first, ...others] = session.works;
    if (!session.audited || !first || judged.length === 0) return session;
    const { held, all } = heldWith(session.rules)(session.audited.join(""));
    const broken = new Set(session.works.flatMap(({ rules }) => rules.map(({ rule }) => rule)));
    const kept = held.flatMap((rule) => (broken.has(rule) ? [] : { rule, applied: 1, broken: 0 }));
    return { ...session, rules: all, works: [{ ...first, rules: [...first.rules, ...kept] }, ...others] };
  };
}
