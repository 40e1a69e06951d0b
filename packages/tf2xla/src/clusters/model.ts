// What all the runs of a clustered graph share, and what one run has of its own.
import { XlaOp } from "@hloom/hlo";
import type { HostArray } from "@hloom/shape";
import { isDType } from "@hloom/shape";
import { Pacer, throwIfAborted } from "@hloom/status";
import { type Linker, newCompilation } from "../compiler/compilation.js";
import { atPlace, runKernel } from "../compiler/node-context.js";
import { Tracer } from "../compiler/tracer.js";
import { isResource, kindOf, type Value } from "../compiler/values.js";
import type { CompilationResult, XlaArgument } from "../compiler/xla-compiler.js";
import { storageTypeOf } from "../graph/data-types.js";
import type { Node } from "../graph/node.js";
import { isTableOp, isVariableOp, variableName } from "../graph/writes.js";
import type { Cluster } from "./cluster.js";
import type { Unit } from "./units.js";
import { type Container, evaluate, Fixed, isContainer, Lifter, type RuntimeValue, TEXT } from "./values.js";

export interface ClusterOutputs extends Pick<CompilationResult, "resourceUpdates"> {
  /** The results, and after them the variables' new values. */
  readonly arrays: readonly HostArray[];
}

/** Compiles and runs clusters. */
export interface ClusterRunner {
  /** `values` has one for each argument that is initialized. It may decline a divisible cluster, to have it cut smaller. */
  run(
    cluster: Cluster,
    args: readonly XlaArgument[],
    values: readonly HostArray[],
  ): Promise<ClusterOutputs | undefined>;
  /** The cluster will not run again. */
  forget(cluster: Cluster): void;
  /** Hears of each op that the host computes, and of each loop and branch that it steers. */
  onHostOp(name: string, op: string): void;
}

const DRAWS_AFRESH = /^(Random|Multinomial$|TruncatedNormal$)/;
const READS = new Set(["Const", "FakeParam", "ReadVariableOp"]);

const ADDS_ELEMENT = new Set(["TensorListSetItem", "TensorListPushBack", "TensorArrayWriteV3"]);

/** Such an op reads none of a list's elements, so they can stay in their old traces, and a loop's trips do not slow down. */
function onlyAddsTo({ op }: Node, container: Container): boolean {
  const list = container.kind === "resource" && !("isGradient" in container) ? container.value : container;
  return ADDS_ELEMENT.has(op) && list !== undefined && kindOf(list) === "static list";
}

export class Model {
  readonly onHost = new Set<Unit>();
  readonly #handles = new Map<string, Fixed>();

  constructor(
    readonly linker: Linker,
    /** The variables that can differ from their saved values. */
    readonly mutable: ReadonlySet<string>,
  ) {}

  handleOf = (node: Node): Fixed => {
    const name = variableName(node.def);
    const handle = this.#handles.get(name) ?? new Fixed(node);
    this.#handles.set(name, handle);
    return handle;
  };

  isMutable({ node }: Fixed): boolean {
    return isVariableOp(node.op) && this.mutable.has(variableName(node.def));
  }

  /** A node's outputs, if they are the same in every run. */
  fixedOutputs(node: Node, inputs: readonly RuntimeValue[]): Fixed[] | undefined {
    if (isVariableOp(node.op) || isTableOp(node.op)) return [this.handleOf(node)];
    const isPure = READS.has(node.op) || (this.linker.kernels.lookUp(node.op) && !DRAWS_AFRESH.test(node.op));
    if (!isPure || !inputs.every((input): input is Fixed => input instanceof Fixed && !this.isMutable(input)))
      return undefined;
    return node.outputTypes.map((type, index) => (type === "string" ? TEXT : new Fixed(node, index, inputs)));
  }
}

export class Run {
  readonly #pacer = new Pacer();

  constructor(
    readonly model: Model,
    readonly runner: ClusterRunner,
    /** The values of the variables and the tables now. */
    readonly variables: Map<string, HostArray>,
    readonly signal: AbortSignal | undefined,
  ) {}

  /** Gives a promise only when it is time for the event loop to turn. */
  checkpoint(): Promise<void> | undefined {
    if (!this.signal) return undefined;
    throwIfAborted("The run", this.signal);
    return this.#pacer.pause();
  }

  /** An array as its elements, however it is held. A TensorFlow 1 variable is read. */
  materialize = (value: RuntimeValue): RuntimeValue => {
    if (!(value instanceof Fixed) || !isDType(storageTypeOf(value.node.outputTypes[value.index]))) return value;
    if (value.array) return value.array;
    const compilation = this.#newCompilation();
    const read = () => evaluate(compilation.tracer.dereference(new Lifter(compilation).lift(value)) as XlaOp);
    const array = atPlace(value.node.describe(), read);
    if (!this.model.isMutable(value)) value.array = array;
    return array;
  };

  /** The host has no kernels of its own: it traces the node's on constants, and the interpreter works that out. */
  compute(node: Node, inputs: readonly RuntimeValue[]): RuntimeValue[] {
    const compilation = this.#newCompilation();
    const lifter = new Lifter(compilation);
    const values = inputs.map((input, i) =>
      i === 0 && isContainer(input) && onlyAddsTo(node, input) ? input : lifter.lift(this.materialize(input)),
    );
    return runKernel(compilation, node, values).map((value: Value) => {
      if (value instanceof XlaOp) return evaluate(value);
      if (value.kind === "string") return TEXT;
      return isResource(value) && value.node ? this.model.handleOf(value.node) : value;
    });
  }

  #newCompilation() {
    return newCompilation(this.model.linker, new Tracer("host"), { variableValues: this.variables });
  }
}
