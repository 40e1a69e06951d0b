// A TF.js graph model: a GraphDef in JSON, whose constants lie in files beside it.
import { type HostArray, hostArray, isDType, isInteger, readScalar } from "@hloom/shape";
import { invalidArgument, unimplemented, withContext } from "@hloom/status";
import { entryOf, writeAttr } from "../graph/attr-value.js";
import { typeNameOf } from "../graph/data-types.js";
import { parseTensorName } from "../graph/edges.js";
import type { GraphSource } from "../graph/feeds.js";
import type { NodeDef } from "../graph/node.js";
import { OpRegistry } from "../graph/op-def.js";
import { isTableOp } from "../graph/writes.js";
import { type GraphDefOptions, link, type Request, requestFor, sourceOf, type TfProgram } from "../program.js";
import type { OpenFile } from "../saved-model/bundle.js";
import { dataLoss } from "../saved-model/table.js";
import { type Json, mapOf, message, object, string } from "./json.js";
import { topology } from "./topology.js";
import { readWeights } from "./weights.js";

const FROM_LAYERS =
  "This is a TF.js layers model, and hloom reads graph models. Convert it, with Python's tensorflowjs: tensorflowjs_converter --input_format=tfjs_layers_model --output_format=tfjs_graph_model model.json graph_model";

const tensors = mapOf(message({ name: string }));
const signatureIn = message({ signature: message({ inputs: tensors, outputs: tensors }) });

function parse(text: string): Json {
  try {
    return object(JSON.parse(text.replace(/^\uFEFF/, "")), "The model's JSON");
  } catch (error) {
    throw withContext("The TF.js model's JSON is damaged", error, "DATA_LOSS");
  }
}

/** TF.js has only int32 and float32, so the converter stores other types as those. */
function asDeclared(array: HostArray, def: NodeDef): HostArray {
  const dtype = typeNameOf(entryOf(def.attr, "dtype")?.type);
  if (dtype === array.dtype || !isDType(dtype)) return array;
  const values = Array.from(array.data.keys(), (i) => Number(readScalar(array, i)));
  if (isInteger(dtype) && !values.every(Number.isInteger))
    throw dataLoss(`The weight '${def.name}' is of ${array.dtype}, and its node of ${dtype}`);
  return hostArray(dtype, array.shape, values);
}

function completed(def: NodeDef, weights: ReadonlyMap<string, HostArray>, ops: OpRegistry): NodeDef {
  const declared = ops.lookUp(def.op ?? "")?.attrs;
  // The converter leaves a fused node the attributes of what it was made of, and TF.js reads only those that it knows.
  const attr = Object.fromEntries(
    Object.entries(def.attr ?? {}).filter(([name]) => !declared || declared.has(name) || name.startsWith("_")),
  );
  const inputs = def.input?.filter((edge) => edge[0] !== "^") ?? [];
  if (declared?.has("fused_ops")) attr.num_args = writeAttr(Math.max(inputs.length - 2, 0), "int");
  if (def.op !== "Const") return { ...def, attr };
  const weight = weights.get(def.name ?? "");
  const { dtype, tensorShape: _, ...elements } = attr.value?.tensor ?? {};
  if (weight) attr.value = writeAttr(asDeclared(weight, def), "tensor");
  // An empty tensor would be zeros.
  else if (typeNameOf(dtype) !== "string" && Object.keys(elements).length === 0)
    throw dataLoss(`The constant '${def.name}' is not among the weights of weightsManifest`);
  return { ...def, attr };
}

/** The signature gives the defaults, in the order of its keys. A feed or a fetch may be one of those keys, too. */
function requestOf(json: Json, source: GraphSource, { feeds, fetches }: GraphDefOptions): Request {
  const { signature } = json.signature
    ? signatureIn(json, "")
    : signatureIn(json.userDefinedMetadata ?? {}, "userDefinedMetadata");
  const { inputs = {}, outputs = {} } = signature ?? {};
  const isNode = (name: string) => source.defs.some((def) => def.name === parseTensorName(name).node);
  const keysOf = (infos: typeof inputs) => (Object.keys(infos).length > 0 ? Object.keys(infos).sort() : undefined);
  const tensorOf = (infos: typeof inputs, isGiven: boolean) => (key: string) =>
    isGiven && isNode(key) ? key : (entryOf(infos, key)?.name ?? key);
  const [inputNames, outputNames] = [feeds ?? (fetches ? undefined : keysOf(inputs)), fetches ?? keysOf(outputs)];
  const request = requestFor(source, {
    feeds: inputNames?.map(tensorOf(inputs, feeds !== undefined)),
    fetches: outputNames?.map(tensorOf(outputs, fetches !== undefined)),
  });
  return {
    inputs: request.inputs.map((input, i) => ({ ...input, name: inputNames?.[i] ?? input.name })),
    outputs: request.outputs.map((output, i) => ({ ...output, name: outputNames?.[i] ?? output.name })),
  };
}

/** `text` is its `model.json`. `open` is asked for the shards that it names, all of which lie beside it or below. */
export async function readTfjsModel(text: string, open: OpenFile, options: GraphDefOptions = {}): Promise<TfProgram> {
  const json = parse(text);
  const { class_name, model_config } = object(json.modelTopology, "modelTopology");
  if (json.format === "layers-model" || class_name || model_config) throw unimplemented(FROM_LAYERS);
  const { node = [], library, versions } = topology(json.modelTopology, "modelTopology");
  if (!node?.length) throw invalidArgument("modelTopology: expected the nodes of a graph, found none");
  const weights = await readWeights(json.weightsManifest, open);
  const { ops = new OpRegistry() } = options;
  const complete = (defs: readonly NodeDef[] | null | undefined) => defs?.map((def) => completed(def, weights, ops));
  const functions = library?.function?.map((fdef) => ({ ...fdef, nodeDef: complete(fdef.nodeDef) }));
  const source = sourceOf(
    { node: complete(node), library: { function: functions }, versions: versions ?? {} },
    options,
  );
  const request = requestOf(json, source, options);
  // What it fills is an input of a graph from TensorFlow 2, and a node of one from TensorFlow 1.
  const refuseInitialized = ([table]: readonly { readonly name: string }[]) => {
    if (!table || !json.modelInitializer) return;
    throw unimplemented(
      `The table '${table.name}' is filled by the model's modelInitializer, which is not implemented`,
    );
  };
  refuseInitialized(request.inputs.filter(({ type }) => type === "resource"));
  const { graph, finish } = link("model", source, request, options);
  refuseInitialized(graph.nodes.filter(({ op }) => isTableOp(op)));
  return finish();
}
