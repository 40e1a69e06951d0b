import { getOrCreate } from "../../maps.js";
import type { Block, Kernel, MemoryAccess, Operation, Statement, Value } from "./ir.js";

const isAddressing = ({ type }: Value): boolean => type === "ptr" || type === "offset";

/** The same kernel for a memory of 4 GiB at most, with each pointer and offset as a plain i32. */
export function withIntegerAddresses(kernel: Kernel): Kernel {
  const integers = new Map<Value, Value>();
  const value = (old: Value): Value =>
    isAddressing(old) ? getOrCreate(integers, old, () => ({ ...old, type: "i32" })) : old;
  const access = (old: MemoryAccess): MemoryAccess => ({ ...old, address: value(old.address) });
  const operation = (old: Operation, result: Value): Operation => {
    if (old.op === "advance") return { op: "add" };
    if (old.op === "scale") return { op: "mul" };
    if (old.op === "load") return { ...old, access: access(old.access) };
    return old.op === "constant" && isAddressing(result) ? { ...old, bits: BigInt.asUintN(32, old.bits) } : old;
  };
  const block = (statements: Block): Block => statements.map(statement);
  function statement(old: Statement): Statement {
    switch (old.kind) {
      case "let":
        return {
          kind: "let",
          result: value(old.result),
          operation: operation(old.operation, old.result),
          args: old.args.map(value),
        };
      case "assign":
        return { ...old, variable: value(old.variable), value: value(old.value) };
      case "store":
        return { ...old, access: access(old.access) };
      case "barrier":
        return old;
      case "atomic":
        return { ...old, access: access(old.access), body: block(old.body) };
      case "if":
        return { ...old, onTrue: block(old.onTrue), onFalse: block(old.onFalse) };
      case "while":
        return { ...old, header: block(old.header), body: block(old.body) };
      case "for": {
        const inductions = old.inductions.map((each) => ({
          ...each,
          value: value(each.value),
          initial: value(each.initial),
        }));
        return { ...old, inductions, body: block(old.body) };
      }
    }
  }
  return { ...kernel, body: block(kernel.body) };
}
