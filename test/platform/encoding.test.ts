import fc from "fast-check";
import { expect, test } from "vitest";
import { configMentions } from "../../src/config/files.ts";
import { decodeText, encodeAfter } from "../../src/platform/encoding.ts";
import { scratchFolder } from "../support/scratch.ts";

const utf16 = (text) => Buffer.from(text, "utf16le");
const SAVED = Object.entries({
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a mark": (text) => Buffer.from(`\ufeff${text}`),
  "UTF-16LE": utf16,
  "UTF-16BE": (text) => utf16(text).swap16(),
  "UTF-16LE with a mark": (text) => utf16(`\ufeff${text}`),
  "UTF-16BE with a mark": (text) => utf16(`\ufeff${text}`).swap16(),
  "Windows-1252": (text) => Buffer.from(text.replaceAll("’", "\x92"), "latin1"),
});
const TEXTS = [
  "",
  "a: é\n",
  "- Don’t edit café.ts\n",
  '<meta charset="windows-1252"> é\n',
  `${"plain words\n".repeat(30_000)}é\n`,
];

test.each(SAVED)("text saved as %s reads back", (_, save) => {
  for (const text of TEXTS) expect(decodeText(save(text)).slice(-99)).toBe(text.slice(-99));
});

test.each(SAVED)("what is added to a file in %s is in that encoding", (_, save) => {
  const old = save("- café\n");
  expect(Buffer.concat([old, encodeAfter(old, "- don’t\n")])).toEqual(save("- café\n- don’t\n"));
});

test.each(["BMW rules: é\n", "\x1b[31m é\x1b[0m\n"])("%j, which looks like a binary file, is read as UTF-8", (text) => {
  expect(decodeText(Buffer.from(text))).toBe(text);
});

test("any text in UTF-8 reads back", () => {
  const texts = fc.string({ unit: "grapheme", maxLength: 40 }).map((text) => `- ${text}`);
  const readsBack = (text) => decodeText(Buffer.from(text)) === text;
  fc.assert(fc.property(texts, readsBack), { seed: 1, numRuns: 300 });
});

test.each(SAVED)("a hook finds a word in a config saved as %s", (_, save) => {
  const cwd = scratchFolder({ ".config/session-audit/config.yml": save("# reminders, café\r\nguard: {}\r\n") });
  expect(["guard", "reminders"].map((word) => configMentions(cwd, word))).toEqual([true, false]);
});
