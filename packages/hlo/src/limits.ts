import { type ArrayShape, byteWidth, formatShape, LIMITS, type Shape, type TupleShape } from "@hloom/shape";
import { HloomError, invalidArgument } from "@hloom/status";
import type { Computation } from "./ir/computation.js";
import { calledComputations } from "./ir/instruction.js";
import { checkAxes, checkLength, checkRange, mismatch } from "./shape-inference/checks.js";

/** How much there is of a tuple or a computation when all that it refers to is written out. */
interface Extent {
  readonly depth: number;
  readonly size: number;
}

function checkArray(shape: ArrayShape): void {
  const { dimensions, layout } = shape;
  const rank = dimensions.length;
  if (rank > LIMITS.rank) throw mismatch("the rank of an array", `at most ${LIMITS.rank}`, rank);
  let bytes = byteWidth(shape.dtype);
  for (let i = 0; i < rank; i++) {
    checkRange("each dimension", dimensions[i], 0);
    // An empty array has strides too.
    bytes *= dimensions[i] || 1;
  }
  if (bytes > Number.MAX_SAFE_INTEGER) throw mismatch("an array", "under 2^53 bytes", formatShape(shape));
  if (!layout) return;
  checkLength("the layout", layout.minorToMajor, rank);
  checkAxes("the layout", layout.minorToMajor, rank);
}

/** Checks that shapes are well formed and within the limits. Instructions share shapes, so it looks at each once. */
export class ShapeChecker {
  private readonly tuples = new Map<TupleShape, Extent>();
  private lastArray: Shape | undefined;

  check(shape: Shape): void {
    if (shape.kind === "tuple") this.measure(shape, 0);
    else if (shape.kind === "array" && shape !== this.lastArray) {
      checkArray(shape);
      this.lastArray = shape;
    }
  }

  private measure(tuple: TupleShape, outerDepth: number): Extent {
    const known = this.tuples.get(tuple);
    if (outerDepth + (known?.depth ?? 1) > LIMITS.tupleDepth) {
      throw invalidArgument(`tuples nest more than ${LIMITS.tupleDepth} deep`);
    }
    if (known) return known;
    const extent = { depth: 1, size: 1 };
    for (const element of tuple.elements) {
      if (element.kind === "tuple") {
        const inner = this.measure(element, outerDepth + 1);
        extent.depth = Math.max(extent.depth, inner.depth + 1);
        extent.size += inner.size;
      } else {
        this.check(element);
        extent.size++;
      }
    }
    if (extent.size > LIMITS.tupleSize) {
      throw mismatch("the number of shapes in a tuple", `at most ${LIMITS.tupleSize}`, extent.size);
    }
    this.tuples.set(tuple, extent);
    return extent;
  }
}

/**
 * Refuses a program whose calls nest too deep, or that is too large once they are inlined, as a few functions that each
 * call the next twice are. `computations` are in post order. Cycles are left to the verifier.
 */
export function checkCallGraph(computations: readonly Computation[]): void {
  const extents = new Map<Computation, Extent>();
  for (const computation of computations) {
    const { name, instructions } = computation;
    let depth = 1;
    let size = instructions.length;
    for (let i = 0; i < instructions.length; i++) {
      const called = calledComputations(instructions[i]);
      for (let j = 0; j < called.length; j++) {
        const inner = extents.get(called[j]);
        depth = Math.max(depth, (inner?.depth ?? 0) + 1);
        size += inner?.size ?? 0;
      }
    }
    if (depth > LIMITS.callDepth) {
      throw invalidArgument(`Computation ${name}: calls, loops and branches nest more than ${LIMITS.callDepth} deep`);
    }
    if (size > LIMITS.instructions) {
      const expected = `at most ${LIMITS.instructions} instructions once its calls are inlined`;
      const advice = "Write what repeats as a loop, such as jax.lax.scan";
      throw new HloomError("RESOURCE_EXHAUSTED", `Computation ${name}: expected ${expected}, found ${size}. ${advice}`);
    }
    extents.set(computation, { depth, size });
  }
}

/** The way out, for an error about a program of several devices. */
export const ONE_DEVICE_ADVICE =
  "Export it for one device: with jax.jit alone, with jax.vmap in place of pmap, or on a mesh of one device.";
