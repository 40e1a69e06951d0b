// What the host does between clusters: it passes values on, steers calls, branches and loops, and computes a few ops.
import { elementCount, type HostArray, readScalar } from "@hloom/shape";
import { HloomError, invalidArgument } from "@hloom/status";
import { isDataflowOp, isSwitch, takesRef } from "../compiler/executor.js";
import { type Frame, isEnter } from "../compiler/frames.js";
import { atPlace } from "../compiler/node-context.js";
import { MAX_DEPTH } from "../compiler/tracer.js";
import type { NameAttrList } from "../graph/attr-value.js";
import { type Graph, isMerge, isNextIteration } from "../graph/graph.js";
import { type Edge, Node } from "../graph/node.js";
import type { PlacedCluster } from "./cluster.js";
import type { Run } from "./model.js";
import type { Unit } from "./units.js";
import { Fixed, isArray, type RuntimeValue } from "./values.js";

/** One that is missing is dead. */
export type Outputs = readonly (RuntimeValue | undefined)[];

export interface HostStep {
  readonly kind: "host";
  readonly unit: Unit;
  /** For each function that it calls, or for the body of a TensorFlow 1 loop. */
  readonly plans: Plan[];
}

export type Step =
  | HostStep
  | { readonly kind: "fixed"; readonly node: Node; readonly inputs: readonly Fixed[]; readonly outputs: Outputs }
  | { readonly kind: "cluster"; readonly cluster: PlacedCluster }
  /** Has yet to be cut. `earlier` are its signatures as a cluster that kept being compiled. */
  | { readonly kind: "block"; readonly units: readonly Unit[]; readonly earlier?: ReadonlyMap<Unit, string> };

export type Plan = Step[];

/** A graph that is running. */
export interface Scope {
  readonly run: Run;
  readonly args: readonly RuntimeValue[];
  readonly where: string;
  readonly depth: number;
  readonly results: Map<Node, Outputs>;
  valueAt(edge: Edge): RuntimeValue | undefined;
  follow(plan: Plan, units: readonly Unit[]): Promise<void>;
  enter(graph: Graph, args: readonly RuntimeValue[], where: string): { call(plan: Plan): Promise<Outputs> };
}

const WIRING = new Set(
  "Identity IdentityN RefIdentity StopGradient PlaceholderWithDefault NoOp ControlTrigger".split(" "),
);

/** Whether its outputs are its inputs. */
export const isWiring = ({ op }: Node): boolean => WIRING.has(op);

function scalarOf(run: Run, given: RuntimeValue | undefined): number {
  const value = given && run.materialize(given);
  if (value && isArray(value) && elementCount(value.shape) === 1) return Number(readScalar(value, 0));
  throw invalidArgument("expected the condition of a branch or a loop to be a scalar");
}

/** A scalar is true unless it is zero, and anything else is true unless it is empty. */
function isTrue(run: Run, value: RuntimeValue): boolean {
  const { shape = [] } = run.materialize(value) as Partial<HostArray>;
  return shape.length > 0 ? elementCount(shape) > 0 : scalarOf(run, value) !== 0;
}

/** An index out of range takes the last. */
const branchOf = (index: number, count: number): number => (index >= 0 && index < count ? index : count - 1);

/** A variable's reference that can change is read, unless the op takes it as it is. */
function inputsFor({ run, valueAt }: Scope, node: Node): Outputs {
  return node.inputs.map((edge, i) => {
    const value = valueAt(edge);
    return value instanceof Fixed && run.model.isMutable(value) && !takesRef(node, i) ? run.materialize(value) : value;
  });
}

function passOn({ run, args }: Scope, node: Node, inputs: Outputs): Outputs {
  if (node.op === "_Arg") return [args[node.attr("index", "int")]];
  if (isSwitch(node)) {
    const taken = branchOf(scalarOf(run, inputs[1]), node.outputTypes.length);
    return node.outputTypes.map((_, i) => (i === taken ? inputs[0] : undefined));
  }
  if (!isMerge(node)) return inputs;
  const position = inputs.findIndex(Boolean);
  return merged(run, node, inputs[position] as RuntimeValue, position);
}

/** What may differ from run to run cannot stay fixed, since the clusters after it would build it in. */
const merged = (run: Run, node: Node, value: RuntimeValue, position: number): Outputs => [
  takesRef(node, 0) ? value : run.materialize(value),
  { dtype: "s32", shape: [], data: Int32Array.of(position) },
];

async function call(scope: Scope, step: HostStep, slot: number, func: NameAttrList, args: readonly RuntimeValue[]) {
  if (scope.depth >= MAX_DEPTH)
    throw new HloomError("RESOURCE_EXHAUSTED", `Calls and control flow nest over ${MAX_DEPTH} deep`);
  const graph = scope.run.model.linker.graphOf(func);
  if (graph.args.length !== args.length)
    throw invalidArgument(`Expected ${graph.args.length} arguments for function '${func.name}', got ${args.length}`);
  step.plans[slot] ??= [];
  const results = await scope.enter(graph, args, ` in function '${func.name}'`).call(step.plans[slot]);
  if (results.every((result) => result !== undefined)) return results;
  throw invalidArgument(`A result of function '${func.name}' is on a side of a Switch that was not taken`);
}

/** Whether a loop's body gives back its argument at `position` as it is. */
function isInvariant({ args, retvals }: Graph, position: number): boolean {
  let node = retvals[position]?.inputs[0].node;
  while (node?.op === "Identity") node = node.inputs[0].node;
  return node === args[position];
}

async function runWhile(scope: Scope, step: HostStep, node: Node, initial: readonly RuntimeValue[]) {
  const { run } = scope;
  const [condition, body] = ["cond", "body"].map((name) => node.attr(name, "func"));
  const graph = run.model.linker.graphOf(body);
  const invariant = initial.map((_, i) => isInvariant(graph, i));
  const carried = (values: readonly RuntimeValue[]) => values.map((x, i) => (invariant[i] ? x : run.materialize(x)));
  let values = carried(initial);
  while (isTrue(run, (await call(scope, step, 0, condition, values))[0]))
    values = carried(await call(scope, step, 1, body, values));
  return values;
}

async function runBranch(scope: Scope, step: HostStep, node: Node, [selector, ...args]: readonly RuntimeValue[]) {
  const { run } = scope;
  const isIf = node.op.endsWith("If");
  const funcs = isIf
    ? ["then_branch", "else_branch"].map((name) => node.attr(name, "func"))
    : node.listAttr("branches", "func");
  const taken = isIf ? Number(!isTrue(run, selector)) : branchOf(scalarOf(run, selector), funcs.length);
  return (await call(scope, step, taken, funcs[taken], args)).map(run.materialize);
}

/** Each trip runs the whole frame, as TensorFlow does. On the last, the body is dead and the exits are not. */
async function runFrame(scope: Scope, step: HostStep, frame: Frame): Promise<void> {
  const { run, results, valueAt } = scope;
  const heads = new Set<Unit>([...frame.enters, ...frame.merges]);
  const units = frame.steps.filter((unit) => !heads.has(unit));
  for (const enter of frame.enters) results.set(enter, inputsFor(scope, enter));
  step.plans[0] ??= [];
  for (let isSource = isEnter; ; isSource = isNextIteration) {
    const starts = frame.merges.map((merge) => {
      const position = merge.inputs.findIndex(({ node }) => isSource(node));
      const value = valueAt(merge.inputs[position]);
      if (!value) throw invalidArgument(`${merge.inputs[position].node.describe()} is never reached`);
      return merged(run, merge, value, position);
    });
    for (const [i, merge] of frame.merges.entries()) results.set(merge, starts[i]);
    await scope.follow(step.plans[0], units);
    if (scalarOf(run, results.get(frame.loopCond as Node)?.[0]) === 0) return;
  }
}

function steer(
  scope: Scope,
  step: HostStep,
  node: Node,
  inputs: readonly RuntimeValue[],
): Promise<Outputs> | undefined {
  const { op, name, def } = node;
  if (scope.run.model.linker.flibDef.find(op)) return call(scope, step, 0, { name: op, attr: def.attr }, inputs);
  if (op.endsWith("PartitionedCall")) return call(scope, step, 0, node.attr("f", "func"), inputs);
  scope.run.runner.onHostOp(name, op);
  if (/^(Stateless)?While$/.test(op)) return runWhile(scope, step, node, inputs);
  return /^(Stateless)?(If|Case)$/.test(op) ? runBranch(scope, step, node, inputs) : undefined;
}

/** For a unit that is not dead. It gives a promise only where clusters may run. */
export function runOnHost(scope: Scope, step: HostStep): Promise<void> | undefined {
  const { unit } = step;
  const { run, results, where } = scope;
  if (!(unit instanceof Node)) {
    run.runner.onHostOp(unit.name, "While");
    return runFrame(scope, step, unit);
  }
  const inputs = inputsFor(scope, unit);
  if (isDataflowOp(unit) || isWiring(unit)) {
    results.set(unit, passOn(scope, unit, inputs));
    return undefined;
  }
  const steered = steer(scope, step, unit, inputs as RuntimeValue[]);
  const finish = (outputs: Outputs) => {
    if (outputs.length !== unit.outputTypes.length)
      throw invalidArgument(`${unit.describe()}: expected ${unit.outputTypes.length} outputs, got ${outputs.length}`);
    results.set(unit, outputs);
  };
  if (!steered) finish(atPlace(unit.describe() + where, () => run.compute(unit, inputs as RuntimeValue[])));
  return steered?.then(finish);
}
