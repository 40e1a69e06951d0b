// Runs a graph whose shapes depend on data. Its plan starts as one block, which is cut as a run reaches it.
import type { HostArray } from "@hloom/shape";
import { throwIfAborted, unimplemented } from "@hloom/status";
import { isDataflowOp, stepsOf } from "../compiler/executor.js";
import { isRecoverable } from "../compiler/loop.js";
import type { XlaArgument } from "../compiler/xla-compiler.js";
import { type Graph, isMerge } from "../graph/graph.js";
import { type Edge, Node } from "../graph/node.js";
import { buildCluster, type PlacedCluster } from "./cluster.js";
import { discover, type Site } from "./discovery.js";
import { type HostStep, isWiring, type Outputs, type Plan, runOnHost, type Scope, type Step } from "./host-steps.js";
import type { Run } from "./model.js";
import { edgeName, entriesOf, nodesOf, sourcesOf, type Unit, type Uses, usesIn } from "./units.js";
import { type Fixed, isContainer, type RuntimeValue } from "./values.js";

const usesOf = new WeakMap<Graph, Uses>();

const changedInput = (edge: Edge) =>
  unimplemented(
    `${edgeName(edge)} stands for one variable or table and then another, in a graph that runs in clusters`,
  );

/** One call of a graph or a function. */
export class Activation implements Scope {
  /** Of the nodes that have run. TensorFlow 1 calls one that is on the side of a Switch not taken dead: it is not here. */
  readonly results = new Map<Node, Outputs>();

  constructor(
    readonly run: Run,
    private readonly graph: Graph,
    readonly args: readonly RuntimeValue[],
    readonly where = "",
    readonly depth = 0,
  ) {}

  /** `plan` is kept from call to call, and starts empty. */
  async call(plan: Plan): Promise<(RuntimeValue | undefined)[]> {
    await this.follow(plan, stepsOf(this.graph));
    return this.graph.retvals.map((node) => this.results.get(node)?.[0]);
  }

  enter(graph: Graph, args: readonly RuntimeValue[], where: string): Activation {
    return new Activation(this.run, graph, args, where, this.depth + 1);
  }

  valueAt = ({ node, index }: Edge): RuntimeValue | undefined => this.results.get(node)?.[index];

  async follow(plan: Plan, units: readonly Unit[]): Promise<void> {
    if (plan.length === 0) plan.push({ kind: "block", units });
    const pause = this.run.checkpoint();
    if (pause) await pause;
    for (let position = 0; position < plan.length; position++) {
      const step = plan[position];
      if (step.kind === "fixed") this.#runFixed(step);
      else if (step.kind === "host") {
        const running = this.#runHost(step);
        if (running) await running;
      } else {
        const block = step.kind === "block" ? step : await this.#runPlanned(step.cluster);
        if (!block || this.#skips(block.units)) continue;
        if (step.kind === "cluster") this.run.runner.forget(step.cluster);
        const steps: Step[] = [];
        try {
          await this.#cut(block.units, steps, block.earlier);
        } finally {
          const after = plan.splice(position).slice(1);
          for (const next of steps.concat(after)) plan.push(next);
        }
        position += steps.length - 1;
      }
    }
  }

  #isDead(unit: Unit): boolean {
    if (unit instanceof Node && unit.op === "ControlTrigger") return false;
    if (unit instanceof Node && isMerge(unit)) return !unit.inputs.some(this.valueAt);
    return entriesOf(unit).some(
      ({ inputs, controlInputs }) =>
        !inputs.every(this.valueAt) || !controlInputs.every((source) => this.results.has(source)),
    );
  }

  #kill(unit: Unit): void {
    for (const node of nodesOf(unit)) this.results.delete(node);
  }

  /** Whether all of them are dead. In a loop, what they gave on the trip before is forgotten either way. */
  #skips(units: readonly Unit[]): boolean {
    for (const unit of units) this.#kill(unit);
    return units.every((unit) => this.#isDead(unit));
  }

  #checkFixed(edge: Edge, expected: Fixed): void {
    if (this.valueAt(edge) !== expected) throw changedInput(edge);
  }

  #runFixed({ node, inputs, outputs }: Step & { kind: "fixed" }): void {
    if (this.#isDead(node)) this.results.delete(node);
    else {
      for (const [i, edge] of node.inputs.entries()) this.#checkFixed(edge, inputs[i]);
      this.results.set(node, outputs);
    }
  }

  #runHost(step: HostStep): Promise<void> | undefined {
    if (!this.#isDead(step.unit)) return runOnHost(this, step);
    this.#kill(step.unit);
    return undefined;
  }

  /** Gives a block in its place, if it has to be cut again. */
  async #runPlanned(cluster: PlacedCluster): Promise<(Step & { kind: "block" }) | undefined> {
    const { units, sources, args, fixed, constants, signatures } = cluster;
    const isLive =
      sources.every((source) => this.results.has(source)) &&
      args.every(this.valueAt) &&
      fixed.every(({ edge }) => this.valueAt(edge));
    if (!isLive) return { kind: "block", units };
    try {
      return (await this.#launch(cluster)) ? undefined : { kind: "block", units, earlier: signatures };
    } catch (error) {
      if (this.run.signal) throwIfAborted("The run", this.run.signal);
      if (!isRecoverable(error)) throw error;
      // Other shapes may need other values, or fail in a branch that is not taken.
      for (const unit of units) this.#kill(unit);
      const again = discover(this.#site(), units);
      if (again.units.length === units.length && Array.from(again.constants).every((name) => constants.has(name)))
        throw error;
      return { kind: "block", units };
    }
  }

  /** `false` if the runner wants it divided. */
  async #launch(cluster: PlacedCluster): Promise<boolean> {
    const { run, results } = this;
    for (const { edge, value } of cluster.fixed) this.#checkFixed(edge, value);
    const values = cluster.args.map((edge) => run.materialize(this.valueAt(edge) as RuntimeValue) as HostArray);
    const args = values.map((value, i): XlaArgument => {
      const like = { type: value.dtype, shape: value.shape };
      const isConstant = cluster.constants.has(edgeName(cluster.args[i]));
      return isConstant ? { kind: "constant", ...like, constantValue: value } : { kind: "parameter", ...like };
    });
    for (const name of cluster.variables) {
      const value = run.variables.get(name);
      const { dtype: type = "pred", shape = [] } = value ?? {};
      if (value) values[args.length] = value;
      args.push({ kind: "resource", name, type, shape, initialized: value !== undefined });
    }
    const hasEffect = cluster.results.length > 0 || cluster.variables.length > 0;
    const outputs = hasEffect ? await run.runner.run(cluster, args, values) : { arrays: [], resourceUpdates: [] };
    if (!outputs) return false;
    const given = new Map(cluster.exits.map((node): [Node, RuntimeValue[]] => [node, []]));
    const give = ({ node, index }: Edge, value: RuntimeValue) => {
      (given.get(node) as RuntimeValue[])[index] = value;
    };
    for (const [i, edge] of cluster.results.entries()) give(edge, outputs.arrays[i]);
    for (const { edge, value } of cluster.passed) give(edge, value);
    for (const [node, list] of given) results.set(node, list);
    for (const [i, { inputIndex }] of outputs.resourceUpdates.entries())
      run.variables.set(args[inputIndex].name as string, outputs.arrays[cluster.results.length + i]);
    return true;
  }

  #site(): Site {
    const { model, variables } = this.run;
    const uses = usesOf.get(this.graph) ?? usesIn(this.graph);
    usesOf.set(this.graph, uses);
    return {
      linker: model.linker,
      mutable: model.mutable,
      onHost: model.onHost,
      uses,
      variables,
      where: this.where,
      valueAt: this.valueAt as Site["valueAt"],
      isLiveFor: (unit, source) =>
        this.results.has(source) &&
        entriesOf(unit).every(({ inputs }) => inputs.every((edge) => edge.node !== source || this.valueAt(edge))),
    };
  }

  /** The step for a unit whose inputs are all there, unless it is for a cluster. */
  #stepFor(unit: Unit): Step | undefined {
    const { model } = this.run;
    const host = { kind: "host", unit, plans: [] } satisfies Step;
    if (!(unit instanceof Node)) return model.onHost.has(unit) ? host : undefined;
    if (isDataflowOp(unit) || isWiring(unit)) return host;
    const inputs = unit.inputs.map(this.valueAt) as RuntimeValue[];
    const outputs = model.fixedOutputs(unit, inputs);
    if (outputs) return { kind: "fixed", node: unit, inputs: inputs as Fixed[], outputs };
    return model.onHost.has(unit) || inputs.some(isContainer) ? host : undefined;
  }

  /** Runs `units`, and fills `steps` with how. After a failure, what has not run is a block at their end. */
  async #cut(units: readonly Unit[], steps: Step[], earlier?: ReadonlyMap<Unit, string>): Promise<void> {
    const pending = new Set(units);
    const waitedFor = new Set(units.flatMap(nodesOf));
    const finish = (unit: Unit) => {
      pending.delete(unit);
      for (const node of nodesOf(unit)) waitedFor.delete(node);
    };
    try {
      while (pending.size > 0) {
        for (const unit of pending) {
          if (sourcesOf(unit).some((source) => waitedFor.has(source))) continue;
          const isDead = this.#isDead(unit);
          const step = isDead ? { kind: "block" as const, units: [unit] } : this.#stepFor(unit);
          if (!step) continue;
          finish(unit);
          // What is dead now is cut when it is not.
          const last = steps.at(-1);
          if (isDead && last?.kind === "block") steps[steps.length - 1] = { ...last, units: [...last.units, unit] };
          else steps.push(step);
          if (step.kind === "fixed") this.#runFixed(step);
          else if (step.kind === "host") await this.#runHost(step);
        }
        if (pending.size === 0) break;
        await this.run.checkpoint();
        const site = this.#site();
        const found = discover(site, Array.from(pending), earlier);
        if (found.units.length === 0) continue;
        const cluster = buildCluster(
          site,
          found,
          this.run.model.handleOf,
          !earlier || found.units.length < units.length,
        );
        for (const unit of cluster.units) finish(unit);
        steps.push({ kind: "cluster", cluster });
        await this.#launch(cluster);
      }
    } finally {
      if (pending.size > 0) steps.push({ kind: "block", units: Array.from(pending) });
    }
  }
}
