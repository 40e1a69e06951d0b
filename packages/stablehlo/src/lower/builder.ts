import { type Computation, ComputationBuilder, type Instruction, inferShape, type Op } from "@hloom/hlo";
import { compatible, formatShape, type Shape } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { fold } from "./fold.js";

/** Checks each instruction as it is made, so that a fault is reported at its op, and folds shape computations. */
export class LoweringBuilder extends ComputationBuilder {
  private readonly folds: boolean;

  constructor(folds: boolean) {
    super();
    this.folds = folds;
  }

  override add(op: Op, operands: readonly Instruction[], declared?: Shape): Instruction {
    const shapes = operands.map(({ shape }) => shape);
    const inferred = inferShape(op, shapes, declared);
    if (declared && !compatible(inferred, declared)) {
      throw invalidArgument(`Expected the result to be ${formatShape(inferred)}, found ${formatShape(declared)}`);
    }
    const folded = this.folds ? fold(op, operands, inferred) : undefined;
    return folded ? this.constant(folded) : super.add(op, operands, declared ?? inferred);
  }

  /** Leaves out the constants that folding made unused. */
  override build(name: string, root: Instruction): Computation {
    const computation = super.build(name, root);
    const used = new Set([root]);
    for (const { operands } of computation.instructions) {
      for (const operand of operands) if (operand.opcode === "constant") used.add(operand);
    }
    computation.instructions = computation.instructions.filter((i) => i.opcode !== "constant" || used.has(i));
    return computation;
  }

  /** One value stands for itself, and any other number of them make a tuple. */
  pack(values: readonly Instruction[]): Instruction {
    return values.length === 1 ? values[0] : this.tuple(values);
  }

  elements(tuple: Instruction): Instruction[] {
    if (tuple.opcode === "tuple") return tuple.operands;
    if (tuple.shape.kind !== "tuple") throw invalidArgument(`Expected a tuple, found ${formatShape(tuple.shape)}`);
    return tuple.shape.elements.map((_, i) => this.getTupleElement(tuple, i));
  }
}
