import type { Block, Value } from "@hloom/compiler/loop";
import { allBlocks } from "./addresses.js";

/**
 * The products to hide from a driver, which would turn `a * b + a * c` into `a * (b + c)`. That can overflow where the
 * products do not, and gives a zero another sign.
 */
export function factorableProducts(body: Block): Set<Value> {
  const factors = new Map<Value, readonly Value[]>();
  const found = new Set<Value>();
  const floats = allBlocks(body)
    .flat()
    .filter((statement) => statement.kind === "let")
    .filter(({ result }) => result.type === "f32");
  for (const { operation, result, args } of floats) if (operation.op === "mul") factors.set(result, args);
  for (const { operation, args } of floats) {
    if (operation.op !== "add" && operation.op !== "mulAdd") continue;
    const addend = args[args.length - 1];
    const others = operation.op === "add" ? factors.get(args[0]) : args.slice(0, 2);
    if (factors.get(addend)?.some((factor) => others?.includes(factor))) found.add(addend);
  }
  return found;
}
