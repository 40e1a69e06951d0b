import { decodeMessage } from "@hloom/proto";
import { tensorflow } from "@hloom/proto/tensorflow";
import type { HostArray } from "@hloom/shape";
import { HloomError, invalidArgument, unimplemented, withContext } from "@hloom/status";
import { tableParts } from "../compiler/ops/tables.js";
import { entryOf } from "../graph/attr-value.js";
import { typeNameOf } from "../graph/data-types.js";
import { parseTensorName, prune, type TensorId } from "../graph/edges.js";
import type { GraphSource } from "../graph/feeds.js";
import type { Node } from "../graph/node.js";
import { listNames } from "../graph/order.js";
import { fitsPartialShape, formatPartialShape, partialShapeOf } from "../graph/tensor-proto.js";
import { isVariableOp, variableName, writtenVariables } from "../graph/writes.js";
import { type GraphDefOptions, link, type Request, requestFor, sourceOf, type TfProgram } from "../program.js";
import { numericTables } from "../tables.js";
import { type OpenFile, readAll, TensorBundle } from "./bundle.js";
import { type CheckpointKey, checkpointKeys } from "./restore-graph.js";
import { dataLoss } from "./table.js";

type MetaGraphDef = tensorflow.MetaGraphDef.$Properties;
type TensorInfos = Readonly<Record<string, tensorflow.TensorInfo.$Properties>>;

export interface SavedModelOptions extends GraphDefOptions {
  /** By default `serving_default`, or the only one. With it, `fetches` are keys of its outputs. Without, they are tensors. */
  readonly signature?: string;
}

const DEFAULT_SIGNATURE = "serving_default";
const MAX_LISTED_SIGNATURES = 50;

const isInternal = (signature: string) => signature.startsWith("__saved_model_");
const isNotFound = (error: unknown) => error instanceof HloomError && error.code === "NOT_FOUND";

async function readMessage(open: OpenFile): Promise<tensorflow.SavedModel> {
  try {
    return decodeMessage(
      "SavedModel in saved_model.pb",
      tensorflow.SavedModel,
      await readAll(await open("saved_model.pb")),
    );
  } catch (error) {
    if (!(error instanceof HloomError)) throw withContext("Cannot read saved_model.pb", error, "UNAVAILABLE");
    const text = isNotFound(error)
      ? await open("saved_model.pbtxt").then(
          (blob) => blob.text(),
          () => undefined,
        )
      : undefined;
    if (text === undefined) throw error;
    return (await import("@hloom/proto/text")).parseText("tensorflow.SavedModel", tensorflow.SavedModel, text);
  }
}

function chooseMetaGraph({ metaGraphs }: tensorflow.SavedModel): MetaGraphDef {
  const tagsOf = (metaGraph: MetaGraphDef) => metaGraph.metaInfoDef?.tags ?? [];
  // One that is also tagged `gpu` or `tpu` is for that device.
  const serving = metaGraphs
    .filter((m) => tagsOf(m).includes("serve"))
    .sort((a, b) => tagsOf(a).length - tagsOf(b).length);
  if (serving.length > 0 || metaGraphs.length === 1) return serving[0] ?? metaGraphs[0];
  const found = listNames(metaGraphs.map((metaGraph) => `{${tagsOf(metaGraph).join(", ")}}`)) || "no graph at all";
  throw new HloomError("NOT_FOUND", `Expected saved_model.pb to have a graph tagged 'serve', found ${found}.`);
}

function chooseSignature({ signatureDef }: MetaGraphDef, wanted: string | undefined) {
  const keys = Object.keys(signatureDef ?? {})
    .filter((key) => !isInternal(key))
    .sort();
  const key = wanted ?? (keys.length === 1 ? keys[0] : DEFAULT_SIGNATURE);
  const signature = keys.includes(key) ? entryOf(signatureDef, key) : undefined;
  if (signature) return { key, signature };
  const hint =
    keys.length > 0
      ? `Its signatures are ${listNames(
          keys.map((name) => `'${name}'`),
          MAX_LISTED_SIGNATURES,
        )}.`
      : "It has none: save it with tf.saved_model.save(model, path, signatures=...).";
  throw new HloomError("NOT_FOUND", `The SavedModel has no signature '${key}'. ${hint}`);
}

function tensorsOf(infos: TensorInfos | null | undefined, role: string) {
  return Object.entries(infos ?? {})
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, info]) => {
      if (!info.name)
        throw unimplemented(`The ${role} '${name}' is a sparse or ragged tensor, and XLA has only dense ones.`);
      const id: TensorId = parseTensorName(info.name);
      return { name, id, shape: info.tensorShape ? partialShapeOf(info.tensorShape) : null };
    });
}

function requestOf(metaGraph: MetaGraphDef, source: GraphSource, options: SavedModelOptions): [string, Request] {
  const { feeds, fetches } = options;
  if (feeds && (options.signature !== undefined || !fetches))
    throw invalidArgument("For a SavedModel, expected either a signature, or fetches with their feeds.");
  if (fetches && options.signature === undefined) return ["graph", requestFor(source, options)];
  const { key, signature } = chooseSignature(metaGraph, options.signature);
  const inputs = tensorsOf(signature.inputs, "input").map((input) => ({ ...input, type: source.feedType(input.id) }));
  const outputs = signature.outputs ?? {};
  if (fetches?.length === 0) throw invalidArgument("fetches: expected at least one output, got none.");
  const chosen = (fetches ?? Object.keys(outputs).sort()).flatMap((name) => {
    const info = entryOf(outputs, name);
    const known = listNames(Object.keys(outputs).map((one) => `'${one}'`));
    if (!info) throw new HloomError("NOT_FOUND", `The signature '${key}' has no output '${name}'. It has ${known}.`);
    if (typeNameOf(info.dtype) === "string") {
      throw unimplemented(
        `The output '${name}' is of strings, and XLA has no tensors of type string. Give the signature, '${key}', with fetches that name the others among ${known}.`,
      );
    }
    return tensorsOf({ [name]: info }, "output");
  });
  return [key, { inputs, outputs: chosen }];
}

async function readVariables(
  open: OpenFile,
  nodes: readonly Node[],
  tableContents: readonly string[],
  keys: ReadonlyMap<string, CheckpointKey>,
): Promise<Map<string, HostArray>> {
  const bundle = await TensorBundle.open(open, "variables/variables");
  const values = new Map<string, HostArray>();
  for (const [name, { key }] of keys) if (tableContents.includes(name)) values.set(name, await bundle.read(key));
  for (const node of nodes) {
    const name = variableName(node.def);
    const [dtype, shape] = [node.attr("dtype", "type"), node.attr("shape", "shape")];
    const { key, spec } = keys.get(name) ?? { key: node.name, spec: "" };
    // A variable that is not saved, or is of strings, is an error only if something reads it.
    if (values.has(name) || dtype === "string" || !(keys.has(name) || bundle.has(key))) continue;
    const value = await bundle.read(key, spec);
    const isShapeless = node.op === "Variable" && shape?.length === 0;
    if (value.dtype !== dtype || !(isShapeless || fitsPartialShape(shape, value.shape))) {
      throw dataLoss(
        `${node.describe()}: expected ${dtype}${formatPartialShape(shape)}, but the checkpoint's '${key}' is ${value.dtype}[${value.shape}]`,
      );
    }
    values.set(name, value);
  }
  return values;
}

function writtenBySignatures({ signatureDef }: MetaGraphDef, { defs, flibDef }: GraphSource): Set<string> {
  const roots = Object.entries(signatureDef ?? {})
    .filter(([key]) => !isInternal(key))
    .flatMap(([, { outputs }]) => Object.values(outputs ?? {}))
    .map(({ name }) => parseTensorName(name ?? "").node);
  return writtenVariables(prune(defs, roots), flibDef);
}

/** Reads one signature of a SavedModel, and the variables that it uses. Inputs and outputs are in the order of their keys. */
export async function readSavedModel(open: OpenFile, options: SavedModelOptions = {}): Promise<TfProgram> {
  const metaGraph = chooseMetaGraph(await readMessage(open));
  const source = sourceOf(metaGraph.graphDef ?? {}, options);
  const [name, request] = requestOf(metaGraph, source, options);
  const { graph, initializers, finish } = link(name, source, request, options);
  const variables = [...graph.nodes, ...initializers.nodes].filter(({ op }) => isVariableOp(op));
  const keys = checkpointKeys(source.defs, source.flibDef, metaGraph.saverDef?.restoreOpName ?? "");
  const tableContents = numericTables(graph)
    .flatMap(({ def }) => tableParts(variableName(def)))
    .filter((part) => keys.has(part));
  if (variables.length === 0 && tableContents.length === 0) return finish();
  return finish(await readVariables(open, variables, tableContents, keys), writtenBySignatures(metaGraph, source));
}
