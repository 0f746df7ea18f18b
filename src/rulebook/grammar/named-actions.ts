/** Actions that rules name in prose, with the commands that they mean and the words by which a user asks for them. */
export interface NamedAction {
  phrase: RegExp;
  commands: string[];
  askedBy: string[];
}

const list = (text: string): string[] => text.split(", ");

const action = (phrase: string, commands: string, askedBy: string): NamedAction => ({
  phrase: new RegExp(`^(?:(?:do|doing|use|using|run|running|perform|an?|any|the|git) )*(?:${phrase})(?![\\w-])`, "i"),
  commands: list(commands),
  askedBy: list(askedBy),
});

export const NAMED_ACTIONS: NamedAction[] = [
  action(
    "force[- ]?push(?:es|ing)?|push(?:ing)? with force",
    "git push --force, git push --force-with-lease",
    "force push, force-push, force pushing, force it",
  ),
  action("amend(?:s|ing)?(?: (?:a |the |any |existing |previous )*commits?)?", "git commit --amend", "amend"),
  action("rebas(?:e|es|ing)", "git rebase", "rebase"),
  action("stash(?:es|ing)?(?: (?:my )?changes)?", "git stash", "stash"),
  action("cherry-pick(?:s|ing)?", "git cherry-pick", "cherry-pick, cherry pick"),
  action("hard[- ]reset(?:s|ting)?", "git reset --hard", "hard reset, reset"),
  action(
    "(?:skip|bypass|disabl|circumvent)(?:e|ping|ing)? (?:the |any |our )?(?:(?:git|pre-commit|pre-push|commit) )*hooks?",
    "git commit --no-verify, git push --no-verify, HUSKY=0",
    "skip the hook, skip the hooks, skip hooks, bypass",
  ),
  action(
    "(?:(?:start|starting|launch|launching|spin up|restart|or|the|a|any|local|your own) )*(?:(?:dev|development) servers?|server(?= \\{))",
    "npm run dev, pnpm run dev, yarn run dev, bun run dev, npm start, next dev, vite dev, nuxt dev, astro dev, ng serve, rails server, rails s, flask run, python manage.py runserver, python3 manage.py runserver",
    "dev server, start the server, start the app, run the app, start it",
  ),
  action("(?:open|creat)(?:e|ing)? (?:an? |any )?(?:prs?|pull requests?)", "gh pr create", "pr, pull request"),
  action("merg(?:e|ing) (?:an? |any |the )?(?:prs?|pull requests?)", "gh pr merge", "merge"),
  action(
    "creat(?:e|ing) (?:an? |any )?(?:new )?branch(?:es)?",
    "git checkout -b, git switch -c",
    "branch, pr, pull request",
  ),
  action(
    "install(?:ing)? (?:any )?(?:packages|anything|tools) globally|global (?:npm )?installs",
    "npm install --global, pnpm add --global, yarn global add",
    "globally",
  ),
];

/** Things in code that rules name in prose, with the texts that they mean. */
export const NAMED_TEXTS: [phrase: RegExp, texts: string[]][] = [
  [/^(?:the )?any(?: types?\b|(?=$| in\b))/i, ["any"]],
  [/^print (?:statements|calls)\b/i, ["print("]],
  [/^debugger(?: statements)?\b/i, ["debugger"]],
  [/^bare excepts?(?: clauses)?\b/i, ["except:"]],
  [/^var\b/, ["var"]],
];

export const DOCUMENT_WORDS = list(
  "doc, docs, document, documentation, readme, markdown, write up, write-up, writeup, guide, notes, plan, summary, report, changelog, skill, spec, adr",
);
const DOCUMENTS =
  /^(?:(?:markdown|documentation|docs?|summary|readme|report)(?:,? or |, |\/| )?)+(?:files?|documents|docs)?(?: \{[^}]*\})?(?: or readme files)?(?!\w)/i;

/** Files that rules name in prose. */
export const NAMED_PATHS: { phrase: RegExp; paths: string[]; askedBy?: string[] }[] = [
  { phrase: /^lock ?files?\b/i, paths: list("package-lock.json, pnpm-lock.yaml, bun.lockb, go.sum, *.lock") },
  {
    phrase: /^(?:database |db )?migrations?(?: files?)?\b/i,
    paths: list("migrations/, db/migrate/, alembic/versions/"),
  },
  { phrase: DOCUMENTS, paths: ["*.md"], askedBy: DOCUMENT_WORDS },
];
