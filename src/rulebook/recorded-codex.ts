// Codex records its instruction files as one text, without their names. Today's files tell which part is whose.
import type { InstructionFile } from "./rule.ts";

/** Where a file starts in the text, and the least that it takes up. One that `mayDiffer` today is known by its first line. */
function locate(
  text: string,
  file: InstructionFile,
  from: number,
  mayDiffer: boolean,
): { at: number; length: number } | undefined {
  const whole = file.text.trim();
  for (const part of mayDiffer ? [whole, whole.split("\n", 1).join("")] : [whole]) {
    const at = part ? `\n\n${text}\n`.indexOf(`\n\n${part}\n`, from) : -1;
    if (at !== -1) return { at, length: part.length };
  }
  return undefined;
}

/** Cuts a record into the `files` that it was made of, which come in Codex's order. What none claims goes to `fallback`. */
export function splitRecord(text: string, files: InstructionFile[], fallback: InstructionFile): InstructionFile[] {
  const starts: { at: number; file: InstructionFile }[] = [];
  let from = 0;
  for (const file of files) {
    const place = locate(text, file, from, file.scope === "project");
    if (!place) continue;
    starts.push({ at: place.at, file });
    from = place.at + place.length;
  }
  const [first] = starts;
  if (first?.file.path === fallback.path) first.at = 0;
  else if (first?.at !== 0) starts.unshift({ at: 0, file: fallback });
  return starts.map(({ at, file }, index) => ({
    ...file,
    text: text.slice(at, starts[index + 1]?.at).trim(),
    onDisk: files.includes(file) ? file.text : file.onDisk,
  }));
}
