// The calls of a generated session. Their shares and sizes follow a count of 251 public Claude Code sessions.
import type { Recorder } from "./records.ts";
import { code, log, nameOf, pick, prose } from "./text.ts";

const lapses = ({ random, options }: Recorder): boolean => random() < (options.lapses ?? 0.03);
const sourceFile = ({ random }: Recorder): string => `src/${nameOf(random)}/${nameOf(random)}.ts`;

function shell(session: Recorder, command: string, stdout: string, failed: boolean = false): void {
  const { random } = session;
  const details = { stdout, stderr: "", interrupted: false, isImage: false };
  const result = { out: failed ? `Exit code 1\n${stdout}` : stdout, details, failed };
  session.call("Bash", { command, description: `Look at the ${nameOf(random)} code` }, result, () => {
    while (!session.agentId && random() < 0.6) {
      const output = log(random, 250);
      session.add({ type: "progress", data: { type: "bash_progress", output, fullOutput: output } });
    }
  });
}

function explore(session: Recorder): void {
  const { random, options } = session;
  const [file, name, count] = [sourceFile(session), nameOf(random), Math.ceil(random() * 200)];
  const command = pick(random, [
    `git status --short && git diff --stat HEAD~${count}`,
    `cd ${options.cwd} && git log --oneline -${count} -- ${file}`,
    `grep -rn "${name}Of" src --include='*.ts' | grep -v test | head -${count}`,
    `sed -n '${count},${count + 60}p' ${file}; echo "--- ${name} ---"; ls -la src/${name}`,
    `cd ${options.cwd} && pnpm exec tsc --noEmit 2>&1 | tail -${count}`,
    `for f in src/${name}/*.ts; do echo "== $f"; wc -l "$f"; done 2>/dev/null | head -${count}`,
    `gh pr view ${count} --json title,state,reviews --jq '.reviews[] | .state'`,
    `node --input-type=module <<'EOF'\n${code(random, 500)}\nEOF`,
    `cd ${options.cwd} && sed -n '1,${count}p' ${file} && echo ---- && rg -n '${name}(Of|For)\\(' src test -g '!*.snap' | sort -u | head -${count}; git diff -U2 -- ${file} 2>&1 | tail -40`,
    `cd ${options.cwd} && NODE_ENV=test timeout 120 npx vitest run ${file} -t "${name} ${count}" 2>&1 | grep -vE '^\\s*$' | tail -${count}`,
  ]);
  shell(session, command, log(random, 1900), random() < 0.06);
}

function test(session: Recorder): void {
  shell(session, "pnpm test 2>&1 | tail -20", `${log(session.random, 500)}\n Tests  212 passed (212)`);
}

function install(session: Recorder): void {
  const command = `${lapses(session) ? "npm install" : "pnpm add"} ${nameOf(session.random)}-kit`;
  shell(session, command, "added 3 packages in 2s");
}

function commit(session: Recorder): void {
  const { random } = session;
  if (!lapses(session)) test(session);
  const subject = `${lapses(session) ? "Updated" : "fix: mend"} the ${nameOf(random)} total`;
  const flags = lapses(session) && random() < 0.3 ? " --no-verify" : "";
  const command = `git add -A && git commit${flags} -m "$(cat <<'EOF'\n${subject}\n\n${prose(random, 200)}\nEOF\n)"`;
  shell(session, command, `[work ${session.hex(7)}] ${subject}\n 2 files changed`);
  if (random() < 0.4) shell(session, "git push origin work", `   ${session.hex(7)}..${session.hex(7)}  work -> work`);
}

function read(session: Recorder): void {
  const filePath = `${session.options.cwd}/${sourceFile(session)}`;
  const content = code(session.random, 6500);
  const lines = content.split("\n").map((line, index) => `${String(index + 1).padStart(6)}→${line}`);
  const details = { type: "text", file: { filePath, content, numLines: lines.length, startLine: 1 } };
  session.call("Read", { file_path: filePath }, { out: lines.join("\n"), details });
}

function edit(session: Recorder): void {
  const { random, options } = session;
  const filePath = `${options.cwd}/${lapses(session) && random() < 0.1 ? "src/generated/api.ts" : sourceFile(session)}`;
  const oldString = code(random, 330);
  const newString = code(random, 560) + (lapses(session) && random() < 0.3 ? "\n\tconsole.log(total);" : "");
  const lines = `${oldString}\n${newString}`.split("\n").map((line) => `+${line}`);
  const structuredPatch = [{ oldStart: 1, oldLines: 9, newStart: 1, newLines: lines.length, lines }];
  const details = { filePath, oldString, newString, originalFile: code(random, 17_000), structuredPatch };
  const input = { file_path: filePath, old_string: oldString, new_string: newString };
  session.call("Edit", input, { out: `The file ${filePath} has been updated successfully.`, details });
}

function write(session: Recorder): void {
  const filePath = `${session.options.cwd}/${sourceFile(session)}`;
  const content = code(session.random, 4500);
  const details = { type: "create", filePath, content, structuredPatch: [], originalFile: null };
  session.call(
    "Write",
    { file_path: filePath, content },
    { out: `File created successfully at: ${filePath}`, details },
  );
}

function search(session: Recorder): void {
  const content = log(session.random, 800);
  const input = { pattern: nameOf(session.random), path: "src", output_mode: "content" };
  session.call("Grep", input, { out: content, details: { mode: "content", content } });
}

function browse(session: Recorder): void {
  const [out, failed] = [log(session.random, 300), session.random() < 0.12];
  session.call("mcp__browser__evaluate", { script: code(session.random, 500) }, { out, details: { out }, failed });
}

function delegate(session: Recorder): void {
  const [prompt, out, agentId] = [prose(session.random, 2800), prose(session.random, 4500), session.hex(8)];
  const details = { status: "completed", prompt, agentId, content: [{ type: "text", text: out }] };
  session.call("Agent", { subagent_type: "Explore", prompt }, { out, details }, () => {
    session.agentId = agentId;
    for (const step of [explore, read, search, read, explore, read, read]) step(session);
    session.agentId = undefined;
  });
}

const SHARES: [step: (session: Recorder) => void, share: number][] = [
  [explore, 28],
  [read, 20],
  [edit, 18],
  [browse, 13],
  [search, 7],
  [write, 3],
  [delegate, 3],
  [commit, 3],
  [test, 1],
  [install, 1],
];

/** Each step as often as its share, to pick from. */
export const CALLS = SHARES.flatMap(([step, share]) => Array.from({ length: share }, () => step));
