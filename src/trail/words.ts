const words = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

export const APPROVALS = words("approve approves approved approval approvals accept accepted pass passed");

export const VETOES = words(`veto vetos vetoes vetoed reject rejects rejected rejection rejections
  block blocked blocks fail failed failures objections`);

/** Words that frame a question to the trail and say nothing of its subject. */
export const FILLER = words(`a about after all an and any are as at be been but by can could did do does for from
  get give had has have how i if in into is it its list made make me my needed of on or our please required s should
  show so than that the their them then there these they this those to took us use used using was we were what when
  where which who why will with would you your find happened depend depends critic critics file files
  change changed changes changing decide decided decision decisions approach session sessions`);

/** Files that unrelated work also changes, so that sharing one does not make a session rest on another. */
export const SHARED_FILES =
  words(`package.json package-lock.json pnpm-lock.yaml yarn.lock bun.lock cargo.toml cargo.lock
  go.mod go.sum pyproject.toml poetry.lock uv.lock requirements.txt gemfile gemfile.lock composer.lock
  readme.md changelog.md claude.md agents.md todo.md backlog.md .gitignore`);

/** Folders that hold no source of the project's own. Git knows better, so these serve only outside it. */
export const FOREIGN_FOLDERS = words("node_modules vendor dist build target venv __pycache__");
