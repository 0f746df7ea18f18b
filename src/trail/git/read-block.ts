// Reads the block that carries a session's review in a commit message.
import { type CriticVerdict, plainCritic } from "../critics/verdicts.ts";

const HEADING = /^(Verified|Reviewed|Recorded) by Code Coherence \(([^\s()]+)\)$/i;
const VETO_NOTE = /^(\S+) critic (?:caught|vetoed|rejected|blocked):? (.*)/i;

interface Block {
  sessionId: string;
  status?: string;
  rounds: number;
  verdicts: CriticVerdict[];
  notes: string[];
  files: string[];
}

function readLine(block: Block, line: string): void {
  const note = /^[-*] (.+)/.exec(line)?.[1];
  const rounds = /^(\d{1,4}) iterations?\b/i.exec(note ?? "")?.[1];
  const [, critic, reason] = VETO_NOTE.exec(note ?? "") ?? [];
  if (rounds) block.rounds = Number(rounds);
  else if (critic) block.verdicts.push({ critic: plainCritic(critic), verdict: "veto", reason });
  else if (note) block.notes.push(note);
  else if (/^Files:/i.test(line)) {
    block.files = [...line.slice(6).matchAll(/"([^"]+)"|[^\s,]+/g)].map(([bare, quoted]) => quoted ?? bare);
  } else if (/^Critics:/i.test(line)) {
    for (const [, name = "", mark = ""] of line.slice(8).matchAll(/([\w-]{1,40}) ?([✓✔✗✘])/g)) {
      const verdict = { critic: plainCritic(name), verdict: "✓✔".includes(mark) ? "approve" : "veto" };
      const isKnown = block.verdicts.some((told) => told.critic === verdict.critic && told.verdict === verdict.verdict);
      if (!isKnown) block.verdicts.push(verdict);
    }
  }
}

/** A squashed commit can hold several, indented. Each ends at its list of files. */
export function readBlocks(message: string): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  for (const line of message.split("\n").map((text) => text.trim())) {
    const [, word, sessionId] = HEADING.exec(line) ?? [];
    if (sessionId) {
      const status = word?.toLowerCase() === "verified" ? "approved" : undefined;
      open = { sessionId, status, rounds: 0, verdicts: [], notes: [], files: [] };
      blocks.push(open);
    } else if (open) readLine(open, line);
    if (open?.files.length) open = undefined;
  }
  return blocks;
}
