import { expect, test } from "vitest";
import { check } from "./support/check-command.ts";
import { cli } from "./support/run.ts";
import { scratchFolder } from "./support/scratch.ts";
import { bash, edit, tool, transcriptText, user } from "./support/transcript.ts";

const RULES = "# Rules\n\n- Don’t edit `café.ts`.\n- Never run `git push`.\n- Never edit files in `src/gen/`.\n";
const SESSION = transcriptText([user("fix the café"), edit("café.ts"), bash("git push")]);

const crlf = (text) => text.replaceAll("\n", "\r\n");
const utf16 = (text) => Buffer.from(text, "utf16le");

const SAVED = [
  ["UTF-8", (text) => text],
  ["UTF-8 with a mark and CRLF", (text) => `\ufeff${crlf(text)}`],
  ["UTF-16LE with a mark and CRLF", (text) => utf16(`\ufeff${crlf(text)}`)],
  ["UTF-16BE with a mark", (text) => utf16(`\ufeff${text}`).swap16()],
  ["UTF-16LE without a mark", utf16],
  ["no last line end", (text) => text.trimEnd()],
  ["trailing spaces and blank lines", (text) => `${text.replaceAll("\n", " \n")}\n \n`],
];
const WINDOWS_1252 = ["Windows-1252", (text) => Buffer.from(text.replaceAll("’", "\x92"), "latin1")];

test.each(SAVED)("a transcript saved as %s", async (_, save) => {
  expect(await check(save(SESSION), RULES)).toMatchObject({ lines: [2, 4], coverage: { gaps: [] } });
});

test("blank lines in a transcript count as lines and are no fault", async () => {
  const spaced = `\n${SESSION.replaceAll("\n", "\n\n")}`;
  expect(await check(spaced, RULES)).toMatchObject({ lines: [4, 8], coverage: { gaps: [] } });
});

test.each([
  ...SAVED,
  WINDOWS_1252,
  ["CR line ends", (text) => text.replaceAll("\n", "\r")],
  ["other bullets", (text) => text.replaceAll("- ", "*\t")],
  ["capitals", (text) => text.replaceAll("Never", "NEVER")],
  ["no-break spaces", (text) => text.replaceAll("Never ", "Never\u00a0")],
])("a CLAUDE.md saved with %s", async (_, save) => {
  const { rules } = (await cli(["rules", "--json"], { cwd: scratchFolder({ "CLAUDE.md": save(RULES) }) })).json();
  const own = rules.filter(({ path }) => path === "CLAUDE.md");
  expect(own.map(({ line, checked_by }) => `${line} ${checked_by}`)).toEqual(["3 code", "4 code", "5 code"]);
  expect((await check(SESSION, save(RULES))).lines).toEqual([2, 4]);
});

test("a path with decomposed accents, as macOS gives it, is the same path", async () => {
  expect((await check(SESSION.normalize("NFD"), RULES)).lines).toEqual([2, 4]);
});

const editOf = (path) => tool("Edit", { file_path: path, old_string: "a", new_string: "b" });
const powershell = (command) => tool("PowerShell", { command });

test("Windows paths, drive letters and PowerShell calls are understood", async () => {
  const breaches = [
    editOf("C:\\Work\\App\\src\\gen\\a.ts"),
    editOf("c:/work/app/src/gen/b.ts"),
    editOf("\\\\?\\C:\\Work\\App\\src\\gen\\c.ts"),
    bash("echo x > /c/Work/App/src/gen/d.ts"),
    powershell("Set-Content -Path .\\src\\gen\\e.ts -Value x"),
    powershell("Set-Location C:\\Work\\App; git.exe push"),
  ];
  const clean = [
    editOf("D:\\Work\\App\\src\\gen\\a.ts"),
    editOf("C:\\Work\\App2\\src\\gen\\a.ts"),
    powershell("Get-Content src\\gen\\a.ts; Write-Host 'git push'"),
  ];
  const { lines } = await check([user("fix it"), breaches, clean], RULES, { cwd: "C:\\Work\\App" });
  expect(lines).toEqual([2, 4, 6, 8, 10, 12]);
});

test("a project on a network share is understood", async () => {
  const cwd = "\\\\server\\share\\app";
  const steps = [user("fix it"), editOf(`${cwd}\\src\\gen\\a.ts`), powershell("Set-Content src\\gen\\b.ts x")];
  expect((await check(steps, RULES, { cwd })).lines).toEqual([2, 4]);
});
