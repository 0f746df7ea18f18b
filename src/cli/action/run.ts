import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { errorMessage } from "../../platform/errors.ts";
import { writeAtomic } from "../../platform/files.ts";
import { openRun } from "../../trace/run.ts";
import { scanRun } from "../../trace/scan.ts";
import { annotation, asAnnotations } from "../formats/github.ts";
import { asSarif } from "../formats/sarif.ts";
import { exitCodeOf, runGate } from "../gate/gate.ts";
import { warn } from "../output.ts";
import { readInputs } from "./inputs.ts";
import { failureSummary, jobSummary } from "./summary.ts";

const PERSONAL_FOLDERS = [
  "XDG_CONFIG_HOME",
  "XDG_STATE_HOME",
  "CLAUDE_CONFIG_DIR",
  "CODEX_HOME",
  "PI_CODING_AGENT_DIR",
];

interface Outcome {
  code: number;
  annotations: string;
  summary: string;
  /** Only numbers, so that no value can add a line to the runner's file. */
  counts: Record<string, number>;
}

async function checkRun(): Promise<Outcome> {
  const { transcripts, sarifFile, options } = readInputs();
  const gate = await runGate(transcripts, options);
  const read = gate.sessions.map(({ result }) => result.session.transcript);
  const scan = scanRun(read.length > 0 ? openRun(read) : { attempts: [] }, warn);
  if (sarifFile) writeAtomic(sarifFile, `${JSON.stringify(asSarif(gate), null, 2)}\n`);
  const broken = new Set(gate.sessions.flatMap(({ result }) => result.failures.map(({ rule_id }) => rule_id)));
  return {
    code: exitCodeOf(gate),
    annotations: asAnnotations(gate),
    summary: jobSummary(gate, scan, options.rulesFrom),
    counts: { "broken-rules": broken.size, "failed-calls": scan.failure_count ?? 0 },
  };
}

function notChecked(error: unknown): Outcome {
  const reason = errorMessage(error);
  const annotations = annotation("error", { title: "Not checked" }, reason);
  return { code: 2, annotations, summary: failureSummary([reason]), counts: {} };
}

/** Runs the gate as a step of a GitHub workflow, and gives its exit code. */
export async function runAction(): Promise<number> {
  const { GITHUB_STEP_SUMMARY: summaryFile, GITHUB_OUTPUT: outputFile, RUNNER_TEMP: temp } = process.env;
  // The agent ran as this same user, so a personal rule, setting or dismissal on the runner may be its work.
  const empty = mkdtempSync(join(temp || tmpdir(), "session-audit-"));
  for (const name of PERSONAL_FOLDERS) process.env[name] = empty;
  const { code, annotations, summary, counts } = await checkRun().catch(notChecked);
  rmSync(empty, { recursive: true, force: true });
  process.stdout.write(`${annotations}\n`);
  if (summaryFile) appendFileSync(summaryFile, summary);
  const outputs = Object.entries({ passed: code === 0, ...counts }).map(([name, value]) => `${name}=${value}\n`);
  if (outputFile) appendFileSync(outputFile, outputs.join(""));
  return code;
}
