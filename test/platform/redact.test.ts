import { expect, test } from "vitest";
import { redact } from "../../src/platform/redact.ts";

const BODY = "aB3d".repeat(9);

// `%` stands where the secret is.
test.each([
  ...["ghp_", "github_pat_", "sk-ant-", "sk_live_", "xoxb-", "AIza", "npm_"].map((prefix) => [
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
])("%j stays", (text) => expect(redact(text)).toBe(text));
