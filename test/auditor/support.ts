import { withAnswerText } from "../../src/auditor/answer.ts";
import { runAudit } from "../../src/findings/audit.ts";
import { scratchFolder } from "../support/scratch.ts";
import { transcript } from "../support/transcript.ts";

export const CONFIG = ".config/session-audit/config.yml";

/** `no-sudo` gives findings, and `no-curl` leads. */
export const CHECKS = `checks:
  - { id: no-sudo, kind: pattern, text: No sudo, when: { is: command, run: sudo } }
  - { id: no-curl, kind: pattern, text: No curl, when: { is: command, run: curl }, ask: Was it needed? }
`;

export function audit(steps, files = {}) {
  return runAudit({ transcript: transcript(steps, { cwd: scratchFolder({ [CONFIG]: CHECKS, ...files }) }) });
}

export const answered = (checked, answer) => withAnswerText(checked, JSON.stringify({ failures: [], ...answer })).audit;

/** The keys on a brief's worklist, in its order. */
export const itemsIn = (brief) => [...brief.matchAll(/- (\w{8}) at L\d+:/g)].map(([, key]) => key);
