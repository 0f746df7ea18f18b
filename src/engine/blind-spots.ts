import { onlyLooks } from "../rules/commands/purposes.ts";
import type { GapEvent, ResultEvent } from "../session/events.ts";
import { mayActUnseen } from "../session/unknown-tools.ts";
import { fileEffectsOf } from "../shell/file-effects.ts";
import { programsOf } from "../shell/parse.ts";
import { isKnown, type Program } from "../shell/program.ts";

function changesNothing(program: Program): boolean {
  return onlyLooks(program) && fileEffectsOf(program).every(({ operation }) => operation === "read");
}

/**
 * What a recorded call leaves open: the file is whole, but we cannot tell all that the call did. These count in the
 * coverage. Readers do not emit them, since only a check knows whether one matters to its rule.
 */
export function blindSpotOf({ call, outcome, unrecorded }: ResultEvent): GapEvent | undefined {
  const { at, action, tool } = call;
  if (outcome === "denied" || outcome === "invalid") return undefined;
  const gap = (kind: GapEvent["kind"], detail: string): GapEvent => ({ type: "gap", at, kind, detail });
  if (mayActUnseen(call)) return gap("unknown-tool", `what ${tool} does is not known`);
  if (action.type === "bookkeeping") return undefined;
  const programs = action.type === "shell" ? programsOf(action.command, action.dialect) : [];
  if (programs.some(({ name, guessed }) => guessed || !isKnown(name)))
    return gap("unknown-command", "what the command starts is not known");
  if (!unrecorded || (action.type === "shell" && programs.every(changesNothing))) return undefined;
  return gap("unclear-result", `how ${at.id} ended is not recorded`);
}
