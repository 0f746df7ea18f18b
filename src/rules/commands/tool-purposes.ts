// What well-known programs are for. An entry is a program, or a program and its subcommand.

const list = (text: string): string[] => text.split(",").map((entry) => entry.trim());

export const TOOLS = {
  test: list(
    "pytest, py.test, unittest, tox, nox, jest, vitest, mocha, ava, karma, jasmine, tap, rspec, phpunit, pest, ctest, bats, gotestsum, ginkgo, prove, busted, behave, cypress run, playwright test, go test, cargo test, cargo nextest, deno test, dotnet test, swift test, mix test, flutter test, dart test, zig test, bazel test, rails test, ng test, sbt test, lein test, stack test, cabal test, invoke-pester",
  ),
  lint: list(
    "eslint, oxlint, biome, stylelint, ruff check, ruff, flake8, pylint, rubocop, standardrb, golangci-lint, staticcheck, shellcheck, swiftlint, ktlint, detekt, phpcs, phpstan, hadolint, yamllint, markdownlint, markdownlint-cli2, actionlint, tflint, go vet, cargo clippy, deno lint, mix credo, next lint, ng lint, dart analyze, flutter analyze",
  ),
  typecheck: list(
    "tsc, vue-tsc, tsgo, svelte-check, mypy, pyright, basedpyright, ty, pyre, flow, cargo check, deno check, srb",
  ),
  build: list(
    "webpack, rollup, tsup, esbuild, msbuild, ninja, build, go build, cargo build, docker build, docker buildx, podman build, vite build, next build, nuxt build, astro build, ng build, swift build, dotnet build, dotnet publish, bazel build, zig build, flutter build, mix compile, uv build, poetry build, hatch build, gem build, nix build, jekyll build, mkdocs build, sbt compile, stack build, cabal build",
  ),
  format: list(
    "prettier, black, isort, gofmt, gofumpt, goimports, rustfmt, clang-format, swiftformat, ruff format, go fmt, cargo fmt, deno fmt, mix format, dotnet format, terraform fmt, dart format",
  ),
};

/** They run tasks that the project names, so the task's name is all that tells what ran. */
export const TASK_RUNNERS = new Set(
  list(
    "npm, pnpm, yarn, bun, mise, turbo, nx, lerna, composer, make, just, task, rake, gradle, mvn, xcodebuild, mage, invoke, poe, hatch, pdm, moon",
  ),
);

/** A package manager's own subcommands, which are not the project's tasks. */
export const NOT_TASKS = new Set(
  list(
    "install, add, remove, uninstall, update, upgrade, view, info, ls, list, why, outdated, audit, init, link, config, cache, exec, dlx, x, pm, trust, tasks, version, clean, require",
  ),
);

export const TASK_NAMES = {
  test: /test|spec|e2e|cover/i,
  lint: /lint|clippy|vet|biome/i,
  typecheck: /type-?check|check[:-]types?|^types?$|tsc|mypy/i,
  build: /(?:^|[:_-])(?:build|compile|package|assemble\w*|bundle)(?:$|[:_-])/i,
  format: /fmt|format|prettier/i,
};

/** They run code that we cannot see into. */
export const INTERPRETERS = new Set(
  list(
    "bash, sh, zsh, node, tsx, ts-node, deno, python, python3, ruby, php, pwsh, powershell, pre-commit, prek, lefthook, lint-staged, act, ssh, docker, podman, nix, go, cargo, cmake, gcc, g++, clang, javac, rustc",
  ),
);

/** They change nothing by themselves. */
export const LOOKERS = new Set(
  list(
    "ls, cat, nl, head, tail, grep, rg, find, fd, wc, pwd, cd, echo, printf, which, tree, stat, file, du, df, diff, sort, uniq, cut, tr, jq, sed, awk, date, ps, sleep, true, test, git status, git log, git diff, git show, git blame, git grep, git ls-files, git rev-parse, git fetch",
  ),
);
