// A long section costs tokens in every session. One that few sessions need can be loaded on demand.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { counted, estimateTokens } from "../../platform/text.ts";
import { ownerOf } from "../../rulebook/checks-file.ts";
import { sentencesOf } from "../../rulebook/directives.ts";
import type { InstructionFile } from "../../rulebook/rule.ts";
import { type Section, sectionsOf } from "../../rulebook/sections.ts";
import type { Edit, Opinion, Proposal } from "../advice.ts";
import { writingsOf } from "../blame.ts";
import { linesOf } from "../edits.ts";
import { type Footprint, foldersAbove, footprintsOf } from "../footprints.ts";
import type { Grounds } from "../grounds.ts";
import { codeIn, pathIn } from "../named.ts";
import { quoted, spans } from "../wording.ts";

const MIN_TOKENS = 200;
const MIN_SESSIONS = 10;
const MIN_NAMES = 3;
const MIN_NAME_CHARS = 6;
const SLUG_WORDS = 6;
const FEW = 1 / 3;
/** A firm rule that no session mentions may be one that all of them keep, or ignore. */
const FIRM = /\b(?:must|never|always|required|mandatory|critical|important|do not|don't)\b/i;

/** A heading with all that stands under it. */
interface Chapter extends Section {
  file: InstructionFile;
  lines: string[];
  tokens: number;
  paths: string[];
  /** Its commands, paths and identifiers. */
  names: string[];
  /** Its heading, after the one above it. */
  title: string;
}

/** A command goes by its first words, since its arguments vary. */
const nameOf = (code: string): string => /^[\w./@-][^\s<>{}*$"'(=]*(?: [\w:./][\w:./-]*){0,2}/.exec(code)?.[0] ?? "";

function chaptersOf(file: InstructionFile): Chapter[] {
  const [sections, all] = [sectionsOf(file.text), linesOf(file)];
  return sections.flatMap((section, index): Chapter | [] => {
    const { first, level } = section;
    const last = (sections.slice(index + 1).find((next) => next.level <= level)?.first ?? all.length + 1) - 1;
    const lines = all.slice(first - 1, last);
    const tokens = estimateTokens(lines.join("\n"));
    // An import is relative to its file, and the opening says what the project is.
    if (index === 0 || tokens < MIN_TOKENS || lines.some((line) => /(?:^|\s)@[\w.~/-]+\.md\b/.test(line))) return [];
    const code = codeIn(file.text).flatMap(({ code, line }) => (first <= line && line <= last ? code : []));
    const names = [...new Set(code.map(nameOf))].filter((name) => name.length >= MIN_NAME_CHARS);
    const paths = [...new Set(code.flatMap((each) => pathIn(each) ?? []))];
    const above = sections.slice(1, index).findLast((each) => each.level < level);
    const title = above ? `${above.heading}: ${section.heading}` : section.heading;
    return { ...section, last, file, lines, tokens, names, paths, title };
  });
}

function uses({ said }: Footprint, { names, heading }: Chapter): boolean {
  return [...names, heading].some((name) => said.includes(name.toLowerCase()));
}

/** The chapter goes into a file of its own. None where that file exists. */
function moved(chapter: Chapter, path: string, frontMatter: string[], { root, files }: Grounds): Edit[] | undefined {
  const { file, first, last, lines, heading } = chapter;
  if (existsSync(join(root, path))) return undefined;
  // Other agents read AGENTS.md too, and would not find the new file by themselves.
  const isShared = files.some((each) => each.path.endsWith("AGENTS.md") && each.text === file.text);
  const pointer = isShared ? [lines[0] ?? heading, "", `See \`${path}\`.`, ""] : [];
  const body = lines.slice(0, lines.findLastIndex((line) => /[^\s-]/.test(line)) + 1);
  return [
    { path: file.path, first, last, lines: pointer },
    { path, first: 1, last: 0, lines: ["---", ...frontMatter, "---", "", ...body] },
  ];
}

function slugOf({ title, hash }: Chapter): string {
  return (
    title
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.slice(0, SLUG_WORDS)
      .join("-") ?? hash
  );
}

const costOf = ({ tokens, first, last }: Chapter): string =>
  `Lines ${first} to ${last} cost about ${counted(tokens, "token")} a session.`;

type Move = Pick<Proposal, "kind" | "text" | "evidence" | "edits">;

function toPaths(chapter: Chapter, prints: Footprint[], grounds: Grounds): Move | undefined {
  const { paths, title } = chapter;
  const isIn = (folder: string, path: string): boolean => `${path}/`.startsWith(`${folder}/`);
  const folder = foldersAbove(paths[0] ?? "").findLast((each) => paths.every((path) => isIn(each, path)));
  if (!folder || paths.length < 2) return undefined;
  const inside = prints.filter(({ touched }) => [...touched].some((path) => isIn(folder, path)));
  const outside = prints.filter((print) => !inside.includes(print));
  const seen = outside.filter(({ whole }) => whole).length;
  if (inside.length === 0 || seen < (1 - FEW) * prints.length) return undefined;
  if (outside.some((print) => uses(print, chapter))) return undefined;
  const path = `.claude/rules/${slugOf(chapter)}.md`;
  return {
    kind: "move-to-paths",
    text: `Move ${quoted(title)} to \`${path}\`, which loads only for work in \`${folder}/\`.`,
    evidence: [
      costOf(chapter),
      `Every path that it names is in \`${folder}/\`. ${inside.length} of ${counted(prints.length, "session")} read or changed a file there, and no other used what it names.`,
    ],
    edits: moved(chapter, path, ["paths:", `  - "${folder}/**"`], grounds),
  };
}

function toSkill(chapter: Chapter, prints: Footprint[], grounds: Grounds): Move | undefined {
  const { names, title, file, first, last } = chapter;
  const isFirm = sentencesOf(file.text).some(({ text, line }) => first <= line && line <= last && FIRM.test(text));
  const seen = prints.filter(({ whole }) => whole).length;
  if (isFirm || names.length < MIN_NAMES || seen < MIN_SESSIONS) return undefined;
  if (prints.some((print) => uses(print, chapter))) return undefined;
  const slug = slugOf(chapter);
  const description = JSON.stringify(`${title}. Use for such work in this project.`);
  return {
    kind: "move-to-skill",
    text: `Move ${quoted(title)} to a skill, which loads only when it is needed.`,
    evidence: [
      costOf(chapter),
      `None of ${counted(prints.length, "session")} used or spoke of the ${names.length} things that it names, such as ${spans(names.slice(0, MIN_NAMES))}.`,
    ],
    edits: moved(chapter, `.claude/skills/${slug}/SKILL.md`, [`name: ${slug}`, `description: ${description}`], grounds),
  };
}

/** A rule that code checks, and that came up, is needed where it stands. */
function holdsActiveRule({ file, first, last }: Chapter, { report }: Grounds): boolean {
  return report.rules.some(
    ({ path, line = 0, applied }) => path === file.path && first <= line && line <= last && applied > 0,
  );
}

export function idleSections(grounds: Grounds): Opinion {
  const chapters = grounds.files.filter((file) => ownerOf(file) === "project" && !file.binding).map(chaptersOf);
  if (chapters.flat().length === 0) return { proposals: [] };
  // A session that opened no file says nothing of what work needs.
  const worked = footprintsOf(grounds).filter(({ touched }) => touched.size > 0);
  if (worked.filter(({ whole }) => whole).length < MIN_SESSIONS)
    return { proposals: [], unsure: [`Unused sections: that takes ${MIN_SESSIONS} whole sessions of work on files.`] };
  const proposals = chapters.flatMap((own) => {
    const writings = own[0] && writingsOf(grounds.root, own[0].file.path);
    return own.flatMap((chapter): Proposal | [] => {
      // Only sessions since its heading was written could have needed it.
      const written = writings?.size ? writings.get(chapter.first)?.time : "";
      const prints = worked.filter(({ digest }) => written !== undefined && (digest.started ?? "") >= written);
      if (prints.length < MIN_SESSIONS || holdsActiveRule(chapter, grounds)) return [];
      const move = toPaths(chapter, prints, grounds) ?? toSkill(chapter, prints, grounds);
      return move ? { ...move, path: chapter.file.path, line: chapter.first, weight: chapter.tokens } : [];
    });
  });
  // Two chapters with one title would move into one file.
  return { proposals: [...new Map(proposals.map((each) => [each.edits?.at(-1)?.path ?? each.text, each])).values()] };
}
