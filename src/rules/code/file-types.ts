const SCRIPTS = ["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts", "vue", "svelte", "astro"];

/** File name endings by the names that people call a language. */
export const LANGUAGES: Record<string, string[]> = {
  typescript: ["ts", "tsx", "mts", "cts", "vue", "svelte"],
  javascript: SCRIPTS,
  python: ["py", "pyi"],
  go: ["go"],
  rust: ["rs"],
  ruby: ["rb", "rake", "erb"],
  java: ["java"],
  kotlin: ["kt", "kts"],
  swift: ["swift"],
  php: ["php"],
  "c#": ["cs"],
  "c++": ["cc", "cpp", "cxx", "h", "hpp"],
  c: ["c", "h"],
  dart: ["dart"],
  elixir: ["ex", "exs"],
  scala: ["scala"],
  lua: ["lua"],
  css: ["css", "scss", "sass", "less"],
  html: ["html"],
  sql: ["sql"],
  shell: ["sh", "bash", "zsh"],
  terraform: ["tf"],
};

const CODE = new Set([
  ...Object.values(LANGUAGES).flat(),
  "m",
  "mm",
  "zig",
  "hs",
  "ml",
  "clj",
  "r",
  "jl",
  "pl",
  "ps1",
  "nix",
  "sol",
  "proto",
]);
const HASH_COMMENTS = new Set([
  "py",
  "pyi",
  "rb",
  "rake",
  "sh",
  "bash",
  "zsh",
  "ex",
  "exs",
  "tf",
  "r",
  "jl",
  "pl",
  "ps1",
  "nix",
  "yml",
  "yaml",
  "toml",
  "",
]);

export function extensionOf(path: string): string {
  return /[^/]\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
}

export function isCode(path: string): boolean {
  return CODE.has(extensionOf(path));
}

export function isDocument(path: string): boolean {
  return /\.(?:mdx?|markdown|rst|txt|adoc)$|(?:^|\/)(?:LICENSE|CHANGELOG|README|NOTICE)$/i.test(path);
}

export function isTest(path: string): boolean {
  return /(?:^|\/)(?:tests?|__tests__|specs?|e2e|fixtures|testdata|__mocks__)\/|[._-](?:test|spec)s?\.\w+$|(?:^|\/)(?:test_[^/]*|conftest\.py|tests?\.\w+)$|Tests?(?:\.\w+$|\/)/.test(
    path,
  );
}

export function commentOpener(path: string): string {
  const extension = extensionOf(path);
  return HASH_COMMENTS.has(extension) ? "#" : ["sql", "lua", "hs"].includes(extension) ? "--" : "//";
}
