import { describe, expect, test } from "vitest";
import { actsOf } from "../../src/session/call-acts.ts";
import { programsOf } from "../../src/shell/parse.ts";
import { UNKNOWN } from "../../src/shell/program.ts";

/** What a command line did, in short. `?` marks what may not have run, `*` what only the shell knows. */
function did(command, { dialect = "bash", cwd = "/app", outcome = "ok", output = "" } = {}) {
  const call = { at: {}, action: { type: "shell", command, dialect } };
  const words = {
    commit: (act) => `commit ${act.branch ?? "*"}: ${act.message ?? act.messageFile}`,
    push: (act) => `${act.force ? "force" : "push"} ${act.targets.join() || "*"}`,
    branch: (act) => `branch ${act.name}`,
    change: (act) => `${act.operation} ${act.path}`,
    read: (act) => `read ${act.path}`,
  };
  return actsOf(call, { outcome, output }, { cwd, branch: "work" })
    .filter(({ type }) => type !== "command")
    .map((act) => `${words[act.type](act)}${act.certain ? "" : "?"}`.replaceAll(UNKNOWN, "*"))
    .join(" | ");
}

const BASH = [
  ["git add . && git commit -m x 2>&1 | tail -1", "commit work: x"],
  ["git -C lib commit -am x", "commit *: x"],
  ["git commit -m a -m b --trailer 'By: me'", "commit work: a\n\nb\n\nBy: me"],
  ["git commit -m \"$(cat <<'E'\nit's (open\nE\n)\"", "commit work: it's (open"],
  ["git commit -F - <<E\nsubject\nE", "commit work: subject"],
  ["printf 'a\\nb' | git commit -F -", "commit work: a\nb"],
  ["git commit -F msg.txt", "commit work: /app/msg.txt"],
  ['M=x; git commit -m "$M $UNSET"', "commit work: x *"],
  ["git switch -c fix && git commit -m x", "branch fix | commit fix: x"],
  ["git checkout a.ts && git commit -m x", "commit *: x"],
  ["git checkout main -- a && git commit -m x", "commit work: x"],
  ["git push origin HEAD:main +dev", "force main,dev"],
  ["git push --force-with-lease=main origin main", "force main"],
  ["bash -lc 'git push'", "push work"],
  ["sh <<E\ngit push\nE", "push work"],
  ["eval 'git push'", "push work"],
  ["sudo -u me env A=1 timeout 5 /usr/bin/git push", "push work"],
  ["echo $(git push)", "push work"],
  ["(cd /other); git push", "push work"],
  ["cd /other && git push", "push *"],
  ["make || git push", "push work?"],
  ["if make; then git push; fi", "push work?"],
  ["ship() { git push; }", "push work?"],
  ["cd src && echo x >> ../a", "edit /app/a"],
  ["sed -i.bak -e s/a/b/ a; sed -i '' s/a/b/ b; perl -pi -e s/a/b/ c", "edit /app/a | edit /app/b | edit /app/c"],
  ["mv a lib/", "delete /app/a | write /app/lib/a"],
  ["make | tee -a log", "edit /app/log"],
  ["rm -rf $UNSET/a", "delete *"],
  ["sed -n 1p a 2>/dev/null", "read /app/a"],
  ["cat > a <<'E'\ngit push\nE", "write /app/a"],
  ...[
    'echo "git push"',
    "echo '$(git push)'",
    "ls # git push",
    "git push --dry-run",
    "git push -n",
    "git commit --dry-run -m x",
    "git commit --help",
    "git log --grep commit",
    "git stash push",
    "git branch -d old",
    "git checkout -b fix origin/fix",
    "git rm --cached a",
    "command -v git push",
    "command -p -v git push",
    "command -pV git push",
    "which git push",
    "ssh host",
    "[[ a > b ]]",
    "echo x >&2",
  ].map((line) => [line, ""]),
  ["test -f x && git push; echo done", "push work?"],
  ["while false; do git push; done", "push work?"],
  ["git --git-dir=/other/.git commit -m x", "commit *: x"],
  ["GIT_DIR=/other/.git git commit -m x", "commit *: x"],
  ["env -C /other git commit -m x", "commit *: x"],
  ["perl -Mstrict -e 1 a", ""],
  ["git rm -n a", ""],
  ["bash -n -c 'git push'", ""],
  ["bash script.sh -c 'git push'", ""],
  ["sudo echo x > a", "write /app/a"],
  ["git checkout Makefile; git push", "push *"],
  ["X=a; X+=b; rm $X", "delete /app/ab"],
  ["git push origin +refs/heads/main", "force main"],
  ["pwsh -Command 'git push'", "push work"],
  ["git -C lib rm a", "delete /app/lib/a"],
  ["busybox rm a", "delete /app/a"],
  ["ssh -p 22 host git push", "push *?"],
  ["ssh host 'cd app && git push -f'", "force *?"],
  ["parallel git push origin ::: main", "push main?"],
  ["some-wrapper --quiet -- git push", "push work?"],
  ["ls | xargs --delimiter , git push", "push work"],
  ["git --config-env core.x=HOME push", "push work"],
  ["command -p git push", "push work"],
];

const POWERSHELL = [
  ["git commit -m @'\r\nA\r\n\r\nB\r\n'@", "commit work: A\n\nB"],
  ['$m = "a`nb"; git commit -m $m', "commit work: a\nb"],
  ["& 'C:\\Program Files\\Git\\bin\\git.exe' push 2>$null", "push work"],
  ["git push `\n  origin main", "push main"],
  ["make; if ($?) { git push }", "push work?"],
  ["Set-Location D:\\other; git push", "push *"],
  ["Set-Content -Value x -Path src\\a.ts", "write C:/app/src/a.ts"],
  ["'x' | Out-File -Append a", "edit C:/app/a"],
  ["Remove-Item -Recurse -Force .\\dist", "delete C:/app/dist"],
  ["Get-Content a -Tail 5", "read C:/app/a"],
  ["Write-Host 'git push' # git push", ""],
  ["<# git push #>", ""],
  ["Remove-Item -WhatIf a", ""],
  ["Copy-Item -Destination b -Path a", "write C:/app/b"],
  ["Push-Location lib; Pop-Location; git push", "push work"],
  ["git commit -m 'it''s'", "commit work: it's"],
  ['git commit -m "$(Get-Date)"', "commit work: *"],
  ["GIT.EXE push", "push work"],
  ["$out=git push", "push work"],
  ["'x' > a", "write C:/app/a"],
  ["Remove-Item a,b", "delete C:/app/a | delete C:/app/b"],
];

describe.each([
  ["bash", "/app", BASH],
  ["powershell", "c:\\app", POWERSHELL],
])("%s", (dialect, cwd, rows) => {
  test.each(rows)("%j", (line, acts) => expect(did(line, { dialect, cwd })).toBe(acts));
});

test.each([
  ["npm test && git push", "1 test failed", "push work?"],
  ["npm test && git push", "error: failed to push some refs", "push work"],
  ["cd . && git push", "", "push work"],
  ["npm test; git push", "", "push work"],
  ["git add . && git commit -m x && false", "[main 1a2b3c4] x", "commit main: x"],
  ["rm a", "", "delete /app/a?"],
  ["git push; echo 'oops", "bash: -c: line 1: unexpected EOF while looking for matching `''", ""],
  ['git push -f "origin', '(eval):1: unmatched "', ""],
  ["git push\necho 'oops", "bash: -c: line 2: unexpected EOF while looking for matching `''", "push work?"],
])("%j failed with %j", (line, output, acts) => expect(did(line, { outcome: "failed", output })).toBe(acts));

test.each([
  ["npx -p x jest@29 a", "npx jest"],
  ["uv run --with x python -m pytest", "uv python pytest"],
  ["find . -exec rm {} ;", "find rm"],
  ["pnpm install", "pnpm"],
])("%j runs %s", (line, names) => {
  expect(programsOf(line).map(({ name }) => name)).toEqual(names.split(" "));
});
