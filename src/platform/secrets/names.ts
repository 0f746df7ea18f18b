// What a name says about the value that is given to it.

/** Anything can be a `password`. A `token` is no short word. Under a name such as `key`, only a scrambled value is secret. */
export type Secrecy = "password" | "token" | "maybe";

/** A part of every name that `secrecyOf` knows. */
export const SIGN =
  /pass|pw|psk|secret|contrase|token|key|cred|auth|sig|salt|pepper|hmac|sess|sid|cookie|pat|pin|ap[ip]|licen|senha|clave|kennwort|пароль|密码|パスワード/gi;

const PASSWORD =
  /(?:passw(?:or)?[dt]|passphrase|passcode|secret|contraseña|kennwort|пароль|密码|パスワード)$|^(?:senha|clave|passe|passin|passout)$|^(?:require|ssh|store|key|db|root|admin)pass$|^(?:psk|masterauth)$/;
// Alone, these are as often a test's result, the working folder or a version.
const SHORT_PASSWORD = /^(?:pass|pwd|pw|pin)$/;
const TOKEN =
  /(?:token|credentials?|creds|(?:api|access|secret|private|signing|encryption|master|licen[cs]e|auth|account|app|shared)key)$/;
const MAYBE =
  /key$|^(?:keys|secrets|passwords|auth|sig|signature|salt|pepper|hmac|\w*sessid|sid|cookie|pat|api|tokens|licen[cs]e)$/;
const DESCRIBES =
  /^(?:file|path|dir|name|id|ids|url|uri|arn|type|kind|len|length|size|count|limit|budget|usage|field|label|input|error|prompt|env|var|ref|stdin|header|prefix|policy|regex|pattern|at|ttl|expiry|mode|method|provider|store|endpoint|version|rate|through)$/;
const NOT_SECRET =
  /(?:public|pub|primary|foreign|sort|cache|partition|idempotency|hot|mon)key|(?:csrf|page|max)token|(?:first|second|one|single|multi|by)pass/;

export function secrecyOf(name: string): Secrecy | undefined {
  const words =
    name.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{Lo}[\p{Lo}ー]*/gu)?.map((word) => word.toLowerCase()) ?? [];
  const whole = words.join("");
  if (/secretid$|^appid$/.test(whole)) return "maybe";
  if (DESCRIBES.test(words.at(-1) ?? "") || NOT_SECRET.test(whole)) return undefined;
  const has = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
  // `JWT_SECRET_PROD` is a secret; `passwordStrength` and `token.value` are about one.
  const telling = /^[^a-z]+$/.test(name) ? words : words.slice(-1);
  if (telling.some((word) => PASSWORD.test(word) || (SHORT_PASSWORD.test(word) && words.length > 1))) return "password";
  if (TOKEN.test(whole) || telling.some((word) => TOKEN.test(word)) || SHORT_PASSWORD.test(whole)) return "token";
  return has(PASSWORD) || has(TOKEN) || has(MAYBE) || words.at(-1) === "session" ? "maybe" : undefined;
}
