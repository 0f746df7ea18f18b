/** Apart from the schema, so that a monitor that is off can idle without loading a parser. */
export const DEFAULT_TIMINGS = {
  initialDelaySeconds: 120,
  pollSeconds: 90,
  idleSeconds: 300,
  timeoutSeconds: 20,
  settleSeconds: 60,
  cooldownMinutes: 30,
  staleMinutes: 30,
  graceMinutes: 15,
};
