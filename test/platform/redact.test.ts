import { expect, test } from "vitest";
import { redact, redactedStringsIn } from "../../src/platform/redact.ts";

const BODY = "aB3d".repeat(9);
const HEX = "9f2c41d07be3a85c".repeat(2);
const MORE_PREFIXES =
  `glpat- hf_ pypi- dop_v1_ shpat_ whsec_ lin_api_ ntn_ pplx- pul- PMAK- NRAK- hvs. dckr_pat_ figd_ gsk_
  xai- sbp_ tskey- GOCSPX-`.split(/\s+/);

// `%` stands where the secret is.
test.each([
  ...["ghp_", "github_pat_", "sk-ant-", "sk_live_", "xoxb-", "AIza", "npm_", ...MORE_PREFIXES].map((prefix) => [
    "use % now",
    prefix + BODY,
  ]),
  ["id %", `AKIA${"A1".repeat(8)}`],
  ["key: %", `-----BEGIN RSA PRIVATE KEY-----\n${BODY}`],
  ["postgres://me:%@db/app", "p@ss"],
  ["https://%@example.com/o/r", BODY],
  ["curl -H 'Authorization: Bearer %' x", BODY],
  ["curl -H 'Cookie: session=%' x", BODY],
  ["curl -u me:% x", "hunter"],
  ['{"password": "%", "a": 1}', "it's mine"],
  ["export DB_PASS='%'", "hunter22"],
  ["SECRET_KEY_BASE=% rails s", BODY],
  ["STRIPE_KEY=%", BODY],
  ["AccountKey=%;Other=1", `${BODY}==`],
  ["the token is %", BODY],
  ["mysql -u me -p% app", "hunter"],
  ["sshpass -p % ssh host", "hunter"],
  ["docker login -u me -p % host", "hunter"],
  ["JWT_SECRET_PROD=%", HEX],
  ['DB_PASS="%"', "Ab!x y#z"],
  ["POSTGRES_PASSWORD: %", "letters"],
  ["smtp://me@example.test:%@host", "hunter"],
  ["https://example.test/v1?key=%&page=2", HEX],
  ["Authorization: ApiKey %", "lettersonly"],
  ["az login --client-secret % --tenant t", "hunter"],
  ["CREATE USER me WITH PASSWORD '%';", "hunter"],
  ["\x1b[32m%\x1b[0m", `ghp_${BODY}`],
  ["found %", `ghp_aB3d\x1b[1m${BODY}`],
  ["it printed % and stopped", "q7ZkP2vXw9LmT4bRc8YhN3sD"],
  ['{"name":"DB_PASSWORD","value":"%"}', "hunter"],
  [String.raw`{\\\"client_secret\\\":\\\"%\\\"}`, "hunter"],
  ['<string name="api_key">%</string>', HEX],
  ['variable "db_password" { default = "%" }', "hunter"],
  ['os.getenv("DB_PASSWORD", "%")', "hunter"],
  ['jwt.sign(payload, "%")', "hunter"],
  ["machine example.test login me password %", "hunter"],
  ["sqlplus scott/%@db", "hunter"],
  ["use % as the API key", HEX],
  ["log in as admin / %", "hunter2go"],
  ["try % instead", "Winter2024!"],
  ["пароль: %", "hunter"],
])("%j hides %s", (text, secret) => {
  const hidden = text.replace("%", "[redacted]");
  expect([redact(text.replace("%", secret)), redact(hidden)]).toEqual([hidden, hidden]);
});

test.each([
  "TOKEN=$GITHUB_TOKEN",
  "SORT_KEY=created_at",
  "password: string",
  "npm_config_registry_for_this_app1",
  "task-runner-Configuration1",
  "git checkout 0123456789abcdef0123456789abcdef01234567",
  "http://localhost:3000?to=a@example.com",
  "docker login --password-stdin",
  "mkdir -p a",
  "0123456789abcdef0123456789abcdef01234567 Refresh the token",
  "the token fix is commit 0123456789abcdef0123456789abcdef01234567",
  "~/.claude/projects/app/039739d9-2463-41b2-84db-b4b1c76c662d.jsonl",
  "2a1a7ed0a9/apps/web/CLAUDE.md",
  "filekey-file-key-32-byte-aes-x9u6",
  "Session 039739d9-2463-41b2-84db-b4b1c76c662d",
  "let signing_key = ed25519_dalek::SigningKey::generate(&mut rng);",
  "gh api repos/o/r/commits/7d5db0d4",
  "_logs/2026-07-29T05_03_46_595Z-debug-0.log",
  "toolu_01Q7ZkP2vXw9LmT4bRc8YhN3",
  "--- PASS: TestZZDump2 (0.02s)",
  "**Password hashing** for local accounts",
  "privateKey: Uint8Array;",
  "clientSecret: process.env.CLIENT_SECRET!,",
  "const token = await getToken(user);",
  "login({ password: form.password })",
  "the password is required",
])("%j stays", (text) => expect(redact(text)).toBe(text));

test("a field's name or label announces its value", () => {
  const input = { user: "me", password: "hunter", fields: [{ name: "Password", value: "hunter" }] };
  expect(redactedStringsIn(input)).toEqual(["me", "[redacted]", "Password", "[redacted]"]);
});
