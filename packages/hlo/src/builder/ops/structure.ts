import type { Shape } from "@hloom/shape";
import type { Attributes } from "../../ir/opcodes.js";
import type { XlaBuilder } from "../xla-builder.js";
import type { XlaComputation } from "../xla-computation.js";
import type { XlaOp } from "../xla-op.js";
import { emit, entryOf } from "./support.js";

export const tuple = (builder: XlaBuilder, elements: readonly XlaOp[]): XlaOp =>
  builder.addInstruction({ opcode: "tuple" }, elements);

export const getTupleElement = (operand: XlaOp, index: number): XlaOp =>
  emit({ opcode: "get-tuple-element", index }, [operand]);

export const call = (builder: XlaBuilder, computation: XlaComputation, operands: readonly XlaOp[]): XlaOp =>
  builder.addInstruction({ opcode: "call", toApply: entryOf("call", computation) }, operands);

/** XLA's `While`. */
export const whileLoop = (condition: XlaComputation, body: XlaComputation, init: XlaOp): XlaOp =>
  emit({ opcode: "while", condition: entryOf("while", condition), body: entryOf("while", body) }, [init]);

export function conditional(
  predicate: XlaOp,
  trueOperand: XlaOp,
  trueComputation: XlaComputation,
  falseOperand: XlaOp,
  falseComputation: XlaComputation,
): XlaOp;
/** An index out of range takes the last branch. */
export function conditional(
  branchIndex: XlaOp,
  branchComputations: readonly XlaComputation[],
  branchOperands: readonly XlaOp[],
): XlaOp;
export function conditional(
  selector: XlaOp,
  ...rest: [XlaOp, XlaComputation, XlaOp, XlaComputation] | [readonly XlaComputation[], readonly XlaOp[]]
): XlaOp {
  const [branches, operands] =
    rest.length === 4
      ? [
          [rest[1], rest[3]],
          [rest[0], rest[2]],
        ]
      : rest;
  const branchComputations = branches.map((branch) => entryOf("conditional", branch));
  return emit({ opcode: "conditional", branchComputations }, [selector, ...operands]);
}

export interface CustomCallOptions extends Omit<Attributes["custom-call"], "customCallTarget" | "calledComputations"> {
  /** What XLA calls `opaque`. */
  readonly backendConfig?: string;
  readonly calledComputations?: readonly XlaComputation[];
}

export function customCall(
  builder: XlaBuilder,
  customCallTarget: string,
  operands: readonly XlaOp[],
  shape: Shape,
  options: CustomCallOptions = {},
): XlaOp {
  const { backendConfig = "", calledComputations, ...rest } = options;
  const called = calledComputations && {
    calledComputations: calledComputations.map((computation) => entryOf("custom-call", computation)),
  };
  return builder.addInstruction({ ...rest, ...called, opcode: "custom-call", customCallTarget }, operands, {
    shape,
    backendConfig,
  });
}

export const fusion = (
  builder: XlaBuilder,
  operands: readonly XlaOp[],
  kind: Attributes["fusion"]["kind"],
  computation: XlaComputation,
): XlaOp => builder.addInstruction({ opcode: "fusion", kind, calls: entryOf("fusion", computation) }, operands);

export const afterAll = (builder: XlaBuilder, tokens: readonly XlaOp[]): XlaOp =>
  builder.addInstruction({ opcode: "after-all" }, tokens);
export const createToken = (builder: XlaBuilder): XlaOp => afterAll(builder, []);
export const addDependency = (operand: XlaOp, token: XlaOp): XlaOp =>
  emit({ opcode: "add-dependency" }, [operand, token]);
export const optimizationBarrier = (operand: XlaOp): XlaOp => emit({ opcode: "opt-barrier" }, [operand]);
