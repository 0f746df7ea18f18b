// Read-only GraphQL for a process that polls: it remembers tokens, backs off and honours rate limits, host by host.
import { GraphqlResponseError, graphql } from "@octokit/graphql";
import { errorMessage } from "../platform/errors.ts";
import { asArray, asObject, asString, isObject, type JsonObject } from "../platform/json.ts";
import { graphqlAddress, tokenFor } from "./hosts.ts";
import { type Reply, send } from "./transport.ts";

const MINUTE = 60_000;
const TOKEN_LIFE_MS = 10 * MINUTE;
const MAX_BACKOFF_MS = 30 * MINUTE;
const MAX_ASKED_WAIT_MS = 24 * 60 * MINUTE;
/** The last points of the hour are left for the user's own work. */
const RESERVED_POINTS = 50;

export interface Query {
  text: string;
  variables: JsonObject;
}

export interface GitHubSettings {
  endpoints: Record<string, string>;
  timeoutSeconds: number;
  pollSeconds: number;
}

/** `damaged` names the top-level fields with an error somewhere inside: a null there may hide something. */
export type GitHubAnswer = { data: JsonObject; damaged: Set<string> } | { fault: string };

interface HostState {
  token?: { value: string; foundAt: number };
  failures: number;
  notBefore: number;
  lastFault?: string;
  missingFields: Set<string>;
}

/** How long the reply's headers ask us to stay away. */
function askedWaitMs({ headers }: Reply, now: number): number {
  const retryAfter = headers.get("retry-after") ?? "";
  const exhausted = Number(headers.get("x-ratelimit-remaining") ?? Number.NaN) <= RESERVED_POINTS;
  const untilReset = exhausted ? Number(headers.get("x-ratelimit-reset")) * 1000 - now : 0;
  const untilRetry = Number(retryAfter) * 1000 || Date.parse(retryAfter) - now;
  return Math.min(Math.max(untilRetry || 0, untilReset || 0), MAX_ASKED_WAIT_MS);
}

/** In our own words: what a server writes is never passed on. */
function faultOf(reply: Reply, errors: JsonObject[]): string {
  if (reply.status === 401) return "it refused the token (401); run `gh auth login`";
  if (reply.status !== 200) return `it answered ${reply.status}`;
  const types = errors.map(({ type }) => type);
  if (types.includes("INSUFFICIENT_SCOPES")) return "the token lacks a scope; run `gh auth refresh -s read:project`";
  if (types.includes("RATE_LIMITED")) return "the rate limit is used up";
  return errors.length > 0 ? "it rejected the query" : "its reply is malformed";
}

export class GitHub {
  private readonly hosts = new Map<string, HostState>();
  private readonly env: NodeJS.ProcessEnv;
  private readonly clock: () => number;

  constructor(env: NodeJS.ProcessEnv, clock: () => number) {
    this.env = env;
    this.clock = clock;
  }

  hasToken(host: string): boolean {
    const state = this.stateOf(host);
    if (!state.token || this.clock() - state.token.foundAt > TOKEN_LIFE_MS) {
      const value = tokenFor(host, this.env);
      state.token = value ? { value, foundAt: this.clock() } : undefined;
    }
    return state.token !== undefined;
  }

  /** The fields that this host has said it lacks, as older Enterprise servers do. */
  missingFields(host: string): ReadonlySet<string> {
    return this.stateOf(host).missingFields;
  }

  /** Never throws. After a failure it asks nothing of that host for a growing while. */
  async ask(host: string, query: Query, settings: GitHubSettings): Promise<GitHubAnswer> {
    const state = this.stateOf(host);
    if (this.clock() < state.notBefore) return { fault: state.lastFault ?? "the rate limit is nearly used up" };
    const answer = this.hasToken(host) ? await this.send(host, query, settings) : { fault: "there is no token" };
    state.lastFault = "fault" in answer ? answer.fault : undefined;
    state.failures = state.lastFault ? state.failures + 1 : 0;
    if (state.lastFault) {
      const backoff = Math.min(settings.pollSeconds * 1000 * 2 ** state.failures, MAX_BACKOFF_MS);
      state.notBefore = Math.max(state.notBefore, this.clock() + backoff);
    }
    return answer;
  }

  private async send(host: string, { text, variables }: Query, settings: GitHubSettings): Promise<GitHubAnswer> {
    const state = this.stateOf(host);
    const address = new Map(Object.entries(settings.endpoints)).get(host) ?? graphqlAddress(host);
    const token = state.token?.value ?? "";
    let reply: Reply | undefined;
    const fetch = async (_: string, { body }: { body: string }): Promise<Reply> => {
      reply = await send(address, { token, body, timeoutMs: settings.timeoutSeconds * 1000 }, this.env);
      state.notBefore = this.clock() + askedWaitMs(reply, this.clock());
      if (reply.status === 401) state.token = undefined;
      return reply;
    };
    let data: unknown;
    let errors: JsonObject[] = [];
    try {
      data = await graphql(text, { ...variables, request: { fetch } });
    } catch (error) {
      if (!reply) return { fault: `it cannot be reached (${errorMessage(error)})` };
      if (error instanceof GraphqlResponseError) [data, errors] = [error.data, asArray(error.errors).map(asObject)];
    }
    for (const { code, fieldName } of errors.map(({ extensions }) => asObject(extensions))) {
      if (code === "undefinedField") state.missingFields.add(asString(fieldName) ?? "");
    }
    if (!isObject(data)) return { fault: reply ? faultOf(reply, errors) : "it gave no reply" };
    const all = Object.keys(data);
    return { data, damaged: new Set(errors.flatMap(({ path }) => asString(asArray(path)[0]) ?? all)) };
  }

  private stateOf(host: string): HostState {
    const state = this.hosts.get(host) ?? { failures: 0, notBefore: 0, missingFields: new Set() };
    this.hosts.set(host, state);
    return state;
  }
}
