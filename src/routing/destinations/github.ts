import { setTimeout as sleep } from "node:timers/promises";
import type { Scope } from "../../findings/result.ts";
import { gh } from "../../github/gh.ts";
import { errorMessage } from "../../platform/errors.ts";
import { parseRepository, type Repository, remoteRepository } from "../../platform/git.ts";
import { asObject, parseJson } from "../../platform/json.ts";
import { type Arrival, type Deliver, type Destination, Refused, type Site } from "../destination.ts";
import { GATE_LABELS, type Item } from "../item.ts";

/** Only the user endorses an issue. */
const NEVER_APPLIED = "status:approved";
const CERTAIN_REFUSAL = /HTTP 4\d\d|rate limit|submitted too quickly|could not add label|not accessible/i;
const CLOCK_SKEW_MS = 24 * 60 * 60_000;

const keyMark = (item: Item): string => `<!-- session-audit delivery ${item.key} -->`;
const addressOf = ({ host, owner, name }: Repository): string => `${host}/${owner}/${name}`;

/** A remote can name any host, so only github.com counts. */
function gitHubRemote(folder: string | undefined): string | undefined {
  const remote = folder ? remoteRepository(folder) : undefined;
  return remote?.host === "github.com" ? addressOf(remote) : undefined;
}

function api(target: string, path: string, site: Site, flags: string[] = []): Promise<string> {
  const repository = parseRepository(target);
  if (!repository) throw new Error("`configurator.repo` must be owner/name");
  const { host, owner, name } = repository;
  return gh(["api", `repos/${owner}/${name}${path}`, "--hostname", host, ...flags], site.config.routing.timeout);
}

function issueAt(output: string): Arrival | undefined {
  const [location, number] = /https?:\/\/\S+\/issues\/(\d+)/.exec(output) ?? [];
  return location ? { ref: `#${number}`, location } : undefined;
}

async function createIssue(args: string[], site: Site): Promise<Arrival> {
  const output = await gh(["issue", "create", ...args], site.config.routing.timeout).catch((error: unknown) => {
    throw CERTAIN_REFUSAL.test(errorMessage(error)) ? new Refused(errorMessage(error)) : error;
  });
  const issue = issueAt(output);
  if (!issue) throw new Error("gh named no issue");
  return issue;
}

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
    const repository = asObject(parseJson(await api(target, "", site)));
    if (repository.has_issues === false || repository.archived === true) throw new Error("it takes no issues");
    if (asObject(repository.permissions).push !== true) throw new Error("you cannot write to it");
    const names = await api(target, "/labels?per_page=100", site, ["--paginate", "--jq", ".[].name"]);
    const defined = new Set(names.toLowerCase().split(/\r?\n/));
    const missing = GATE_LABELS.filter((label) => !defined.has(label));
    if (missing.length > 0) throw new Error(`it has no label ${missing.join(" or ")}`);
    defined.delete(NEVER_APPLIED);
    const mayQuote = repository.private === true || site.config.routing.publicQuotes;

    return (item, begin) => {
      const body = `${mayQuote ? item.body : (item.publicBody ?? item.body)}\n\n${keyMark(item)}`;
      const labels = item.labels.filter((label) => defined.has(label.toLowerCase()));
      const args = ["--repo", target, "--title", item.title, "--body", body];
      begin();
      return createIssue([...args, ...labels.flatMap((label) => ["--label", label])], site);
    };
  },

  // It reads the list, since the search index lags behind a new issue.
  async find(item, { target, at }, site): Promise<Arrival | undefined> {
    const since = new Date(at - CLOCK_SKEW_MS).toISOString().replace(/\.\d+/, "");
    const filter = `.[] | select(.body // "" | contains(${JSON.stringify(keyMark(item))})) | .html_url`;
    const look = async (): Promise<Arrival | undefined> =>
      issueAt(await api(target, `/issues?state=all&per_page=100&since=${since}`, site, ["--paginate", "--jq", filter]));
    const found = await look();
    if (found) return found;
    // The request may still be on its way, from a gh that outlived its router.
    const timeoutMs = site.config.routing.timeout * 1000;
    await sleep(Math.min(timeoutMs, Math.max(1000, at + timeoutMs - Date.now())));
    return look();
  },
};
