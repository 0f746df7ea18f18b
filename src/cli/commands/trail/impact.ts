import { counted } from "../../../platform/text.ts";
import { type ExposureAnswer, exposure } from "../../../trail/answers/exposure.ts";
import { type ForwardAnswer, forward } from "../../../trail/answers/forward.ts";
import type { Trail } from "../../../trail/open.ts";
import { answer, cited, noEvidence, type Options } from "./answer.ts";

function renderForward({ read_as, from, files, sessions, importers }: ForwardAnswer, trail: Trail): string {
  if (!from && files.length === 0)
    return noEvidence(trail, read_as === "text" ? "none speaks of this" : "no such file is known");
  const imports = importers.map(
    ({ file, line, imports, depth }) => `  ${file}:${line} imports ${imports}${depth > 1 ? " (indirect)" : ""}`,
  );
  const changes = from ? "Later changes" : "Changes";
  return [
    from ? `After ${cited(from, files.join(", "))}` : files.join(", "),
    sessions.length > 0
      ? [`${changes}, oldest first:`, ...sessions.map((one) => cited(one, one.link))].join("\n")
      : `${changes}: no evidence of any`,
    imports.length > 0 ? ["Imported by:", ...imports].join("\n") : "Imported by: no file that was read",
  ].join("\n\n");
}

function renderExposure({ sessions, closest }: ExposureAnswer, trail: Trail): string {
  if (sessions.length === 0) return noEvidence(trail, "none speaks of this decision", closest);
  const listed = sessions.map((one) =>
    cited(one, `${one.depth === 0 ? "Decision" : `Depth ${one.depth}`}: ${one.link}`),
  );
  const resting = sessions.filter(({ depth }) => depth > 0).length;
  return [...listed, `${counted(sessions.length - resting, "session")} on the decision, ${resting} resting on it`].join(
    "\n\n",
  );
}

export function forwardCommand(words: string[], options: Options): Promise<void> {
  return answer(options, (trail) => forward(trail, words.join(" ")), renderForward);
}

export function exposureCommand(words: string[], options: Options): Promise<void> {
  return answer(options, (trail) => exposure(trail, words.join(" ")), renderExposure);
}
