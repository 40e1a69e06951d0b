import { type HloModule, XlaComputation, type XlaOp } from "@hloom/hlo";
import { constantR0, getTupleElement, tuple } from "@hloom/hlo/ops";
import { arrayShape, type DType, type HostArray, isDType, type Shape, sameNumbers, tupleShape } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import type { NameAttrList } from "../graph/attr-value.js";
import { FunctionLibraryDefinition } from "../graph/function-library.js";
import { Graph } from "../graph/graph.js";
import { Node, type NodeDef, nodeDef } from "../graph/node.js";
import { XlaOpRegistry } from "../kernels/registry.js";
import { Linker, newCompilation } from "./compilation.js";
import { executeGraph } from "./executor.js";
import { asTensor, atPlace } from "./node-context.js";
import { Region } from "./region.js";
import { Tracer } from "./tracer.js";
import { isResource, type Resource, type Value } from "./values.js";

/** One argument of a graph or a function. */
export interface XlaArgument {
  /** A constant is built into the program. A resource is a variable, whose value is a parameter. */
  readonly kind: "parameter" | "constant" | "resource";
  readonly type: DType;
  readonly shape: readonly number[];
  readonly constantValue?: HostArray;
  readonly name?: string;
  /** `false` for a resource that has no value yet, and so no parameter. */
  readonly initialized?: boolean;
  /** For a resource: `true` returns its last value even if it is unchanged, and `false` refuses a write to it. */
  readonly writable?: boolean;
}

export interface XlaCompilerOptions {
  readonly flibDef?: FunctionLibraryDefinition;
  readonly kernels?: XlaOpRegistry;
  /**
   * The saved values of the graph's own variables, by their shared names. A resource argument after the graph's own
   * arguments takes the place of the variable of its name.
   */
  readonly variableValues?: ReadonlyMap<string, HostArray>;
  /** Refuses `x[i:i + n]` unless `i` is a constant, since TensorFlow shortens it at the end of `x`. */
  readonly exactShapes?: boolean;
  /** These two tell compilations apart in a cache. The HLO is the same for all their values. */
  readonly deviceType?: string;
  readonly graphDefVersion?: number;
}

export interface XlaCompileOptions {
  /** `true` by default. With `false`, a single result is not in a tuple. */
  readonly alwaysReturnTuple?: boolean;
  /** Passes all parameters as one tuple. */
  readonly useTupleArg?: boolean;
  readonly returnUpdatedValuesForAllResources?: boolean;
}

export interface OutputDescription {
  readonly type: DType;
  readonly shape: readonly number[];
}

export interface ResourceUpdate extends OutputDescription {
  /** The resource's position among the arguments. */
  readonly inputIndex: number;
  readonly modified: boolean;
}

export interface CompilationResult {
  readonly computation: XlaComputation;
  /** The computation's module. */
  readonly module: HloModule;
  /** For each parameter, its position among the arguments. */
  readonly inputMapping: readonly number[];
  readonly xlaInputShapes: readonly Shape[];
  /** The outputs, and after them the resources' new values. */
  readonly xlaOutputShape: Shape;
  readonly outputs: readonly OutputDescription[];
  readonly resourceUpdates: readonly ResourceUpdate[];
}

function checkArgument({ kind, type, shape, constantValue }: XlaArgument, index: number): void {
  const refuse = (expected: string, found: unknown) =>
    invalidArgument(`Argument ${index}: expected ${expected}, got ${String(found)}`);
  if (!["parameter", "constant", "resource"].includes(kind))
    throw refuse("a parameter, a constant or a resource", kind);
  if (!isDType(type)) throw refuse('a dtype such as "f32"', type);
  if (!Array.isArray(shape) || !shape.every((size) => Number.isSafeInteger(size) && size >= 0))
    throw refuse("a shape with no unknown dimension", JSON.stringify(shape));
  if (kind === "constant" && (constantValue?.dtype !== type || !sameNumbers(constantValue.shape, shape)))
    throw refuse(
      `a constantValue of ${type}[${shape}]`,
      constantValue && `${constantValue.dtype}[${constantValue.shape}]`,
    );
}

function bindArguments(tracer: Tracer, args: readonly XlaArgument[], useTupleArg: boolean) {
  const hasParameter = ({ kind, initialized }: XlaArgument) =>
    kind === "parameter" || (kind === "resource" && initialized !== false);
  const inputMapping = Array.from(args.keys()).filter((i) => hasParameter(args[i]));
  const shapes = inputMapping.map((i) => arrayShape(args[i].type, [...args[i].shape]));
  const nameOf = (i: number) => args[i].name || `arg${i}`;
  const parameters = useTupleArg
    ? [tracer.placeholder(tupleShape(shapes), "args")]
    : shapes.map((shape, number) => tracer.placeholder(shape, nameOf(inputMapping[number])));
  const inputs = new Map(
    inputMapping.map((i, number) => [i, useTupleArg ? getTupleElement(parameters[0], number) : parameters[number]]),
  );
  const values = args.map(({ kind, constantValue }, i): Value => {
    if (kind === "resource") return { kind, name: nameOf(i), value: inputs.get(i) };
    return inputs.get(i) ?? tracer.constant(constantValue as HostArray);
  });
  return { inputMapping, parameters, inputs, values };
}

/** What the compilers of a GraphDef and of a SavedModel add to the public options. */
export interface TraceOptions extends XlaCompileOptions, Pick<XlaCompilerOptions, "variableValues" | "exactShapes"> {
  /** Where a shape is a guess, adds a last result: a `pred` that says that it was wrong, and all the others with it. */
  readonly checksShapes?: boolean;
  /** Hears of the variables that start from their saved values, are written, and bear on the results. */
  readonly onLostState?: (names: string[]) => void;
  /** The arguments, by position, that stand for TensorFlow 1's reference variables. */
  readonly refArguments?: ReadonlySet<number>;
}

function traceWith(
  tracer: Tracer,
  linker: Linker,
  options: TraceOptions,
  graph: Graph,
  args: readonly XlaArgument[],
): CompilationResult {
  const { inputMapping, parameters, inputs, values: bound } = bindArguments(tracer, args, options.useTupleArg ?? false);
  const values = bound.map((value, i) =>
    options.refArguments?.has(i) ? { ...(value as Resource), isRef: true } : value,
  );
  const { variableValues, exactShapes, checksShapes } = options;
  const own = variableValues ? graph.args.length : values.length;
  const unset = checksShapes ? constantR0(tracer, "pred", false) : undefined;
  const wrongGuess: Resource | undefined = unset && { kind: "resource", name: "the check of shapes", value: unset };
  tracer.wrongGuess = wrongGuess;
  const compilation = newCompilation(linker, tracer, {
    variableValues,
    state: values.slice(own).filter(isResource),
    guesses: exactShapes ? "refused" : wrongGuess,
  });
  const results = executeGraph(compilation, graph, values.slice(0, own));
  const outputs = results.map((value, i) =>
    atPlace(`Result ${graph.retvals[i].def.input?.[0]}`, () => asTensor(value, "it")),
  );

  const describe = ({ dtype, dimensions }: XlaOp) => ({ type: dtype, shape: dimensions });
  const updates = args.flatMap(({ kind, writable }, inputIndex) => {
    const resource = values[inputIndex] as Resource;
    if (kind !== "resource" || !resource.value) return [];
    const modified = resource.value !== inputs.get(inputIndex);
    if (modified && writable === false)
      throw invalidArgument(`The variable ${resource.name} is read-only, but the graph writes to it`);
    if (!modified && !(writable ?? options.returnUpdatedValuesForAllResources)) return [];
    return [{ inputIndex, modified, value: asTensor(resource.value, resource.name) }];
  });
  const all = outputs.concat(updates.map(({ value }) => value));
  if (wrongGuess && wrongGuess.value !== unset) all.push(wrongGuess.value as XlaOp);
  tracer.clearOpMetadata();
  const root = all.length === 1 && options.alwaysReturnTuple === false ? all[0] : tuple(tracer, all);
  const entry = new Region(tracer, undefined, [root], parameters).cut(
    "main",
    (builder) => parameters.map(({ instruction }) => [instruction, builder.append({ ...instruction })]),
    (_, copyOf) => copyOf(root.instruction),
  );
  const computation = new XlaComputation({ name: tracer.name, entry, inputOutputAlias: [] });
  const lost = options.onLostState ? compilation.stateOf(outputs) : [];
  if (lost.length > 0) options.onLostState?.(lost);
  return {
    computation,
    module: computation.module,
    inputMapping,
    xlaInputShapes: parameters.map(({ shape }) => shape),
    xlaOutputShape: root.shape,
    outputs: outputs.map(describe),
    resourceUpdates: updates.map(({ inputIndex, modified, value }) => ({ inputIndex, modified, ...describe(value) })),
  };
}

/** Compiles a graph that `linker` has checked. */
export function traceGraph(
  linker: Linker,
  options: TraceOptions,
  name: string,
  graph: Graph,
  args: readonly XlaArgument[],
): CompilationResult {
  args.forEach(checkArgument);
  const tracer = new Tracer(name);
  try {
    return traceWith(tracer, linker, options, graph, args);
  } catch (error) {
    if (!tracer.hasCountedLoop || !tracer.hasMissedConstant) throw error;
    // A constant may come out of a loop, as the sizes do that a forward pass saves for its gradient.
    try {
      return traceWith(new Tracer(name, true), linker, options, graph, args);
    } catch {
      throw error;
    }
  }
}

/** Compiles TensorFlow graphs, functions and single ops to HLO, for arguments of known shapes. */
export class XlaCompiler {
  readonly #linker: Linker;

  constructor(readonly options: XlaCompilerOptions = {}) {
    this.#linker = new Linker(
      options.flibDef ?? new FunctionLibraryDefinition(),
      options.kernels ?? new XlaOpRegistry(),
    );
  }

  /** The graph's `_Arg` nodes take `args`, and its `_Retval` nodes are the outputs. */
  compileGraph(
    options: XlaCompileOptions,
    name: string,
    graph: Graph,
    args: readonly XlaArgument[],
  ): CompilationResult {
    const hasOwnFunctions = !this.options.flibDef || graph.flibDef.size > 0;
    const linker = hasOwnFunctions ? new Linker(graph.flibDef, this.#linker.kernels) : this.#linker;
    linker.check(graph);
    return this.#trace(linker, options, name, graph, args);
  }

  compileFunction(options: XlaCompileOptions, func: NameAttrList, args: readonly XlaArgument[]): CompilationResult {
    const graph = this.#linker.graphOf(func);
    this.#linker.check(graph);
    return this.#trace(this.#linker, options, func.name ?? "", graph, args);
  }

  /** `args` are the op's inputs, so those that `def` names are ignored. */
  compileSingleOp(options: XlaCompileOptions, def: NodeDef, args: readonly XlaArgument[]): CompilationResult {
    const { flibDef } = this.#linker;
    const name = def.name || "op";
    const op = { name, op: def.op, attr: def.attr, input: args.map((_, i) => `${name}/arg${i}`) };
    const { inputTypes, outputTypes } = new Node(op, flibDef.lookUpOpDef(def.op ?? ""));
    const graph = new Graph(
      [
        ...op.input.map((arg, index) => nodeDef(arg, "_Arg", [], { T: inputTypes[index] ?? "f32", index })),
        op,
        ...outputTypes.map((T, index) =>
          nodeDef(`${name}/result${index}`, "_Retval", [`${name}:${index}`], { T, index }),
        ),
      ],
      flibDef,
    );
    this.#linker.check(graph);
    return this.#trace(this.#linker, options, name, graph, args);
  }

  #trace(linker: Linker, options: XlaCompileOptions, name: string, graph: Graph, args: readonly XlaArgument[]) {
    const { variableValues, exactShapes } = this.options;
    return traceGraph(linker, { ...options, variableValues, exactShapes }, name, graph, args);
  }
}
