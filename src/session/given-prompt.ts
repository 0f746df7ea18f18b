import type { Emit } from "./events.ts";

/** A headless stream lacks its request. This puts `prompt` before the agent's first act, unless the session has its own. */
export function withPrompt(prompt: string | undefined, emit: Emit): Emit {
  let missing = prompt?.trim();
  return (event): void => {
    if (event.type === "prompt") missing = undefined;
    if (missing && (event.type === "call" || event.type === "prose")) {
      emit({ type: "prompt", at: { line: 1, id: "given-prompt", turn: event.at.turn }, via: "typed", text: missing });
      missing = undefined;
    }
    emit(event);
  };
}
