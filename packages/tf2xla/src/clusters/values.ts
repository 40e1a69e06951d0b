// What flows between the clusters of a running graph, and the ways from that into a trace and back.
import { XlaOp } from "@hloom/hlo";
import type { HostArray } from "@hloom/shape";
import { type Compilation, runKernel } from "../compiler/node-context.js";
import type { Tracer } from "../compiler/tracer.js";
import { mapLeaves, type Optional, type Resource, type TensorList, type Value } from "../compiler/values.js";
import { Node, nodeDef } from "../graph/node.js";
import { OpRegistry } from "../graph/op-def.js";
import { postOrder } from "../graph/order.js";

/**
 * A value that is the same in every run, or the handle of a variable or a table. It goes into each cluster as the nodes
 * that make it, so weights are constants there, and are packed.
 */
export class Fixed {
  /** Once the host has needed it. */
  array: HostArray | undefined;

  constructor(
    readonly node: Node,
    readonly index = 0,
    readonly inputs: readonly Fixed[] = [],
  ) {}
}

/** Stands for every string, since nothing computes with one. */
export const TEXT: Fixed = new Fixed(
  new Node(nodeDef("text", "FakeParam", [], { dtype: "string", shape: [] }), new OpRegistry().lookUp("FakeParam")),
);

/** A list, an optional or a TensorArray is kept as the trace of the op that made it, whose inputs were constants. */
export type Container = TensorList | Optional | Resource;
export type RuntimeValue = HostArray | Fixed | Container;

export const isArray = (value: RuntimeValue): value is HostArray => "data" in value;
export const isContainer = (value: RuntimeValue): value is Container => "kind" in value;

/** Of an array that depends on no parameter. */
export const evaluate = (op: XlaOp): HostArray => (op.builder as Tracer).valueOfOp(op, Infinity) as HostArray;

/** Brings values into one trace, as constants. */
export class Lifter {
  readonly #fixed = new Map<Fixed, Value>();

  constructor(private readonly compilation: Compilation) {}

  lift(value: RuntimeValue): Value {
    if (isArray(value)) return this.compilation.tracer.constant(value);
    if (isContainer(value)) return this.#move(value);
    const pending = postOrder([value], (fixed) => (this.#fixed.has(fixed) || fixed.array ? [] : fixed.inputs));
    for (const fixed of pending) if (!this.#fixed.has(fixed)) this.#fixed.set(fixed, this.#trace(fixed));
    return this.#fixed.get(value) as Value;
  }

  #trace({ node, index, inputs, array }: Fixed): Value {
    const { tracer } = this.compilation;
    if (array) return tracer.constant(array);
    const values = inputs.map((input) => tracer.dereference(this.#fixed.get(input) as Value));
    return runKernel(this.compilation, node, values)[index];
  }

  /** From the trace of an earlier op, which is then let go. */
  #move(value: Value): Value {
    if (value instanceof XlaOp) return this.compilation.tracer.constant(evaluate(value));
    if (value.kind === "resource") return Object.assign(value, { value: value.value && this.#move(value.value) });
    if (value.kind === "optional") {
      const components = value.components?.map((component) => this.#move(component));
      return { ...value, hasValue: this.#move(value.hasValue) as XlaOp, components };
    }
    if (value.kind !== "static list") return mapLeaves(value, (leaf) => this.#move(leaf) as XlaOp);
    return { ...value, items: new Map(Array.from(value.items, ([index, item]) => [index, this.#move(item)])) };
  }
}
