import { UserError } from "../../platform/errors.ts";
import { nearest } from "../../platform/nearest.ts";
import { type Gap, gapKey } from "./analyze.ts";
import { remember } from "./memory.ts";

/** Keeps the gap with this label out of the recommendations until it is observed again. */
export async function dismissGap(label: string, gaps: Gap[], cwd: string): Promise<Gap> {
  const gap = gaps.find(({ key }) => key === gapKey(label) || key === label);
  if (!gap) {
    const meant = nearest(
      label,
      gaps.map((known) => known.label),
    );
    const nextStep = meant ? `Did you mean "${meant}"?` : "`session-audit gaps observe` records one";
    throw new UserError(`No gap "${label}" was observed in this project`, nextStep);
  }
  await remember(cwd, { key: gap.key, status: "dismissed", through: gap.last_seen, route: gap.route });
  return { ...gap, status: "dismissed" };
}
