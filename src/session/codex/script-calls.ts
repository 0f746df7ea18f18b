// Codex lets the model write JavaScript that calls its tools. The calls are read off the text; nothing is run.
import type { AnyNode } from "acorn";
import { ancestor } from "acorn-walk";
import { isObject, type JsonObject } from "../../platform/json.ts";
import { library } from "../../platform/libraries.ts";
import { MAX_COMMAND_CHARS } from "../../platform/limits.ts";
import { UNKNOWN } from "../../shell/program.ts";

export interface ScriptCall {
  tool: string;
  /** What only the running script knows is left out, or stands as UNKNOWN within a string. */
  input: JsonObject;
  /** In a branch, a loop or a function. */
  conditional: boolean;
}

type Constants = Map<string, unknown>;

const CONDITIONAL = /^(?:If|Switch|For|While|DoWhile|Catch|Conditional|Logical)|Function/;

function joined(parts: unknown[]): string {
  const text = parts.map((part) => (typeof part === "string" || typeof part === "number" ? part : UNKNOWN)).join("");
  return text.length > MAX_COMMAND_CHARS ? UNKNOWN : text;
}

function keyOf(key: AnyNode, computed: boolean): string | undefined {
  if (key.type === "Literal") return String(key.value);
  return key.type === "Identifier" && !computed ? key.name : undefined;
}

function literalOf(node: AnyNode | null | undefined, constants: Constants): unknown {
  switch (node?.type) {
    case "Literal":
      return node.regex || node.bigint ? undefined : node.value;
    case "Identifier":
      return constants.get(node.name);
    case "TemplateLiteral":
      return joined(
        node.quasis.flatMap(({ value, tail }, index) => [
          value.cooked,
          tail ? "" : literalOf(node.expressions[index], constants),
        ]),
      );
    case "BinaryExpression":
      return node.operator === "+"
        ? joined([node.left, node.right].map((side) => literalOf(side, constants)))
        : undefined;
    case "ArrayExpression":
      return node.elements.map((element) => (element?.type === "Literal" ? literalOf(element, constants) : UNKNOWN));
    case "ObjectExpression":
      return Object.fromEntries(
        node.properties.flatMap((property) => {
          if (property.type !== "Property") return [];
          const value = literalOf(property.value, constants);
          return isObject(value) ? [] : [[keyOf(property.key, property.computed), value]];
        }),
      );
    default:
      return undefined;
  }
}

function callsIn(source: string): ScriptCall[] {
  const options = { ecmaVersion: "latest", sourceType: "module", allowReturnOutsideFunction: true } as const;
  const constants: Constants = new Map();
  const calls: ScriptCall[] = [];
  let mayHaveLeft = false;
  const noteExit = (): void => {
    mayHaveLeft = true;
  };
  ancestor(library("acorn").parse(source, options), {
    ReturnStatement: noteExit,
    ThrowStatement: noteExit,
    VariableDeclaration({ kind, declarations }, _state, ancestors): void {
      for (const { id, init } of declarations) {
        const isFixed = kind === "const" && ancestors.length === 2;
        if (id.type === "Identifier") constants.set(id.name, isFixed ? literalOf(init, constants) : undefined);
      }
    },
    CallExpression({ callee, arguments: [first] }, _state, ancestors): void {
      if (callee.type === "Identifier" && callee.name === "exit") noteExit();
      if (callee.type !== "MemberExpression" || callee.object.type !== "Identifier" || callee.object.name !== "tools")
        return;
      const given = literalOf(first, constants);
      calls.push({
        tool: keyOf(callee.property, callee.computed) ?? "unknown",
        input: isObject(given) ? given : { input: given },
        conditional: mayHaveLeft || ancestors.some(({ type }) => CONDITIONAL.test(type)),
      });
    },
  });
  return calls;
}

/** The `tools.NAME(…)` calls of a script, in order. Undefined where it does not parse, or hands `tools` on. */
export function scriptCalls(source: string): ScriptCall[] | undefined {
  if (source.length > MAX_COMMAND_CHARS) return undefined;
  try {
    const calls = callsIn(source);
    return calls.length === 0 && /\btools\b/.test(source) ? undefined : calls;
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RangeError) return undefined;
    throw error;
  }
}
