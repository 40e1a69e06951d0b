import type { HloModule } from "@hloom/hlo";
import { decodeMessage } from "@hloom/proto";
import { tensorflow } from "@hloom/proto/tensorflow";
import type { DType, HostArray } from "@hloom/shape";
import { HloomError, invalidArgument, unimplemented, type WarningListener, withContext } from "@hloom/status";
import type { ClusteredGraph } from "./clusters/clustered-graph.js";
import { Linker } from "./compiler/compilation.js";
import { type TraceOptions, traceGraph, type XlaArgument } from "./compiler/xla-compiler.js";
import { remedyFor } from "./dynamic-shape.js";
import { asDType, type TypeName } from "./graph/data-types.js";
import { parseTensorName, type TensorId } from "./graph/edges.js";
import { GraphSource } from "./graph/feeds.js";
import { FunctionLibraryDefinition } from "./graph/function-library.js";
import type { Graph, GraphDef } from "./graph/graph.js";
import type { OpRegistry } from "./graph/op-def.js";
import { listNames } from "./graph/order.js";
import { fitsPartialShape, formatPartialShape, isFullyDefined } from "./graph/tensor-proto.js";
import { isVariableOp, variableName, writtenVariables } from "./graph/writes.js";
import type { PartialShape } from "./kernels/context.js";
import { XlaOpRegistry } from "./kernels/registry.js";
import { fillTables, tableInitializers } from "./tables.js";

export interface TfInput {
  readonly name: string;
  readonly dtype: DType;
  /** `null` is a dimension that the graph leaves open. */
  readonly shape: readonly (number | null)[];
  /** Set where even the number of dimensions is open. `shape` is then empty. */
  readonly unknownRank?: true;
}

type InputShapes = readonly (readonly number[] | undefined)[];

/** A graph that has been pruned and checked, and may still have open dimensions. */
export interface TfProgram {
  readonly inputs: readonly TfInput[];
  readonly outputNames: readonly string[];
  /** A new, verified module whose result is a tuple. An input without open dimensions needs no shape. */
  toHlo(inputShapes?: InputShapes): HloModule;
  readonly graph: TfGraph;
}

/** A variable that has a saved value, and that the graph uses. */
export interface TfVariable extends TfInput {
  readonly saved: HostArray;
  readonly isWritten: boolean;
  /** Whether this graph or another signature of its model writes to it. */
  readonly isMutable: boolean;
}

/** A graph whose last inputs are variables. After its own outputs come the new values of those that it writes. */
export interface TfStep {
  /** Their shapes are left open. */
  readonly outputs: readonly TfInput[];
  /**
   * Nothing if a shape depends on data. Where one does so only rarely, as that of `x[i:i + 4]` at the end of `x`, the
   * module has one more output: a `pred` that says that this run was such a case, and that its results are void.
   */
  tryHlo(inputShapes: InputShapes): HloModule | undefined;
  /** For any shapes. `constants` are inputs by position, and a run takes the others. */
  toClusters(constants: Readonly<Record<number, HostArray>>): Promise<ClusteredGraph>;
}

/** What it takes to run a graph as TensorFlow would, beyond one module. */
export interface TfGraph {
  readonly variables: readonly TfVariable[];
  /** `state` names those of `variables` that a run takes. The others start from their saved values. */
  withState(state: readonly string[]): TfStep;
  /** As `toHlo`. Where results depend on a variable that is written, it does not warn, but refuses or says nothing. */
  toFrozenHlo(inputShapes: InputShapes, refusesState: boolean): HloModule;
}

export interface ExtensionOptions {
  /** Holds the definitions of ops that are not TensorFlow's own. */
  readonly ops?: OpRegistry;
  readonly kernels?: XlaOpRegistry;
  /** Hears of where results may differ from TensorFlow's. By default, `console.warn`. */
  readonly onWarning?: WarningListener;
}

export interface GraphDefOptions extends ExtensionOptions {
  /** Tensors, as `node` or `node:k`. By default, the placeholders that the fetches need, in the file's order. */
  readonly feeds?: readonly string[];
  /** By default, the results of a frozen function, or else the one node that nothing reads. */
  readonly fetches?: readonly string[];
}

/** The tensors that a caller gives and wants, and what the caller calls them. */
export interface Request {
  readonly inputs: readonly { name: string; id: TensorId; type: TypeName; shape: PartialShape }[];
  readonly outputs: readonly { name: string; id: TensorId }[];
}

const NOT_ONE_MODULE =
  "Since its shapes depend on data, the graph is not one HLO module, and cannot be saved as an executable. compile() runs it in clusters.";

export const sourceOf = (graphDef: GraphDef, { ops }: ExtensionOptions): GraphSource =>
  new GraphSource(graphDef, new FunctionLibraryDefinition(graphDef.library, ops));

export function requestFor(source: GraphSource, { feeds, fetches }: GraphDefOptions): Request {
  if (fetches?.length === 0) throw invalidArgument("fetches: expected at least one tensor, got none.");
  const outputs = (fetches ?? source.defaultFetches()).map((name) => ({ name, id: parseTensorName(name) }));
  const inputs = (feeds ?? source.defaultFeeds(outputs.map(({ id }) => id))).map((name) => {
    const id = parseTensorName(name);
    return { name, id, type: source.feedType(id), shape: source.feedShape(id) };
  });
  return { inputs, outputs };
}

export function dtypeOfPort(role: string, name: string, type: TypeName): DType {
  try {
    return asDType(type);
  } catch (error) {
    throw withContext(`The ${role} '${name}'`, error);
  }
}

const specOf = (name: string, dtype: DType, shape: PartialShape): TfInput => ({
  name,
  dtype,
  shape: shape?.map((size) => (size < 0 ? null : size)) ?? [],
  ...(shape === null && { unknownRank: true }),
});

function argumentFor(input: TfInput, index: number, given: readonly number[] | undefined): XlaArgument {
  const { name, dtype } = input;
  const declared = input.unknownRank ? null : input.shape.map((size) => size ?? -1);
  const [place, pattern] = [`Input ${index} (${name})`, `${dtype}${formatPartialShape(declared)}`];
  const shape = given ?? (isFullyDefined(declared) ? declared : undefined);
  if (!shape) throw invalidArgument(`${place} is ${pattern}, which has open dimensions: give its shape in inputShapes`);
  if (!fitsPartialShape(declared, shape))
    throw invalidArgument(`${place}: expected a shape that fits ${pattern}, got [${shape}]`);
  return { kind: "parameter", name, type: dtype, shape };
}

function variablesOf(
  graph: Graph,
  values: ReadonlyMap<string, HostArray>,
  written: ReadonlySet<string>,
  writtenByOthers: ReadonlySet<string> | undefined,
): TfVariable[] {
  const nodes = new Map(graph.nodes.filter(({ op }) => isVariableOp(op)).map((node) => [variableName(node.def), node]));
  return Array.from(nodes).flatMap(([name, node]) => {
    const [saved, declared, isWritten] = [values.get(name), node.attr("shape", "shape"), written.has(name)];
    if (!saved) return [];
    const spec = specOf(name, saved.dtype, fitsPartialShape(declared, saved.shape) ? declared : saved.shape);
    return [{ ...spec, saved, isWritten, isMutable: isWritten || (writtenByOthers?.has(name) ?? false) }];
  });
}

export interface Linked {
  readonly graph: Graph;
  /** The nodes that fill the graph's tables, whose variables need values too. */
  readonly initializers: Graph;
  /** Takes the saved values, and the names of the variables that other signatures write. */
  finish(variableValues?: Map<string, HostArray>, writtenByOthers?: ReadonlySet<string>): TfProgram;
}

/** Prunes and checks. */
export function link(
  name: string,
  source: GraphSource,
  request: Request,
  { kernels = new XlaOpRegistry(), onWarning }: ExtensionOptions,
): Linked {
  const graph = source.cut(
    request.inputs,
    request.outputs.map(({ id }) => id),
  );
  const linker = new Linker(source.flibDef, kernels, onWarning);
  linker.check(graph);
  const outputs = request.outputs.map(({ name }, i) =>
    specOf(name, dtypeOfPort("output", name, graph.retvals[i].inputTypes[0]), null),
  );
  const inputs = request.inputs.map(({ name, type, shape }) => specOf(name, dtypeOfPort("input", name, type), shape));
  const outputNames = request.outputs.map((output) => output.name);
  const initializers = tableInitializers(source, graph);
  const written = writtenVariables(
    graph.nodes.map(({ def }) => def),
    source.flibDef,
  );
  const describeLoss = (names: readonly string[]) => `${name} writes to ${listNames(names.map((one) => `'${one}'`))}`;

  const finish: Linked["finish"] = (variableValues = new Map(), writtenByOthers = undefined) => {
    fillTables(graph, initializers, variableValues);
    const variables = variablesOf(graph, variableValues, written, writtenByOthers);
    const frozen = (shapes: InputShapes, onLostState?: TraceOptions["onLostState"]) => {
      const args = inputs.map((input, i) => argumentFor(input, i, shapes[i]));
      try {
        return traceGraph(linker, { variableValues, onLostState }, name, graph, args).module;
      } catch (error) {
        if (!(error instanceof HloomError && remedyFor(error))) throw error;
        throw new HloomError(error.code, `${error.message}.\n${NOT_ONE_MODULE}`, { cause: error });
      }
    };
    const warn = (names: string[]) =>
      linker.warn(`${describeLoss(names)}, but every run of its HLO starts from the saved values.`);
    const refuse = (names: string[]) => {
      throw unimplemented(
        `${describeLoss(names)}, and a saved executable keeps no state. Compile the SavedModel itself or, to start every run from the saved values, pass variables: "reset" (--variables reset).`,
      );
    };
    const withState = (state: readonly string[]): TfStep => {
      const held = state.map((wanted) => variables.find((variable) => variable.name === wanted) as TfVariable);
      const all = [...inputs, ...held];
      return {
        outputs: [
          ...outputs,
          ...held.filter(({ isWritten }) => isWritten).map(({ name, dtype }) => specOf(name, dtype, null)),
        ],
        tryHlo: (shapes) => {
          const args = all.map((input, i): XlaArgument => {
            const arg = argumentFor(input, i, shapes[i]);
            return i < inputs.length ? arg : { ...arg, kind: "resource", writable: written.has(input.name) };
          });
          try {
            return traceGraph(linker, { variableValues, checksShapes: true }, name, graph, args).module;
          } catch (error) {
            if (remedyFor(error)) return undefined;
            throw error;
          }
        },
        toClusters: async (constants) => {
          const { ClusteredGraph } = await import("./clusters/clustered-graph.js");
          // Its clusters are added to a library of its own.
          const library = new FunctionLibraryDefinition(source.flibDef.toProto(), source.flibDef.ops);
          const options = { variableValues, state, written, constants };
          return new ClusteredGraph(new Linker(library, kernels, onWarning), graph, options);
        },
      };
    };
    return {
      inputs,
      outputNames,
      toHlo: (shapes = []) => frozen(shapes, warn),
      graph: { variables, withState, toFrozenHlo: (shapes, refuses) => frozen(shapes, refuses ? refuse : undefined) },
    };
  };
  return { graph, initializers, finish };
}

/** Reads a GraphDef: a message, its bytes, or its text. The program's weights may share memory with `source`. */
export async function readGraphDef(
  source: GraphDef | Uint8Array | string,
  options: GraphDefOptions = {},
): Promise<TfProgram> {
  let graphDef: GraphDef;
  if (typeof source === "string")
    graphDef = (await import("@hloom/proto/text")).parseText("tensorflow.GraphDef", tensorflow.GraphDef, source);
  else graphDef = source instanceof Uint8Array ? decodeMessage("GraphDef", tensorflow.GraphDef, source) : source;
  const graphSource = sourceOf(graphDef, options);
  return link("graph", graphSource, requestFor(graphSource, options), options).finish();
}
