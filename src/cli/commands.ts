import type { Command } from "commander";

export type Commands = Record<string, () => Promise<{ register(program: Command): void }>>;

/** In the order that help lists them. Only the one that was asked for is loaded. */
export const COMMANDS: Commands = {
  check: () => import("./commands/check.ts"),
  route: () => import("./commands/route.ts"),
  show: () => import("./commands/show.ts"),
  brief: () => import("./commands/brief.ts"),
  compile: () => import("./commands/compile.ts"),
  rules: () => import("./commands/rules.ts"),
  report: () => import("./commands/report.ts"),
  advise: () => import("./commands/advise.ts"),
  guard: () => import("./commands/guard.ts"),
  dismiss: () => import("./commands/dismiss.ts"),
  doctor: () => import("./commands/doctor.ts"),
  init: () => import("./commands/init.ts"),
  ledger: () => import("./commands/ledger.ts"),
  fleet: () => import("./commands/fleet.ts"),
  gaps: () => import("./commands/gaps.ts"),
  monitors: () => import("./commands/monitors.ts"),
  telemetry: () => import("./commands/telemetry.ts"),
  trace: () => import("./commands/trace.ts"),
  trail: () => import("./commands/trail.ts"),
};
