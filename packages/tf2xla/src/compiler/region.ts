import { type Computation, ComputationBuilder, cloneInstruction, type Instruction, type XlaOp } from "@hloom/hlo";
import { byteSize, type Shape } from "@hloom/shape";
import { internalError } from "@hloom/status";
import { postOrder } from "../graph/order.js";
import type { Tracer } from "./tracer.js";

/** A constant up to this size is copied to where it is used. A larger one stays in the entry, and is passed in. */
const COPIED_BYTES = 64;

/** The instructions that `roots` need of those traced since some time, to be cut out as a computation. */
export class Region {
  /** What the region reads of the code around it. */
  readonly captures: Instruction[] = [];
  readonly #inside: Instruction[] = [];
  readonly #folded = new Map<Instruction, Instruction>();

  /** With `since` undefined, the region is the entry, and holds everything. */
  constructor(tracer: Tracer, since: number | undefined, roots: readonly XlaOp[], placeholders: readonly XlaOp[]) {
    const given = new Set(placeholders.map(({ instruction }) => instruction));
    const isInside = (instruction: Instruction) =>
      since === undefined ||
      (instruction.opcode === "constant"
        ? byteSize(instruction.shape) <= COPIED_BYTES
        : tracer.timeOf(instruction) >= since);
    const reached = postOrder(
      roots.map(({ instruction }) => instruction),
      (instruction) => (isInside(instruction) ? instruction.operands : []),
    );
    for (const instruction of reached) {
      if (given.has(instruction)) continue;
      if (isInside(instruction)) {
        if (instruction.opcode === "parameter") throw internalError(`${instruction.name} has left its loop`);
        this.#inside.push(instruction);
        continue;
      }
      const value = byteSize(instruction.shape) <= COPIED_BYTES && tracer.valueOfOp({ instruction });
      if (value) this.#folded.set(instruction, tracer.constant(value).instruction);
      else this.captures.push(instruction);
    }
    this.#inside.sort((a, b) => tracer.timeOf(a) - tracer.timeOf(b));
  }

  /**
   * `bind` makes the parameters, and says what stands for each placeholder and capture. `root` is given a way from the
   * traced instructions to their copies.
   */
  cut(
    name: string,
    bind: (builder: ComputationBuilder) => Iterable<readonly [Instruction, Instruction]>,
    root: (builder: ComputationBuilder, copyOf: (traced: Instruction) => Instruction) => Instruction,
  ): Computation {
    const builder = new ComputationBuilder();
    const copies = new Map(bind(builder));
    const copyOf = (traced: Instruction) => copies.get(traced) as Instruction;
    for (const [traced, constant] of this.#folded) copies.set(traced, builder.append(cloneInstruction(constant, [])));
    for (const traced of this.#inside)
      copies.set(traced, builder.append(cloneInstruction(traced, traced.operands.map(copyOf))));
    return builder.build(name, root(builder, copyOf));
  }
}

/** Binds `elements` to those of a computation's one parameter, a tuple. */
export const bindTuple =
  (shape: Shape, elements: readonly Instruction[]) =>
  (builder: ComputationBuilder): [Instruction, Instruction][] => {
    const tuple = builder.parameter(0, shape);
    return elements.map((element, index) => [
      element,
      builder.add({ opcode: "get-tuple-element", index }, [tuple], element.shape),
    ]);
  };
