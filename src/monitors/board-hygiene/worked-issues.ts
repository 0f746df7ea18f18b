import type { Scene } from "../monitor.ts";
import type { Ref, Role } from "../tracking/items.ts";
import { refId } from "../tracking/items.ts";
import { issueInBranch } from "../tracking/references.ts";

const MAX_ISSUES = 10;

/** The issues that the session works on, by the strongest sign that there is. */
export function workedIssues(scene: Scene): Ref[] {
  const inRole = (role: Role): Ref[] => scene.tracked.filter((item) => item.role === role);
  const number = issueInBranch(scene.branch() ?? "");
  const repository = number ? scene.repository() : undefined;
  const claimed = [...inRole("claimed"), ...(number && repository ? [{ ...repository, number }] : [])];
  if (claimed.length > 0) return claimed.slice(-MAX_ISSUES);

  // To label an issue that one has just filed is not to work on it.
  const filed = new Set(inRole("filed").map(refId));
  const others = (role: Role): Ref[] => inRole(role).filter((ref) => !filed.has(refId(ref)));
  const [edited, viewed] = [others("edited"), others("viewed")];
  // A session that goes through several issues is sorting them. One that reads one and then changes files is at work.
  if (edited.length > 0) return edited.length === 1 ? edited : [];
  return viewed.length === 1 && scene.uncommitted() ? viewed : [];
}
