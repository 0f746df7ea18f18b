import { setTimeout as sleep } from "node:timers/promises";
import type { Scope } from "../../findings/result.ts";
import { Declined, type Issue, Issues } from "../../github/issues.ts";
import { parseRepository, type Repository, remoteRepository } from "../../platform/git.ts";
import { type Arrival, type Deliver, type Destination, Refused, type Site } from "../destination.ts";
import { GATE_LABELS, type Item } from "../item.ts";

/** Only the user endorses an issue. */
const NEVER_APPLIED = "status:approved";
const CLOCK_SKEW_MS = 24 * 60 * 60_000;

const keyMark = (item: Item): string => `<!-- session-audit delivery ${item.key} -->`;
const addressOf = ({ host, owner, name }: Repository): string => `${host}/${owner}/${name}`;

/** A remote can name any host, so only github.com counts. */
function gitHubRemote(folder: string | undefined): string | undefined {
  const remote = folder ? remoteRepository(folder) : undefined;
  return remote?.host === "github.com" ? addressOf(remote) : undefined;
}

function issuesOf(target: string, site: Site): Issues {
  const repository = parseRepository(target);
  if (!repository) throw new Error("`configurator.repo` must be owner/name");
  return new Issues(repository, site.config.routing.timeout);
}

const arrival = ({ number, url }: Issue): Arrival => ({ ref: `#${number}`, location: url });

export const github: Destination = {
  name: "github",

  target(scope: Scope, { config, project, configuratorPath }: Site): string | undefined {
    if (scope === "project") {
      return config.backlog.store.trim().toLowerCase() === "github" ? gitHubRemote(project?.worktree) : undefined;
    }
    const { repo } = config.configurator;
    if (!repo) return gitHubRemote(configuratorPath);
    const named = parseRepository(repo);
    return named ? addressOf(named) : repo;
  },

  async open(target, site): Promise<Deliver> {
    const issues = issuesOf(target, site);
    const { takesIssues, mayWrite, isPrivate } = await issues.settings();
    if (!takesIssues) throw new Error("it takes no issues");
    if (!mayWrite) throw new Error("you cannot write to it");
    const defined = new Set((await issues.labels()).map((label) => label.toLowerCase()));
    const missing = GATE_LABELS.filter((label) => !defined.has(label));
    if (missing.length > 0) throw new Error(`it has no label ${missing.join(" or ")}`);
    defined.delete(NEVER_APPLIED);
    const mayQuote = isPrivate || site.config.routing.publicQuotes;

    return (item, begin) => {
      const discreet = item.scope === "project" || !mayQuote ? item.discreet : undefined;
      const body = `${discreet?.body ?? (mayQuote ? item.body : (item.publicBody ?? item.body))}\n\n${keyMark(item)}`;
      const labels = item.labels.filter((label) => defined.has(label.toLowerCase()));
      begin();
      return issues.create({ title: (discreet ?? item).title, body, labels }).then(arrival, (error: unknown) => {
        throw error instanceof Declined ? new Refused(error.message) : error;
      });
    };
  },

  async find(item, { target, at }, site): Promise<Arrival | undefined> {
    const issues = issuesOf(target, site);
    const look = (): Promise<Issue | undefined> => issues.containing(keyMark(item), new Date(at - CLOCK_SKEW_MS));
    let found = await look();
    if (!found) {
      // GitHub may still be working on the request of a router that was killed.
      const timeoutMs = site.config.routing.timeout * 1000;
      await sleep(Math.min(timeoutMs, Math.max(1000, at + timeoutMs - Date.now())));
      found = await look();
    }
    return found && arrival(found);
  },
};
