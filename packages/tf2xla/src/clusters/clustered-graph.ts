import { copyLiteral, type HostArray } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import type { Linker } from "../compiler/compilation.js";
import type { XlaCompilerOptions } from "../compiler/xla-compiler.js";
import type { Graph } from "../graph/graph.js";
import { Node, nodeDef } from "../graph/node.js";
import { Activation } from "./activation.js";
import type { Plan } from "./host-steps.js";
import { type ClusterRunner, Model, Run } from "./model.js";
import { Fixed, isArray, type RuntimeValue } from "./values.js";

export interface ClusteredGraphOptions {
  readonly variableValues: ReadonlyMap<string, HostArray>;
  /** The variables that are inputs, after the graph's own. */
  readonly state: readonly string[];
  /** The variables that the graph writes. Those among `state` are outputs, after the graph's own. */
  readonly written: ReadonlySet<string>;
  /** Inputs that are the same in every run, by position. A run takes the others. */
  readonly constants: Readonly<Record<number, HostArray>>;
}

/** A graph whose shapes depend on data. As in TensorFlow's JIT, it runs as compiled clusters with a few ops between them. */
export class ClusteredGraph {
  /** With these, an `XlaCompiler` compiles a cluster by its name. */
  readonly compilerOptions: XlaCompilerOptions;
  readonly #model: Model;
  readonly #plan: Plan = [];
  readonly #bound: (Fixed | undefined)[];

  constructor(
    linker: Linker,
    private readonly graph: Graph,
    private readonly options: ClusteredGraphOptions,
  ) {
    const { flibDef, kernels } = linker;
    const { variableValues, state, written, constants } = options;
    this.compilerOptions = { flibDef, kernels, variableValues, exactShapes: true };
    this.#model = new Model(linker, new Set([...state, ...written]));
    this.#bound = graph.args.map(({ name }, i) => {
      const value = constants[i];
      const def = value && nodeDef(name, "Const", [], { dtype: value.dtype, value });
      return def && new Fixed(new Node(def, flibDef.lookUpOpDef("Const")));
    });
  }

  /** One run at a time, since each may cut the graph further. The outputs share no memory with anything. */
  async run(inputs: readonly HostArray[], runner: ClusterRunner, signal?: AbortSignal): Promise<HostArray[]> {
    const { variableValues, state, written } = this.options;
    let next = 0;
    const args = this.#bound.map((bound): RuntimeValue => bound ?? inputs[next++]);
    const variables = new Map(variableValues);
    for (const name of state) variables.set(name, inputs[next++]);
    const run = new Run(this.#model, runner, variables, signal);
    const results = (await new Activation(run, this.graph, args).call(this.#plan)).map((result, i) => {
      const value = result && run.materialize(result);
      if (value && isArray(value)) return value;
      throw invalidArgument(
        `Result ${this.graph.retvals[i].def.input?.[0]} is on a side of a Switch that was not taken`,
      );
    });
    const updates = state.filter((name) => written.has(name)).map((name) => variables.get(name) as HostArray);
    return results.concat(updates).map((array) => copyLiteral(array));
  }
}
