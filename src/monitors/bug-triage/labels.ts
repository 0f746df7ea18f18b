/** What may stand before a label's name, as in `type: bug` and `kind/bug`. */
export const KIND_PREFIX = /^\W*(?:type|kind|category|[tc])\W+/i;

/** The usual severity labels: `severity: high`, `sev2`, `S1`, `P0`, `priority/low`, `critical`. */
export const SEVERITY_LABEL =
  /^\W*(?:(?:severity|sev|priority|prio)(?:[\W_]+\w|\d)|[sp][0-5]\b|(?:blocker|critical|major|minor|trivial|high|medium|low)(?:[\W_](?:severity|priority))?\W*$)/i;

/** These have the form of a severity and say that there is none yet. */
export const UNDECIDED_LABEL = /\b(?:needs?|needed|missing|unknown|none|tbd|untriaged|triage)\b/i;

/** How the audit marks the issues that it files. They wait for the user's judgement, not the agent's. */
export const AUDIT_MARKS = { titleOpening: "[rule:", label: "authoring-gap" };
