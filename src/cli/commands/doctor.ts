import type { Command } from "commander";
import { type Diagnosis, diagnose } from "../../doctor/diagnose.ts";
import type { Rung } from "../../routing/chain.ts";
import { defineCommand, workingFolder } from "../define.ts";
import { COMPILE_HINTS } from "../formats/shared.ts";
import { paint, respond, table } from "../output.ts";

const STATUS_COLOURS = { ok: "green", off: "yellow", fault: "red" } as const;
const AT_EXIT = {
  check: "the checks run, and their findings wait for /session-audit last",
  route: "the checks run, and their findings are routed",
  audit: "the checks and the auditor run, and their findings are routed",
  off: "nothing runs",
};

function block(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? [`${paint("bold", heading)}\n${lines.join("\n").replace(/^/gm, "  ")}`] : [];
}

function rungLines(rungs: Rung[]): string[] {
  const taker = rungs.find(({ fault }) => !fault);
  return rungs.map((rung) => {
    if (rung.fault) return `${paint("yellow", "skip")}  ${rung.target}: ${rung.fault}`;
    return rung === taker ? `${paint("green", "here")}  ${rung.target}` : paint("dim", `else  ${rung.target}`);
  });
}

function offLines(off: Diagnosis["rules"]["off"]): string[] {
  const reasons = [...new Set(off.map(({ reason }) => reason))];
  const idsFor = (reason: string): string[] => off.filter((rule) => rule.reason === reason).map(({ id }) => id);
  return reasons.map((reason) => `${idsFor(reason).join(", ")}: ${paint("dim", reason)}`);
}

function render({ project, parts, warnings, rules, destinations, exit, waiting, log }: Diagnosis): string {
  const partRows = parts.map(({ name, status, detail }) => [name, paint(STATUS_COLOURS[status], status), detail]);
  const ruleRows = rules.on.map(({ id, checked_by, reason }) => [id, checked_by, reason]);
  const none = rules.off.length > 0 ? "None. Write rules in CLAUDE.md, or set `preset: all` in the config" : "None";
  return [
    ...block(project, [table(["Part", "State", "Detail"], partRows)]),
    ...block("Warnings", warnings),
    ...block("Rules that are on", [ruleRows.length > 0 ? table(["Rule", "Checked by", "Why"], ruleRows) : none]),
    ...block("Compiling is due", rules.compile_due ? [COMPILE_HINTS[rules.compile_due]] : []),
    ...block("Rules that are off", offLines(rules.off)),
    ...block("Findings under your own rules go to", rungLines(destinations.configurator)),
    ...block("Findings under the project's rules go to", rungLines(destinations.project)),
    ...block("When a session ends unaudited", [`exit: ${exit} (${AT_EXIT[exit]})`]),
    ...block("Waiting", waiting),
    ...block(`Latest faults in ${log.path}`, log.lines),
  ].join("\n\n");
}

export function register(program: Command): void {
  defineCommand(program, {
    usage: "doctor",
    summary: "Show what is installed and reachable, which rules are on, and where findings would go",
    example: "doctor",
    exits: "0 audits can run; 1 a fault stops them",
  })
    .option("--cwd <dir>", "the project to look at")
    .action(async (options: { cwd?: string; json?: boolean }) => {
      const diagnosis = await diagnose(workingFolder(options));
      respond(options, diagnosis, render);
      if (diagnosis.parts.some(({ status }) => status === "fault")) process.exitCode = 1;
    });
}
