import { accessSync, constants, existsSync, lstatSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { checkRoom, isFile, isFolder, listFolder, readText, writeAtomic } from "../../platform/files.ts";
import { statePath } from "../../platform/folders.ts";
import { shortHash } from "../../platform/hash.ts";
import { MAX_TEXT_FILE_BYTES } from "../../platform/limits.ts";
import { withLock } from "../../platform/lock.ts";
import { folderNow, lastingCheckout, realPath } from "../../platform/project.ts";
import { backlogAddition, withItemState } from "../backlog-text.ts";
import type { Arrival, Deliver, Destination } from "../destination.ts";
import type { Item } from "../item.ts";
import { appendWhole, undoTornAppend } from "../whole-append.ts";

/** `docs/BACKLOG.md`, in the letter case that the checkout already has. */
function backlogIn(root: string | undefined): string | undefined {
  const inside = (folder: string, name: string): string => {
    const names = listFolder(folder).filter((found) => found.toLowerCase() === name.toLowerCase());
    return join(folder, names.includes(name) ? name : (names[0] ?? name));
  };
  return root && inside(inside(root, "docs"), "BACKLOG.md");
}

function checkWritable(path: string): void {
  const [docs, root] = [dirname(path), dirname(dirname(path))];
  if (!isFolder(root)) throw new Error(`${root} is not a folder`);
  const nearest = [path, docs].find((step) => lstatSync(step, { throwIfNoEntry: false })) ?? root;
  // A cloned repository could link its backlog to any file of the user's.
  const steps = relative(realPath(root), realPath(nearest)).split(sep);
  const strays = steps.some((step) => step === ".." || step === ".git");
  if (!existsSync(nearest) || strays) throw new Error("it is a link that leads out of the checkout");
  if (nearest === path ? !isFile(path) : !isFolder(nearest)) throw new Error(`${nearest} is in the way`);
  // Through a link to an instruction file, a finding's words would become the agent's rules.
  const isBacklog = nearest !== path || /^(?:backlog|todo)\.md$/i.test(basename(realPath(path)));
  const isAgentFolder = steps.some((step) => /^\.(?:claude|codex|pi|cursor|agents)$/i.test(step));
  if (!isBacklog || isAgentFolder) throw new Error("it is a link to another kind of file");
  const { mode, size } = statSync(nearest);
  if ((mode & 0o222) === 0) throw new Error("it is read-only");
  if (size > MAX_TEXT_FILE_BYTES) throw new Error("it is too large");
  accessSync(nearest, constants.W_OK);
  checkRoom(nearest);
}

const ownState = (path: string, name: string): string =>
  statePath("backlogs", shortHash(realPath(dirname(dirname(path)))), name);
/** Holds the key of the delivery that took an id: two sessions can word their lines alike. */
const claimPath = (path: string, id: string): string => ownState(path, `${id}.claim`);
const notePath = (path: string): string => ownState(path, "appending.json");
const arrival = (path: string, id: string): Arrival => ({ ref: `${basename(path)} ${id}`, location: path });

function backlogFile(name: string, lineOf: (item: Item) => string, target: Destination["target"]): Destination {
  return {
    name,
    target,
    async open(path): Promise<Deliver> {
      checkWritable(path);
      return (item, begin) =>
        withLock(ownState(path, "lock"), () => {
          undoTornAppend(path, notePath(path));
          const { id, bytes } = backlogAddition(isFile(path) ? readFileSync(path) : Buffer.alloc(0), lineOf(item));
          writeAtomic(claimPath(path, id), item.key);
          begin(id);
          mkdirSync(dirname(path), { recursive: true });
          appendWhole(path, bytes, notePath(path));
          return arrival(path, id);
        });
    },
    async find(item, { target: path, id = "" }): Promise<Arrival | undefined> {
      await withLock(ownState(path, "lock"), () => undoTornAppend(path, notePath(path)));
      // A legacy encoding may have changed whatever follows the first letter outside ASCII.
      const opening = `[${id}] ${/^[ -~]*/.exec(lineOf(item))?.[0]}`;
      const arrived = readText(claimPath(path, id)) === item.key && readText(path)?.includes(opening);
      return arrived ? arrival(path, id) : undefined;
    },
    async mark(key, { ref, location }, state): Promise<boolean> {
      const [path, id] = [folderNow(location), ref.slice(ref.indexOf(" ") + 1)];
      // Where the user has cleared the backlog, a later item may have the same id.
      if (!isFile(path) || (readText(claimPath(path, id)) ?? key) !== key) return false;
      checkWritable(path);
      return withLock(ownState(path, "lock"), () => {
        undoTornAppend(path, notePath(path));
        const marked = withItemState(readFileSync(path), id, state);
        if (marked) writeAtomic(realPath(path), marked, statSync(path).mode);
        return marked !== undefined;
      });
    },
  };
}

export const configuratorBacklog = backlogFile(
  "configurator-backlog",
  (item) => item.backlogLine,
  (scope, site) => (scope === "configurator" ? backlogIn(site.configuratorPath) : undefined),
);

/** A linked worktree may be removed, and its ids would clash with the others'. So all share one backlog. */
export const projectBacklog = backlogFile(
  "backlog",
  (item) => (item.discreet ?? item).backlogLine,
  (_scope, site) => backlogIn(site.project && lastingCheckout(site.project)),
);
