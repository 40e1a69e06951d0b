import type { Instruction } from "@hloom/hlo";
import { tupleShape } from "@hloom/shape";
import type { Region, Value } from "../mlir/ir.js";
import { capturedValues, isCheapConstant, Scope } from "./scope.js";

/** What regions use from outside, which in HLO must be passed in or made again. */
export class Captures {
  /** What the computations must be given, after their own arguments. */
  readonly passed: readonly Instruction[];
  private readonly outer: Scope;
  private readonly constants: readonly Value[];
  private readonly variables: readonly Value[];

  constructor(outer: Scope, regions: readonly Region[]) {
    const captured = capturedValues(regions);
    this.outer = outer;
    this.constants = captured.filter((value) => isCheapConstant(outer.lookUp(value)));
    this.variables = captured.filter((value) => !isCheapConstant(outer.lookUp(value)));
    this.passed = this.variables.map((value) => outer.lookUp(value));
  }

  /** Starts a computation whose parameter is a tuple like `own` and then `passed`. */
  enter(own: readonly Instruction[]): { scope: Scope; own: Instruction[]; passed: Instruction[] } {
    const scope = new Scope(this.outer.module);
    const { builder } = scope;
    builder.metadata = this.outer.builder.metadata;
    const elements = builder.elements(
      builder.parameter(0, tupleShape([...own, ...this.passed].map(({ shape }) => shape))),
    );
    const passed = elements.slice(own.length);
    for (const [i, value] of this.variables.entries()) scope.bind(value, passed[i]);
    for (const value of this.constants) scope.bind(value, scope.copyConstant(this.outer.lookUp(value)));
    return { scope, own: elements.slice(0, own.length), passed };
  }
}
