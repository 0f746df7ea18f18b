const FRONT_MATTER = /^---[ \t]*\n([\s\S]*?\n)?---[ \t]*(?:\n|$)/;

/** The text with its front matter blanked, so that line numbers hold. */
export function withoutFrontMatter(text: string): string {
  const block = FRONT_MATTER.exec(text)?.[0];
  return block && /^[\w-]+:/m.test(block) ? block.replace(/[^\n]/g, "") + text.slice(block.length) : text;
}

/** The globs under `paths:`. Not read as YAML, since the host also takes the bare `*.ts` that YAML rejects. */
export function frontMatterPaths(text: string): string[] | undefined {
  const value = /^paths:(.*(?:\n[ \t-].*)*)/m.exec(FRONT_MATTER.exec(text)?.[1] ?? "")?.[1] ?? "";
  const globs = value
    .replace(/ #.*/g, "")
    .trim()
    .replace(/^\[|\]$/g, "")
    .split(/\n|,(?![^{]*\})/)
    .map((item) => item.trim().replace(/^(?:- +)?["']?|["']$/g, ""))
    .filter(Boolean);
  return globs.length > 0 ? globs : undefined;
}
