import { runHook } from "../src/platform/hook.ts";

runHook("trail-critic", async (input) => {
  const critic = /^session-audit:(\w+)-critic$/.exec(input.agentType ?? "")?.[1];
  if (!critic) return undefined;
  const { onCriticStop } = await import("../src/trail/critics/on-stop.ts");
  return onCriticStop(critic, input, new Date());
});
