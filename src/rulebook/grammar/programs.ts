import { words } from "./words.ts";

/** Programs that a rule can name without backticks, since they are no English words. */
export const PLAIN_PROGRAMS = words(
  "git gh glab npm npx pnpm pnpx yarn bun bunx deno corepack pip pip3 pipx pipenv uv uvx poetry pdm conda mamba micromamba virtualenv pytest tox nox ruff flake8 pylint isort mypy pyright python3 jest vitest mocha eslint prettier biome tsc tsx ts-node nodemon webpack vite cargo rustup rustfmt gofmt gofumpt goimports golangci-lint mvn gradle gradlew xcodebuild dotnet composer phpunit rspec rubocop docker docker-compose podman kubectl helm kustomize terraform tofu terragrunt pulumi ansible ansible-playbook aws gcloud az flyctl heroku vercel netlify wrangler firebase supabase prisma drizzle-kit alembic psql mysql mongosh redis-cli sqlite3 sudo rm chmod chown pkill killall curl wget ssh scp rsync grep egrep rg ripgrep ag ack fd sed awk jq yq eza exa brew apt apt-get dnf yum pacman nix nix-env systemctl launchctl crontab vim nano jj hg svn nvm fnm mise asdf pyenv cmake bazel uvicorn gunicorn dbt cabal sbt esbuild ctest shellcheck swiftlint ktlint",
);

/** Programs that are also everyday words or languages, and count only in backticks. */
const QUOTED_PROGRAMS = words(
  "make just task go node python ruby php java swift dart flutter mix gem bundle rails rake pod expo next ng nx turbo lerna black find cat ls cd cp mv dd kill head tail less top sleep watch echo printenv env touch ln tar trash bat tree fly serverless sls sam cdk stripe flask django-admin manage.py artisan hatch playwright cypress tmux reboot shutdown mkfs source sh bash zsh fish perl open pre-commit sbt zig stack cabal hugo ninja meson",
);

export const isProgram = (word: string): boolean => PLAIN_PROGRAMS.has(word) || QUOTED_PROGRAMS.has(word);

/** How people call a program in prose. */
export const PROSE_NAMES = new Map(Object.entries({ maven: "mvn", ripgrep: "rg", homebrew: "brew", opentofu: "tofu" }));

/** Words that go on a command written without backticks, as in "never run git reset --hard". */
export const SUBCOMMANDS = words(
  "install uninstall ci add remove run test build dev start publish audit fix update upgrade link push pull commit reset checkout switch restore stash rebase merge clean config apply destroy delete deploy compose system volume prune down up exec migrate db nextest pr create init lint check fmt clippy sync",
);

/** Package managers that do one job: to be told to use one is to be told not to install with the others. */
export const RIVALS: string[][] = [
  ["npm install", "npm ci", "pnpm install", "pnpm add", "yarn install", "yarn add", "bun install", "bun add"],
  ["pip install", "uv", "poetry add", "poetry install", "pipenv install", "pdm add"],
];

/** What runs a tool for a user who says not to run it "directly". */
export const RUNNERS = "uv run|poetry run|pipenv run|bundle exec|pnpm exec|mise exec|python -m|python3 -m".split("|");
