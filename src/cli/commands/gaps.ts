import type { Command } from "commander";
import { defineGroup } from "../define.ts";
import { registerAuthoring } from "./gaps/authoring.ts";
import { registerObserve } from "./gaps/observe.ts";
import { registerProvisioning } from "./gaps/provisioning.ts";

export function register(program: Command): void {
  const gaps = defineGroup(program, {
    usage: "gaps",
    summary: "Skills, agents and commands that a project should add or that nobody has written",
    example: 'gaps match --task "extract the tables from a PDF"',
  });
  for (const add of [registerProvisioning, registerObserve, registerAuthoring]) add(gaps);
}
