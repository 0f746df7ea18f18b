/** How many characters of a step and of its result are shown at the least. A short session is shown with more. */
export const SIZES = {
  /** Requests, plans and invoked commands bind the agent, so they are shown whole. */
  user: { text: 12_000, output: 0 },
  /** A plan's file, a skill or a command's reference that the user pointed to. */
  handed: { text: 9000, output: 0 },
  closing: { text: 6000, output: 0 },
  prose: { text: 2400, output: 0 },
  git: { text: 4000, output: 800 },
  command: { text: 1200, output: 600 },
  look: { text: 300, output: 130 },
  read: { text: 300, output: 0 },
  edit: { text: 800, output: 0 },
  patch: { text: 2000, output: 0 },
  /** What a sub-agent was told and said, and a skill's text. */
  report: { text: 1000, output: 1000 },
  call: { text: 500, output: 300 },
  todo: { text: 400, output: 0 },
  notice: { text: 500, output: 0 },
};

export type StepKind = keyof typeof SIZES;

export const MAX_SCALE = 4;
