import { testRule } from "../../support/rule-examples.ts";

testRule("close-report-narration", {
  flagged: [
    ["user: finish", "agent: Archived. The sdd-apply sub-agent ran, then the verify phase. ← lead"],
    ["user: finish", "agent: The cycle is complete.\n## Status\nDone\n## Summary\nDone ← lead"],
  ],
  clean: [
    ["user: finish", "agent: Archived. Exports now keep their time zone."],
    ["user: how far are we?", "agent: The sdd-apply sub-agent is running; the verify phase is next."],
  ],
});
