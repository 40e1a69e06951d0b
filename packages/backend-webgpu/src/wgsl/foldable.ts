/** A driver may apply the algebra of real numbers to floats. This finds the values to hide from it, so that it cannot. */
import type { Block, Statement, Value } from "@hloom/compiler/loop";
import { allBlocks } from "./addresses.js";

type Let = Extract<Statement, { kind: "let" }>;

/** The ops that each op is merged with, where they share an operand: `(a - b) + b` would become `a`. */
const MERGES_WITH: Partial<Record<string, readonly string[]>> = {
  add: ["add", "sub"],
  sub: ["add", "sub"],
  mul: ["div"],
  div: ["mul", "div"],
};

/** The floats that are made from constant bits, as a narrow float's constants are. `x * 0` would become 0. */
function constantFloats(lets: readonly Let[]): Value[] {
  const known = new Set<Value>();
  const floats: Value[] = [];
  for (const { operation, result, args } of lets) {
    const isComputed = args.length > 0 && operation.op !== "load" && args.every((arg) => known.has(arg));
    if (result.type === "f32" && isComputed) floats.push(result);
    if (result.type !== "f32" && (isComputed || operation.op === "constant")) known.add(result);
  }
  return floats;
}

export function foldableValues(body: Block): Set<Value> {
  const lets = allBlocks(body)
    .flat()
    .filter((statement) => statement.kind === "let");
  const floats = new Map(lets.filter(({ result }) => result.type === "f32").map((each) => [each.result, each]));
  const operandsOf = (value: Value, ops: readonly string[]): readonly Value[] => {
    const definition = floats.get(value);
    return definition && ops.includes(definition.operation.op) ? definition.args : [];
  };
  const found = new Set(constantFloats(lets));
  for (const { operation, result, args } of floats.values()) {
    const merged = MERGES_WITH[operation.op] ?? [];
    for (const arg of args) if (operandsOf(arg, merged).some((inner) => args.includes(inner))) found.add(arg);
    // `a + -b` would count as a difference, `a + a` as a product, and the square of a root would lose its NaN.
    if (operation.op === "add") for (const arg of args) if (operandsOf(arg, ["neg"]).length > 0) found.add(arg);
    if (args[0] === args[1] && operation.op === "add") found.add(result);
    if (args[0] === args[1] && operation.op === "mul" && operandsOf(args[0], ["sqrt"]).length > 0) found.add(args[0]);
    if (operation.op !== "add" && operation.op !== "mulAdd") continue;
    // `a * b + a * c` would become `a * (b + c)`, which can overflow where the products do not.
    const addend = args[args.length - 1];
    const factors = operation.op === "add" ? operandsOf(args[0], ["mul"]) : args.slice(0, 2);
    if (operandsOf(addend, ["mul"]).some((factor) => factors.includes(factor))) found.add(addend);
  }
  return found;
}
