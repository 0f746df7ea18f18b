// Secrets that their own form, or the place where they stand, gives away.
// Every repeat is bounded, or runs once from a boundary, so that the time taken is linear in the text.
import { escapeRegExp } from "../text.ts";
import { isPlaceholder, isScrambled, isStrongPassword } from "./looks.ts";
import { PREFIXES } from "./prefixes.ts";
import { type Span, spansOf } from "./span.ts";

const ARGUMENT = String.raw`(?:"([^"\n]{1,500})"|'([^'\n]{1,500})'|(?!-)([^\s"'\x60;|]{1,500}))`;
const PREFIX = `(?:${PREFIXES.map(escapeRegExp).join("|")})`;
const OPENING = new RegExp(`^${PREFIX}`);

const pattern = (source: string, flags: string = ""): RegExp => new RegExp(source, `dg${flags}`);
const always = (): boolean => true;
const isLiteral = (value: string): boolean => !isPlaceholder(value);
const isNoWord = (value: string): boolean => isLiteral(value) && (/\d/.test(value) || isScrambled(value));

/** Programs that take a password after a flag whose name does not say so. */
const PASSWORD_FLAGS: [programs: string, flag: string][] = [
  ["mysql\\w{0,8}|mariadb|7za?|(?:un)?rar", "-p(?! )"],
  ["sshpass|mongo\\w{0,8}|(?:docker|podman|registry|az|oc|cf) login", "-p ?"],
  ["(?:redis|valkey)-cli", "(?:-a|AUTH) "],
  ["sqlcmd|bcp|(?:un)?zip|mosquitto_[ps]ub|ipmitool", "-P ?"],
  ["ldap\\w{3,8}|add-generic-password", "-w "],
  ["openssl enc", "-[kK] "],
  ["ssh-keygen", "-[NP] "],
  ["secret set", "(?:-b|--body)[ =]"],
  ["curl|wget|https?|xh", "(?:-u|-a|--(?:proxy-)?user|--auth)[ =]?[\"']?[^\\s:\"']{0,100}:(?!//)"],
  ["lftp", "-u [^\\s,]{1,100},"],
  ["sudo", "-S[^\\n<]{0,100}<<< ?"],
  ["smbclient", "-U ?[\"']?[^\\s%]{1,100}%"],
  ["htpasswd", "-\\w{0,4}b\\w{0,4} (?:\\S{1,200} ){1,2}(?=\\S{1,200}(?:\\n|$| [&|;>]))"],
];

/** Words after which the next argument is a password. */
const LEAD_INS = [
  String.raw`(?:net user|rabbitmqctl (?:add_user|change_password)) \S{1,100} (?!/)`,
  String.raw`(?:login|-u ?\S{1,40}|wifi connect) (?:\S{1,100} )?password (?=\S{1,200}(?:\n|$))`,
  String.raw`(?:ENV|setx|set -\w{1,3}|setenv) [A-Z_]{0,60}(?:PASS|PASSWORD|SECRET) `,
  "ConvertTo-SecureString (?:-String )?|vault login |wpa-psk |pass(?:in|out)? pass:",
  String.raw`(?:jwt\.(?:sign|verify|encode|decode)|createHmac|WiFi\.begin)\((?:\{[^}\n]{0,200}\}|[^,\n]{1,100}), ?(?=["'])`,
  String.raw`(?:mysqli(?:_connect)?|new PDO|getConnection)\((?:[^,\n]{1,200}, ?){2}(?=["'])`,
  String.raw`(?:fill|type)\(["'][^,\n]{0,40}password[^,\n]{0,20}, ?(?=["'])`,
];

/** A token's prefix also opens names such as `npm_config_registry`, whose rest is words. */
function hasTokenBody(token: string): boolean {
  const body = token.replace(OPENING, "");
  const isSlug = /^[a-z\d]{1,12}(?:-[a-z\d]{1,11})+$/.test(body) && /\b[a-z]{3,}\b/.test(body) && !/\d{5}/.test(body);
  if (isSlug) return false;
  return isScrambled(body) || body.split(/[^A-Za-z\d]/).some((part) => part.length >= 16 && /\d|^[A-Z]+$/.test(part));
}

const FORMS: [pattern: RegExp, isSecret: (found: string) => boolean][] = [
  [/-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]*?(?:-----END [A-Z\d ]{0,50}-----|$)/dg, always],
  [
    pattern(String.raw`(?<=^|[^A-Za-z\d]|\\[nrt]|%[\dA-F]{2})${PREFIX}[\w+-]{15,}(?:[./=|]{1,2}[\w+-]{6,})*={0,2}`),
    hasTokenBody,
  ],
  // Telegram, Mailchimp, Airtable and Entra tokens, and password hashes.
  [
    /(?<!\d)\d{6,16}:A[\w-]{30,}|\b[\da-f]{32}-us\d{1,2}\b|\bpat\w{14}\.[\da-f]{64}|\b[\w~.]{3}\dQ~[\w~.-]{30,}/dg,
    always,
  ],
  [/\$(?:2[aby]|[156y]|apr1|argon2i?d?)\$[\w$./+=,]{20,}/dg, always],
  [
    /(?:hooks\.(?:slack|zapier)\.com\/\w{1,12}|\/api\/webhooks|\.office\.com\/webhook\w{0,2})\/([\w/@-]{20,})/dg,
    isNoWord,
  ],
  [
    /:\/\/[^\s:/"']{0,100}:(?!\d{1,5}[/?#])([^\s"'`]{1,200}?)@(?=[\w.${}[\]:,-]{1,200}(?![^\s/?"'`]{0,200}@))/dg,
    isLiteral,
  ],
  [/:\/\/([\w-]{20,200})@|\b\w{1,60}:([^\s:]{1,100})@(?:tcp|unix)\(/dg, isNoWord],
  [/^[\w.*-]{1,100}:(?:\d{4,5}|\*):[a-z_*][\w*-]{0,60}:[a-z_][\w-]{0,60}:(\S{4,200})$/dgm, isLiteral],
  [
    /\bauthorization\\?["']?\]? {0,3}[:=,] {0,3}\\?["'`]?(?:basic|bearer|token|[\w-]{0,10}key|ssws|bot) ([^\s"'`\\]{6,})/dgi,
    isLiteral,
  ],
  [
    /\bauthorization\\?["']?\]? {0,3}[:=,] {0,3}\\?["'`]?(?:[\w-]{2,20} )?([\w.~+/=:-]{8,})|\bbearer ([\w.~+/=|-]{8,})/dgi,
    isNoWord,
  ],
  [/(?:\bcookie["']?: {0,3}|--cookie | -b )["']?[\w.-]{1,100}=([^\n"']{8,})/dgi, isLiteral],
  [pattern(String.raw`\bidentified (?:with \w{1,40} )?by (?:password )?(?=["'])${ARGUMENT}`, "i"), isLiteral],
  [
    pattern(
      String.raw`\b(?:echo|printf) (?:-n )?${ARGUMENT} ?\|[^\n|]{0,200}?(?:(?:password|token)-stdin|sudo -S|passwd|--with-token|secret (?:set|put|create))`,
    ),
    isLiteral,
  ],
  [
    /(?:\bauth ?= ?|(?:BasicAuth|Credentials?|\.login|\.authenticate))\(["'][^"'\n]{1,100}["'], ?["']([^"'\n]{4,200})["']/dg,
    isLiteral,
  ],
  [/(?:mnemonic|(?:seed|recovery)[ _-]?phrase)(?: is)?\W{1,5}((?:[a-z]{3,8} ){11,23}[a-z]{3,8})/dgi, always],
  [
    pattern(
      `\\b(?:${PASSWORD_FLAGS.map(([programs, flag]) => `(?:${programs})(?= )(?:[^\\n|;&]|\\\\\\n){0,200}? ${flag}`).join("|")})${ARGUMENT}`,
    ),
    isLiteral,
  ],
  [pattern(String.raw`\b(?:${LEAD_INS.join("|")})${ARGUMENT}`), isLiteral],
  [/\b(?:sqlplus|expdp|impdp|jdbc:oracle:\w{3,4})[ :](?:-\w )?\w{1,60}\/([^\s@]{1,100})@/dg, isLiteral],
  [/[?&]code=([\w.~%/=-]{12,})|(?:^|> )AUTH (?:\w{1,40} )?(\S{6,200})$|\/v\d\/([\da-f]{32})(?![\w/])/dgm, isNoWord],
  [
    /(?:-H|--header) ["'](?![\w-]{0,60}(?:id|key|match|sha|md5|version|type|agent):)[\w-]{1,60}: ?([\w-]{20,})["']/dgi,
    isNoWord,
  ],
  [/(?<=^|[\s"'`])[\w!#$%^&*@?+-]{8,64}(?=$|[\s"'`,]|\.(?!\w))/dg, isStrongPassword],
];

export function formSpans(text: string): Span[] {
  return FORMS.flatMap(([form, isSecret]) => spansOf(text, form, isSecret));
}
