const MARK = "[redacted]";

// Every repeat is bounded or anchored to a literal, so that no input makes these slow.
const WHOLE_SECRETS = new RegExp(
  [
    /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]*?(?:-----END [A-Z ]{0,50}-----|$)/,
    /\b(?:gh[pousr]_|github_pat_|glpat-|npm_|hf_|pypi-|dop_v1_|shpat_|whsec_)(?=[\w-]{0,60}[A-Z\d])(?!config_|package_)[\w-]{20,}/,
    /\b(?:sk-(?=[\w-]{0,60}[A-Z\d])|[sr]k_(?:live|test)_)[\w-]{16,}/,
    /\bxox[abeoprs]-[\w-]{10,}/,
    /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/,
    /\b(?:AIza|ya29\.|SG\.[\w-]{16,40}\.)[\w-]{30,}/,
    /\beyJ[\w-]{8,2000}\.eyJ[\w-]{8,8000}\.[\w-]*/,
    /hooks\.slack\.com\/services\/[\w/]{20,}/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "g",
);

// Each has a first group that stays: the words that announce the secret.
const ANNOUNCED_SECRETS = [
  /(:\/\/[^\s:/@]{0,100}:)(?!\d{1,5}[?#])[^\s/]{1,200}(?=@)/g,
  /(https?:\/\/)\w{32,200}(?=@)/g,
  /(\b[A-Z][A-Z\d_]{0,60}_(?:KEY|KEY_BASE|PASS|PWD)=["']?)(?=[\w+/-]{0,60}\d)[\w+/=-]{8,}/g,
  /(\b(?:AccountKey|SharedAccessKey)=)[\w+/=]{16,}/g,
  /(\bCookie: {0,3}[\w.-]{1,100}=)(?!\$)[^\n"']{8,}/gi,
  /(\b(?:sshpass|docker login(?: [^\n]{0,200}?)?) -p ?["']?)(?!\$)[^\s"']+/g,
  /(\bBearer |\bAuthorization: {0,3}(?:Basic|token) )(?!\$)[\w.~+/=-]{8,}/gi,
  /((?:password|passwd|passphrase|secret|token|(?:api|access|secret|private)[_-]?key)\\?["']? {0,3}[:=] {0,3}\\?(["']))(?!\$|\[redacted)(?:(?!\2)[^\\\n]){4,500}/gi,
  /((?:password|passwd|passphrase|_pass|_pwd|secret|token|(?:api|access|secret|private)[_-]?key)=)(?![$"'=\\]|\[redacted)[^\s&;"'`]{4,}/gi,
  /((?:password|passwd|secret|token|(?:api|access|secret)[_-]?key)(?: {0,3}: {0,3}| = | is ))(?=[^\s"'`]{0,60}\d)[\w.~+/=!@#%^*-]{8,}/gi,
  /(--(?:password|token|secret|api-key) ["']?)(?![-$])[^\s"']{4,}/gi,
  /(\bcurl [^\n]{0,200}?(?:-u|--user) ["']?[\w.@-]{1,100}:)(?!\$)[^\s"']+/g,
  /(\bmysql(?:dump)? [^\n]{0,200}?(?<= )-p)[^\s$]+/g,
];

/** Replaces what looks like a credential. Apply it to whatever leaves a transcript, before cutting the text short. */
export function redact(text: string): string {
  return ANNOUNCED_SECRETS.reduce(
    (rest, pattern) => rest.replace(pattern, `$1${MARK}`),
    text.replace(WHOLE_SECRETS, MARK),
  );
}
