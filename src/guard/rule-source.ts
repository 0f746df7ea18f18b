import { RulesInForce } from "../engine/rules-in-force.ts";
import type { RuleSource } from "../engine/session-checks.ts";
import type { Rulebook } from "../rulebook/rule.ts";
import { guardable } from "./modes.ts";

/** The session's rules that are guarded. It loads the compiler and the config parser, which most calls do without. */
export function guardedSource(folder: string, sessionCwd: string | undefined): RuleSource {
  const all = new RulesInForce({ cwd: folder }, { cwd: sessionCwd, format: "claude-transcript" });
  return {
    sessionRoot: all.sessionRoot,
    note: (loaded): boolean => all.note(loaded),
    rulebook(): Rulebook {
      const rules = guardable(all.rulebook().rules, all.config.config, all.choices).filter(
        ({ mode }) => mode !== "off",
      );
      return { rules, observed: [], off: [], warnings: [] };
    },
  };
}
