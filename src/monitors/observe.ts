// Asks GitHub what a monitor wants to know, and has the monitor assess the answer.
import type { GitHub } from "../github/client.ts";
import { asObject } from "../platform/json.ts";
import { aliasOf, BOARD_ALIAS, batchQuery } from "./batch.ts";
import { hasBoard } from "./board.ts";
import type { Monitor, MonitorScene, Nudge } from "./monitor.ts";
import { type Ref, refId, repositoryId } from "./tracking/items.ts";

export interface Obstacle {
  state: "no-token" | "no-board" | "failing";
  reason: string;
}

export interface MonitorRound {
  nudges: Nudge[];
  watched: number;
  /** What kept the monitor from seeing everything. */
  obstacle?: Obstacle;
}

const NO_BOARD: Obstacle = {
  state: "no-board",
  reason: "no board: set `board.projectOwnerLogin` and `board.projectNumber`. Only uncommitted work is watched",
};
const UNSEEN_BOARD: Obstacle = {
  state: "no-board",
  reason: "no board: GitHub shows none with that owner and number. Check `board` in the config, and the token's access",
};

export function noToken(host: string): Obstacle {
  return { state: "no-token", reason: `no token for ${host}: run \`gh auth login --hostname ${host}\`` };
}

/** A repository's name is its owner's text, so a line never holds one. */
function nameOf(ref: Ref, monitor: Monitor, scene: MonitorScene): string {
  const here = scene.repository();
  const elsewhere = here && repositoryId(here) !== repositoryId(ref);
  return `${monitor.field === "issue" ? "issue" : "PR"} #${ref.number}${elsewhere ? " (in another repository)" : ""}`;
}

async function observeHost(
  host: string,
  refs: Ref[],
  monitor: Monitor,
  scene: MonitorScene,
  github: GitHub,
): Promise<Omit<MonitorRound, "watched">> {
  if (!github.hasToken(host)) return { nudges: [], obstacle: noToken(host) };
  const board = monitor.board !== "unused" && hasBoard(scene.config.board) ? scene.config.board : undefined;
  const query = batchQuery(monitor.field, monitor.selection(scene, github.missingFields(host)), refs, board);
  const answer = await github.ask(host, query, scene.config.monitors);
  if ("fault" in answer)
    return { nudges: [], obstacle: { state: "failing", reason: `${host} failed: ${answer.fault}` } };

  const boardIsUnseen = board !== undefined && !asObject(answer.data[BOARD_ALIAS]).projectV2;
  const unread: string[] = [];
  const nudges = refs.flatMap((ref, index) => {
    const parsed = monitor.schema.safeParse(asObject(answer.data[aliasOf(index)])[monitor.field]);
    if (!parsed.success) {
      unread.push(`#${ref.number}`);
      return [];
    }
    const whole = !boardIsUnseen && !answer.damaged.has(aliasOf(index));
    return monitor.assess({ node: parsed.data, whole }, scene).map((nudge) => ({
      ...nudge,
      key: `${refId(ref)} ${nudge.key}`,
      // Only a line that is said needs the name, which takes a call of git.
      get fact(): string {
        return `${nameOf(ref, monitor, scene)} ${nudge.fact}`;
      },
    }));
  });
  if (boardIsUnseen) return { nudges, obstacle: UNSEEN_BOARD };
  if (unread.length < refs.length) return { nudges };
  return { nudges, obstacle: { state: "failing", reason: `${host} does not show ${unread.join(", ")} to this token` } };
}

export async function observe(monitor: Monitor, scene: MonitorScene, github: GitHub): Promise<MonitorRound> {
  const nudges = monitor.assessLocally?.(scene) ?? [];
  if (monitor.board === "required" && !hasBoard(scene.config.board)) return { nudges, watched: 0, obstacle: NO_BOARD };
  const refs = [...new Map(monitor.watches(scene).map((ref) => [refId(ref), ref])).values()];
  let obstacle: Obstacle | undefined;
  for (const host of new Set(refs.map((ref) => ref.host))) {
    const seen = await observeHost(
      host,
      refs.filter((ref) => ref.host === host),
      monitor,
      scene,
      github,
    );
    nudges.push(...seen.nudges);
    obstacle ??= seen.obstacle;
  }
  return { nudges, watched: refs.length, obstacle };
}
