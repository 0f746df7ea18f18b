import { defineRule } from "../check.ts";

/** Only the auditor reports this, and it must quote the instruction that was broken. */
export const unclassified = defineRule({
  id: "unclassified",
  summary: "Follow what the user explicitly instructed in the session",
  source: "the user's instruction in the session",
  severity: "med",
  fix: "Follow the instruction, and consider making it a rule",
  decidedBy: "auditor",
  on: {},
});
