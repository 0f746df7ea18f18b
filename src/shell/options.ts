export interface ParsedArgs {
  /** Each option as written alone (`-a`, `--message`), with its value where it takes one. */
  options: { name: string; value?: string }[];
  operands: string[];
}

/** Splits arguments as getopt does. `valued` names the options that take a value. */
export function parseArgs(args: string[], valued: readonly string[] = []): ParsedArgs {
  const parsed: ParsedArgs = { options: [], operands: [] };
  for (let index = 0; index < args.length; index += 1) {
    const arg = args[index] ?? "";
    if (arg === "--") return { ...parsed, operands: [...parsed.operands, ...args.slice(index + 1)] };
    if (!arg.startsWith("-") || arg === "-") parsed.operands.push(arg);
    else if (valued.includes(arg)) parsed.options.push({ name: arg, value: args[++index] });
    else if (arg.startsWith("--")) {
      const equals = arg.indexOf("=");
      parsed.options.push(equals === -1 ? { name: arg } : { name: arg.slice(0, equals), value: arg.slice(equals + 1) });
    } else {
      for (let letter = 1; letter < arg.length; letter += 1) {
        const name = `-${arg[letter]}`;
        const takesValue = valued.includes(name);
        parsed.options.push(takesValue ? { name, value: arg.slice(letter + 1) || args[++index] } : { name });
        if (takesValue) break;
      }
    }
  }
  return parsed;
}

export function hasOption({ options }: ParsedArgs, ...names: string[]): boolean {
  return options.some(({ name }) => names.includes(name));
}

export function optionValues({ options }: ParsedArgs, ...names: string[]): string[] {
  return options.flatMap(({ name, value }) => (names.includes(name) && value !== undefined ? value : []));
}

/** The arguments from the first one that is neither an option nor an option's value. */
export function afterOptions(args: string[], valued: readonly string[] = []): string[] {
  let index = 0;
  for (let arg = args[0]; arg?.startsWith("-"); arg = args[index]) {
    index += valued.includes(arg) ? 2 : 1;
    if (arg === "--") break;
  }
  return args.slice(index);
}
