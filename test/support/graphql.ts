// A stand-in for GitHub's GraphQL API, on loopback. It validates and executes each request against GitHub's own schema.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { onTestFinished } from "vitest";

// Required, so that the schema and the executor come from one copy of the library.
const { buildClientSchema, execute, parse, validate } = createRequire(import.meta.url)("graphql");
const introspection = JSON.parse(readFileSync("node_modules/@octokit/graphql-schema/schema.json", "utf8"));
const schema = buildClientSchema(introspection.data ?? introspection);

/** A reserved name, so that no test can reach a real host. */
export const HOST = "github.test";
export const TOKEN = "made-up-token";
export const GITHUB_ENV = { GH_HOST: HOST, GH_ENTERPRISE_TOKEN: TOKEN };
export const LONG_AGO = "2020-01-01T00:00:00Z";

/** A list that is served a page at a time, as GitHub does. */
const connection =
  (all) =>
  ({ first, last }) => ({
    nodes: last ? all.slice(-last) : all.slice(0, first),
    totalCount: all.length,
    pageInfo: { hasNextPage: all.length > first },
  });

/** A field that the token may not read. */
export function withheld() {
  throw new Error("Resource not accessible by personal access token");
}

const person = (login) => ({ __typename: "User", login });

/** An open pull request that waits for a required review. A review is `[state, login, head]`. */
export function pull({ head = "aaa", checks, reviews = [], threads = [], requested = 0, ...fields } = {}) {
  const given = reviews.map(([state, login = "reviewer", oid = head], index) => ({
    id: `review-${index}`,
    state,
    author: person(login),
    commit: { oid },
  }));
  const opinions = new Map(
    given.filter(({ state }) => /APPROVED|CHANGES/.test(state)).map((one) => [one.author.login, one]),
  );
  return {
    ...{
      state: "OPEN",
      isDraft: false,
      isInMergeQueue: false,
      headRefOid: head,
      updatedAt: LONG_AGO,
      author: person("author"),
    },
    ...{ mergeable: "MERGEABLE", mergeStateStatus: "BLOCKED", reviewDecision: "REVIEW_REQUIRED" },
    reviewRequests: { totalCount: requested },
    commits: connection([{ commit: { statusCheckRollup: typeof checks === "string" ? { state: checks } : checks } }]),
    reviews: connection(given),
    latestOpinionatedReviews: connection([...opinions.values()]),
    reviewThreads: connection(threads.map((isResolved) => ({ isResolved }))),
    ...fields,
  };
}

/** An issue's card, with the values of its single-select fields by name. */
export function card(
  values,
  { since = LONG_AGO, number = 1, owner = { __typename: "Organization", login: "acme" } } = {},
) {
  const fieldValues = Object.entries(values).map(([field, name]) => ({
    __typename: "ProjectV2ItemFieldSingleSelectValue",
    field: { __typename: "ProjectV2SingleSelectField", name: field },
    name,
    updatedAt: since,
  }));
  return {
    project: { number, owner },
    fieldValues: connection([{ __typename: "ProjectV2ItemFieldLabelValue" }, ...fieldValues]),
  };
}

/** `comments` are times, and `pulls` the states of the pull requests that mention it. */
export function issue({ cards = [], labels = [], comments = [], pulls = [], ...fields } = {}) {
  return {
    ...{ state: "OPEN", title: "A title", createdAt: LONG_AGO },
    projectItems: connection(cards),
    labels: connection(labels.map((name) => ({ name }))),
    comments: connection(comments.map((createdAt) => ({ createdAt }))),
    timelineItems: connection(
      pulls.map((state) => ({ __typename: "CrossReferencedEvent", source: { __typename: "PullRequest", state } })),
    ),
    ...fields,
  };
}

function found(value) {
  if (!value) throw new Error("Could not resolve to a node");
  return value;
}

/** The organization `acme` has board 1 and every repository. The user `dev` has board 2. */
function rootOf(github) {
  const owners = { acme: ["Organization", 1], dev: ["User", 2] };
  const owner = (type) => (args) => {
    const [__typename, board] = found(owners[args.login.toLowerCase()]);
    found(!type || type === __typename);
    return { __typename, projectV2: ({ number }) => found(number === board) && { id: "board" } };
  };
  return {
    organization: owner("Organization"),
    user: owner("User"),
    repositoryOwner: owner(),
    repository: ({ name }) => ({
      issue: ({ number }) => found(github.issues[number]),
      pullRequest: ({ number }) => found(github.pulls[number]),
      // What `gh pr create` asks before it creates.
      ...{ id: "repository", name, owner: person("acme"), viewerPermission: "WRITE", description: "" },
      ...{ hasIssuesEnabled: true, hasWikiEnabled: false, isPrivate: true, defaultBranchRef: { name: "main" } },
      ...{ mergeCommitAllowed: true, rebaseMergeAllowed: true, squashMergeAllowed: true, pullRequests: connection([]) },
    }),
    viewer: person("author"),
    createPullRequest() {
      const number = Object.keys(github.pulls).length + 1;
      github.pulls[number] = pull();
      return { pullRequest: { id: "pull", url: `https://${HOST}/acme/app/pull/${number}` } };
    },
  };
}

/**
 * Starts the stand-in for one test. Change `issues` and `pulls` at any time. `intercept(response, request)` may answer in
 * its place and return true. With `socket` it also listens there, for the real gh.
 */
export async function startGitHub({ issues = {}, pulls = {}, socket } = {}) {
  const github = { issues, pulls, requests: [], headers: {}, intercept: undefined, url: "" };
  const serve = async (incoming, response) => {
    const { query, variables } = JSON.parse(Buffer.concat(await incoming.toArray()).toString());
    const document = parse(query);
    const invalid = validate(schema, document);
    const operations = document.definitions.flatMap(({ operation }) => operation ?? []);
    const request = { query, variables, operations, invalid, headers: incoming.headers };
    github.requests.push(request);
    if (github.intercept?.(response, request)) return;
    const result =
      invalid.length > 0
        ? { errors: invalid }
        : await execute({ schema, document, rootValue: rootOf(github), variableValues: variables });
    request.errors = result.errors;
    response.writeHead(200, { "content-type": "application/json", ...github.headers }).end(JSON.stringify(result));
  };
  const listen = async (...address) => {
    const server = createServer(serve);
    await new Promise((listening) => server.listen(...address, listening));
    onTestFinished(() => {
      server.closeAllConnections();
      server.close();
    });
    return server;
  };
  if (socket) await listen(socket);
  github.url = `http://127.0.0.1:${(await listen(0, "127.0.0.1")).address().port}/graphql`;
  return github;
}
