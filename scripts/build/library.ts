/** The library's ES module entry and its types, by path in the plugin's folder. */
export function libraryFiles(_root: string): Map<string, string> {
  return new Map();
}
