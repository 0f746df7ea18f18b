import type { Destination } from "./destination.ts";
import { configuratorBacklog, projectBacklog } from "./destinations/backlog.ts";
import { github } from "./destinations/github.ts";
import { stateFolderFloor } from "./destinations/state-folder.ts";

/** The chain, first rung first. An item stops at the first that takes it. */
export const DESTINATIONS: Destination[] = [github, configuratorBacklog, projectBacklog, stateFolderFloor];
