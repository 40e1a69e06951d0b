import { XlaOp } from "@hloom/hlo";
import { constantR0, ge, lt, or, select } from "@hloom/hlo/ops";
import { invalidArgument } from "@hloom/status";
import { storageTypeOf } from "../graph/data-types.js";
import { type Graph, isMerge, isNextIteration } from "../graph/graph.js";
import { type Edge, Node } from "../graph/node.js";
import { type Frame, findFrames, isEnter } from "./frames.js";
import { ALWAYS, conjoin, type Guard, implies, predicateOf, without } from "./guard.js";
import { traceLoop } from "./loop.js";
import { asScalar, atPlace, type Compilation, runKernel } from "./node-context.js";
import { selectValue } from "./unify.js";
import { describeValue, type Value } from "./values.js";

interface Output {
  readonly value: Value;
  readonly guard: Guard;
}

/** What a node gave. TensorFlow 1 calls a node with no result, and an output that is missing, dead. */
interface Result {
  readonly guard: Guard;
  readonly outputs: readonly (Output | undefined)[];
}

const resultOf = (guard: Guard, values: readonly Value[]): Result => ({
  guard,
  outputs: values.map((value) => ({ value, guard })),
});

const SWITCHES = new Set(["Switch", "RefSwitch", "_SwitchN"]);
const PASSES_ON = new Set(["NextIteration", "RefNextIteration", "Exit", "RefExit", "LoopCond", "_Retval"]);

/** The ops that the executor runs itself. */
export const isDataflowOp = (node: Node): boolean =>
  SWITCHES.has(node.op) || PASSES_ON.has(node.op) || isMerge(node) || isEnter(node) || node.op === "_Arg";

export const isSwitch = ({ op }: Node): boolean => SWITCHES.has(op);

const framesOf = new WeakMap<Graph, Frame>();

/** The graph's nodes and its TensorFlow 1 loops, in an order that they can run in. */
export function stepsOf(graph: Graph): readonly (Node | Frame)[] {
  const root = framesOf.get(graph) ?? findFrames(graph);
  framesOf.set(graph, root);
  return root.steps;
}

/** Whether an op takes its input at `position` as a variable's reference, and not as its value. */
export const takesRef = (node: Node, position: number): boolean =>
  node.inputRanges.some(({ arg, start, count }) => arg.isRef && position >= start && position < start + count);

/** One pass over a graph, with values where TensorFlow would have tensors. */
export class Executor {
  readonly #results = new Map<Node, Result | undefined>();
  /** For each loop's LoopCond: the output that its Switches take now, or null while only the condition is wanted. */
  readonly #loopBranch = new Map<Node, 0 | 1 | null>();

  constructor(
    private readonly compilation: Compilation,
    private readonly args: readonly Value[],
    private readonly where: string,
  ) {}

  run(graph: Graph): Value[] {
    this.runSteps(stepsOf(graph));
    return graph.retvals.map((node) => {
      const output = this.#results.get(node)?.outputs[0];
      if (output) return output.value;
      throw invalidArgument(`Result ${node.def.input?.[0]}${this.where} is on a side of a Switch that is never taken`);
    });
  }

  /** For a part of a graph: says what a node outside it gave, or with no value only that it ran. */
  provide(node: Node, index = 0, value?: Value): void {
    const outputs = [...(this.#results.get(node)?.outputs ?? [])];
    if (value) outputs[index] = { value, guard: ALWAYS };
    this.#results.set(node, { guard: ALWAYS, outputs });
  }

  valueAt(edge: Edge): Value | undefined {
    return this.#output(edge)?.value;
  }

  runSteps(steps: readonly (Node | Frame)[]): void {
    for (const step of steps) {
      if (!(step instanceof Node)) atPlace(`Loop '${step.name}'${this.where}`, () => this.#runLoop(step));
      else
        this.#results.set(
          step,
          atPlace(step.describe() + this.where, () => this.#runNode(step)),
        );
    }
  }

  #output({ node, index }: Edge): Output | undefined {
    return this.#results.get(node)?.outputs[index];
  }

  /** A variable's reference is read, unless the op takes it as it is. */
  #valuesFor(node: Node, inputs: readonly Output[]): Value[] {
    const { tracer } = this.compilation;
    return inputs.map(({ value }, i) => (takesRef(node, i) ? value : tracer.dereference(value)));
  }

  /** A node's inputs and its guard, unless it is dead. */
  #gather(node: Node): { values: Value[]; guard: Guard } | undefined {
    const inputs = node.inputs.map((edge) => this.#output(edge));
    let guard: Guard | undefined = ALWAYS;
    for (const source of [...inputs, ...node.controlInputs.map((input) => this.#results.get(input))])
      guard = guard && source && conjoin(guard, source.guard);
    return guard && { guard, values: this.#valuesFor(node, inputs as Output[]) };
  }

  #underGuard<T>(guard: Guard, trace: () => T): T {
    const { tracer } = this.compilation;
    const outer = tracer.guard;
    tracer.guard = outer.length === 0 ? guard : outer.concat(without(guard, outer));
    try {
      return trace();
    } finally {
      tracer.guard = outer;
    }
  }

  #runNode(node: Node): Result | undefined {
    const { tracer } = this.compilation;
    tracer.tick();
    tracer.setOpMetadata({ opType: node.op, opName: node.name });
    if (isMerge(node)) return this.#merge(node);
    if (node.op === "ControlTrigger") return resultOf(ALWAYS, []);
    const gathered = this.#gather(node);
    if (!gathered) return undefined;
    const { values, guard } = gathered;
    if (node.op === "_Arg") return resultOf(guard, [this.#argument(node)]);
    if (SWITCHES.has(node.op)) return this.#switch(node, values, guard);
    if (PASSES_ON.has(node.op)) return resultOf(guard, values);
    return resultOf(
      guard,
      this.#underGuard(guard, () => runKernel(this.compilation, node, values)),
    );
  }

  #argument(node: Node): Value {
    const value = this.args[node.attr("index", "int")];
    const [type] = node.outputTypes;
    if (value instanceof XlaOp && value.dtype !== storageTypeOf(type))
      throw invalidArgument(`expected ${type}, got ${describeValue(value)}`);
    return value;
  }

  #switch(node: Node, [value, given]: readonly Value[], guard: Guard): Result {
    const { tracer } = this.compilation;
    const count = node.outputTypes.length;
    const only = (taken: number | null) => ({
      guard,
      outputs: node.outputTypes.map((_, i) => (i === taken ? { value, guard } : undefined)),
    });
    const ofLoop = this.#loopBranch.get(node.inputs[1].node);
    if (ofLoop !== undefined) return only(ofLoop);
    const index = asScalar(given, "the selector");
    const known = tracer.numberOf(index);
    if (known !== undefined) return only(known >= 0 && known < count ? known : count - 1);
    const selector = index.dtype === "pred" ? index : this.#lastIfOutOfRange(index, count);
    const outputs = node.outputTypes.map((_, branch) => {
      const narrower = conjoin(guard, [{ selector, branch, count }]);
      return narrower && { value, guard: narrower };
    });
    return { guard, outputs };
  }

  /** The Switches of one Case must share a selector, for their sides to be told apart. */
  readonly #selectors = new Map<XlaOp, { count: number; selector: XlaOp }>();

  #lastIfOutOfRange(index: XlaOp, count: number): XlaOp {
    const known = this.#selectors.get(index);
    const selector =
      known?.count === count ? known.selector : select(or(lt(index, 0), ge(index, count)), count - 1, index);
    this.#selectors.set(index, { count, selector });
    return selector;
  }

  #merge(node: Node): Result | undefined {
    const { tracer } = this.compilation;
    const live = node.inputs.flatMap((edge, position) => {
      const output = this.#output(edge);
      return output ? [{ ...output, position }] : [];
    });
    if (live.length === 0) return undefined;
    const shared = live[0].guard.filter((choice) => live.every(({ guard }) => implies(guard, choice)));
    const own = live.map(({ guard }) => without(guard, shared));
    const values = this.#valuesFor(node, live);
    const positions = live.map(({ position }) => constantR0(tracer, "s32", position));
    const certain = own.findIndex((guard) => guard.length === 0);
    if (certain >= 0) return resultOf(shared, [values[certain], positions[certain]]);

    const predicates = own.map(predicateOf);
    const choose = (options: readonly Value[]) =>
      options.reduceRight((other, option, i) => selectValue(tracer, predicates[i], option, other));
    const [{ selector, count }] = own[0];
    const sides = own.filter((guard) => guard.length === 1 && guard[0].selector === selector);
    const isExhaustive = new Set(sides.map(([{ branch }]) => branch)).size === count;
    const anyLive = () => ({ selector: predicates.reduce((a, b) => or(a, b)), branch: 1, count: 2 });
    return resultOf(isExhaustive ? shared : [...shared, anyLive()], [choose(values), choose(positions)]);
  }

  #runLoop(frame: Frame): void {
    const { tracer } = this.compilation;
    for (const exit of frame.exits) this.#results.set(exit, undefined);
    let guard: Guard | undefined = ALWAYS;
    for (const enter of frame.enters) {
      const gathered = this.#gather(enter);
      guard = guard && gathered && conjoin(guard, gathered.guard);
      this.#results.set(enter, gathered && resultOf(ALWAYS, gathered.values));
    }
    if (!guard) return;

    const loopCond = frame.loopCond as Node;
    const merges = new Set(frame.merges);
    const steps = frame.steps.filter((step) => !(step instanceof Node && (isEnter(step) || merges.has(step))));
    const runWith = (values: readonly Value[], branch: 0 | 1 | null) => {
      const position = constantR0(tracer, "s32", 0);
      for (const [i, merge] of frame.merges.entries())
        this.#results.set(merge, resultOf(ALWAYS, [values[i], position]));
      this.#loopBranch.set(loopCond, branch);
      tracer.nested(() => this.runSteps(steps));
    };
    const liveValue = (node: Node): Value => {
      const output = this.#output({ node, index: 0 });
      if (output) return output.value;
      throw invalidArgument(`${node.describe()} is never reached`);
    };
    const sources = (isWanted: (node: Node) => boolean) =>
      frame.merges.map((merge) => liveValue(merge.inputs.map(({ node }) => node).find(isWanted) as Node));
    const code = {
      name: frame.name,
      condition: (values: readonly Value[]) => {
        runWith(values, null);
        return asScalar(liveValue(loopCond), "the loop's condition");
      },
      body: (values: readonly Value[]) => {
        runWith(values, 1);
        return sources(isNextIteration);
      },
    };
    this.#underGuard(guard, () => runWith(traceLoop(tracer, code, sources(isEnter)), 0));
    for (const exit of frame.exits) {
      const output = this.#output({ node: exit, index: 0 });
      this.#results.set(exit, output && resultOf(guard, [output.value]));
    }
  }
}

/** Traces `graph` on `args`, and gives its results. `functionName` is for messages. */
export function executeGraph(
  compilation: Compilation,
  graph: Graph,
  args: readonly Value[],
  functionName?: string,
): Value[] {
  if (args.length !== graph.args.length) {
    const what = functionName ? `function '${functionName}'` : "the graph";
    throw invalidArgument(`Expected ${graph.args.length} arguments for ${what}, got ${args.length}`);
  }
  const where = functionName ? ` in function '${functionName}'` : "";
  return compilation.tracer.nested(() => new Executor(compilation, args, where).run(graph));
}
