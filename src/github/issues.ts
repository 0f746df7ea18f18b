// Filing issues in one repository.
import { errorMessage } from "../platform/errors.ts";
import type { Repository } from "../platform/git.ts";
import { asArray, asNumber, asObject, asString, type JsonObject, parseJson } from "../platform/json.ts";
import { restAddress, tokenFor } from "./hosts.ts";
import { type Reply, send } from "./transport.ts";

const PAGE_SIZE = 100;
const MAX_PAGES = 100;
const MOVED = [301, 307, 308];

export interface Issue {
  number: number;
  url: string;
}

/** GitHub said no, so the request certainly had no effect. */
export class Declined extends Error {}

/** In our own words: what a server writes is never passed on. */
async function faultOf({ status, text }: Reply): Promise<Error> {
  if (status >= 500) return new Error(`it answered ${status}`);
  if (status === 401) return new Declined("it refused the token (401); run `gh auth login`");
  const isLimited = status === 429 || /rate limit|too quickly/i.test(await text());
  return new Declined(isLimited ? "the rate limit is used up" : `it answered ${status}`);
}

function issueOf({ number, html_url }: JsonObject): Issue {
  const [count, url] = [asNumber(number), asString(html_url)];
  if (count === undefined || !url) throw new Error("its reply names no issue");
  return { number: count, url };
}

export class Issues {
  private readonly repository: Repository;
  private readonly timeoutMs: number;
  private readonly token: string;

  /** The user must have chosen the host, since it is given the token from the environment. */
  constructor(repository: Repository, timeoutSeconds: number) {
    const token = tokenFor(repository.host, { ...process.env, GH_HOST: repository.host });
    if (!token) throw new Error("you are not logged in: run `gh auth login`, or set GH_TOKEN");
    this.repository = repository;
    this.timeoutMs = timeoutSeconds * 1000;
    this.token = token;
  }

  async settings(): Promise<{ takesIssues: boolean; mayWrite: boolean; isPrivate: boolean }> {
    const found = asObject(await this.call(""));
    const { GITHUB_ACTIONS, GITHUB_REPOSITORY } = process.env;
    const { owner, name } = this.repository;
    // A workflow's token reports no right to push in its own repository, even where it may file issues.
    const isOwnWorkflow =
      GITHUB_ACTIONS === "true" && GITHUB_REPOSITORY?.toLowerCase() === `${owner}/${name}`.toLowerCase();
    return {
      takesIssues: found.has_issues !== false && found.archived !== true,
      mayWrite: asObject(found.permissions).push === true || isOwnWorkflow,
      isPrivate: found.private === true,
    };
  }

  async labels(): Promise<string[]> {
    return (await this.list("/labels", {})).flatMap(({ name }) => asString(name) ?? []);
  }

  async create(issue: { title: string; body: string; labels: string[] }): Promise<Issue> {
    return issueOf(asObject(await this.call("/issues", issue)));
  }

  /** It reads the list, since the search index lags behind a new issue. */
  async containing(mark: string, since: Date): Promise<Issue | undefined> {
    const issues = await this.list("/issues", { state: "all", since: since.toISOString().replace(/\.\d+/, "") });
    const found = issues.find(({ body }) => asString(body)?.includes(mark));
    return found && issueOf(found);
  }

  private async list(path: string, filter: Record<string, string>): Promise<JsonObject[]> {
    const all: JsonObject[] = [];
    for (let page = 1; page <= MAX_PAGES; page += 1) {
      const query = new URLSearchParams({ ...filter, per_page: `${PAGE_SIZE}`, page: `${page}` });
      const items = asArray(await this.call(`${path}?${query}`));
      all.push(...items.map(asObject));
      if (items.length < PAGE_SIZE) return all;
    }
    throw new Error("its list is too long to read");
  }

  private async call(path: string, payload?: object): Promise<unknown> {
    const { host, owner, name } = this.repository;
    const request = { token: this.token, body: payload && JSON.stringify(payload), timeoutMs: this.timeoutMs };
    const ask = (url: string): Promise<Reply> =>
      send(url, request, process.env).catch((error: unknown) => {
        throw new Error(`it cannot be reached (${errorMessage(error)})`);
      });
    let reply = await ask(`${restAddress(host)}/repos/${owner}/${name}${path}`);
    // A renamed repository redirects. The token follows only within the same API.
    const location = reply.headers.get("location");
    if (MOVED.includes(reply.status) && location?.startsWith(`${restAddress(host)}/`)) reply = await ask(location);
    if (reply.status >= 300) throw await faultOf(reply);
    const answer = parseJson(await reply.text());
    if (answer === undefined) throw new Error("its reply is malformed");
    return answer;
  }
}
