// Recognises TensorFlow's files, and loads @hloom/tf2xla only for them.
import { listFolder, type UrlReader } from "@hloom/array-io/url";
import type { FunctionOptions, Program } from "@hloom/function";
import { HloomError, invalidArgument } from "@hloom/status";
import type { OpenFile, TfProgram } from "@hloom/tf2xla";

export interface TensorFlowOptions extends Pick<FunctionOptions, "onWarning"> {
  /** A GraphDef's inputs, as `node` or `node:k`. By default, the placeholders that the fetches need. */
  readonly feeds?: readonly string[];
  /** A GraphDef's outputs. By default, the results of a frozen function, or else the one node that nothing reads. */
  readonly fetches?: readonly string[];
  /**
   * A SavedModel's signature, by default `serving_default`. Its inputs and outputs are in the order of their keys.
   * Or the name of a function in a folder from `hloom.export`.
   */
  readonly signature?: string;
}

const GRAPH_FILE = "saved_model.pb";

export const GRAPH_DEF_TEXT = /^(?:\s*#[^\n]*\n)*\s*(?:node|library|versions)\s*(?::\s*)?[{<[]/;

const JSON_OBJECT = /^(?:\xef\xbb\xbf)?\s*\{\s*"/;

export const isTfjs = (text: string): boolean => JSON_OBJECT.test(text) && text.includes('"modelTopology"');

// These take the start of a file, with a character for each byte.

/** A first node, with a name and an op. */
export const looksLikeGraphDef = (head: string): boolean =>
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are the tags of the fields
  /^\x0a[\x80-\xff]{0,4}[^\x80-\xff]\x0a[\x80-\xff]?[^\x80-\xff][ -~]+\x12[^\x80-\xff]\w/.test(head);

/** Version 1 and a meta graph, or the same as text. */
export const looksLikeSavedModel = (head: string): boolean =>
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are the tags of the fields
  /^(?:\x08\x01\x12[\x80-\xff]{0,4}[^\x80-\xff][\x0a\x12]|\s*saved_model_schema_version\s*:)/.test(head);

/** Whether it may have weights in the files beside it. */
export const hasFilesBeside = (head: string): boolean => looksLikeSavedModel(head) || JSON_OBJECT.test(head);

export function checkTensorFlowOptions({ feeds, fetches, signature }: TensorFlowOptions): void {
  for (const [option, names] of Object.entries({ feeds, fetches })) {
    if (names === undefined || (Array.isArray(names) && Array.from(names).every((name) => typeof name === "string")))
      continue;
    const found = Array.isArray(names) ? `[${names.map(String)}]` : `the ${typeof names} ${String(names)}`;
    throw invalidArgument(`${option}: expected a list of tensor names such as ["x:0"], got ${found}.`);
  }
  if (signature !== undefined && typeof signature !== "string")
    throw invalidArgument(`signature: expected a key such as "serving_default", got ${String(signature)}.`);
}

/** For a program in another format, where ignoring them would run something else than was asked. */
export function refuseTensorFlowOptions({ feeds, fetches, signature }: TensorFlowOptions): void {
  const [option] = Object.entries({ feeds, fetches, signature }).find(([, value]) => value !== undefined) ?? [];
  if (option)
    throw invalidArgument(`${option}: only a TensorFlow GraphDef or SavedModel, or a TF.js model, takes this option.`);
}

/** The JIT is loaded only once a shape turns out to depend on data. */
const withJit = ({ graph, ...program }: TfProgram): Program => ({
  ...program,
  graph: {
    ...graph,
    withState: (state) => {
      const step = graph.withState(state);
      const jit = () => import("@hloom/jit/clusters");
      return {
        ...step,
        toClusters: async (bound, host) => new (await jit()).ClusterJit(await step.toClusters(bound), host),
      };
    },
  },
});

/** `isBorrowed` says that the caller may reuse the bytes once `compile` has returned. */
export async function fromGraphDef(
  source: string | Uint8Array,
  { feeds, fetches, signature, onWarning }: TensorFlowOptions,
  isBorrowed = false,
): Promise<Program> {
  if (signature !== undefined)
    throw invalidArgument("signature: a GraphDef has no signatures. Give feeds and fetches.");
  const { readGraphDef } = await import("@hloom/tf2xla");
  // Open dimensions and clusters are compiled later, and the weights are views of the bytes.
  const owned = isBorrowed && typeof source !== "string" ? new Uint8Array(source) : source;
  return withJit(await readGraphDef(owned, { feeds, fetches, onWarning }));
}

export async function fromSavedModel(
  open: OpenFile,
  { feeds, fetches, signature, onWarning }: TensorFlowOptions,
): Promise<Program> {
  return withJit(await (await import("@hloom/tf2xla")).readSavedModel(open, { feeds, fetches, signature, onWarning }));
}

export async function fromTfjs(
  json: string,
  folder: OpenFile | undefined,
  options: TensorFlowOptions,
): Promise<Program> {
  const { feeds, fetches, signature, onWarning } = options;
  if (signature !== undefined) throw invalidArgument("signature: a TF.js model has only one. Leave it out.");
  const alone = () =>
    Promise.reject(
      new HloomError("NOT_FOUND", "A model.json alone has no weights. Give its URL, or a Map of it and its shards."),
    );
  return withJit(
    await (await import("@hloom/tf2xla")).readTfjsModel(json, folder ?? alone, { feeds, fetches, onWarning }),
  );
}

/** A SavedModel, or else a TF.js model. */
export async function fromFiles(files: ReadonlyMap<string, Uint8Array | Blob>, options: TensorFlowOptions) {
  const open = filesIn(files);
  const paths = Array.from(files.keys(), String);
  for (const path of paths.some((one) => one.startsWith(GRAPH_FILE))
    ? []
    : paths.filter((one) => /\.json$/i.test(one))) {
    const text = await (await open(path)).text();
    if (isTfjs(text)) return fromTfjs(text, (shard) => open(path.replace(/[^/]*$/, "") + shard), options);
  }
  return fromSavedModel(open, options);
}

/** For a folder that is no SavedModel. */
export async function adviceOnFolder(url: URL): Promise<string> {
  const names = await listFolder(url);
  const [latest] = names.filter((name) => /^\d+$/.test(name)).sort((a, b) => Number(b) - Number(a));
  const advice = "A folder must be a SavedModel, with a saved_model.pb in it, or from hloom.export, with a hloom.json.";
  if (names.includes("model.json")) return `${advice} For a TF.js model, give its model.json.`;
  return latest ? `${advice} This one has numbered versions: give one of them, such as its folder ${latest}.` : advice;
}

const blobOf = (content: Uint8Array | Blob): Blob =>
  content instanceof Blob ? content : new Blob([content as BlobPart]);

/** The files in the folder at `url`. Each is asked for with the folder's query, which may hold an access token. */
export function filesAt(url: URL, reader: UrlReader): OpenFile {
  let graph: Promise<Blob> | undefined;
  const open = (path: string) => {
    const file = new URL(url);
    file.pathname = [url.pathname.replace(/\/$/, ""), ...path.split("/").map(encodeURIComponent)].join("/");
    return reader.open(file);
  };
  return (path) => {
    if (path !== GRAPH_FILE) return open(path);
    graph ??= open(path);
    return graph;
  };
}

/** A server may answer any path with its front page, so the content is checked too. */
export async function hasSavedModel(open: OpenFile): Promise<boolean> {
  try {
    const blob = await open(GRAPH_FILE).catch(() => open(`${GRAPH_FILE}txt`));
    return !/^\s*</.test(await blob.slice(0, 64).text());
  } catch {
    return false;
  }
}

/** The files of a `saved_model.pb` that has been read, from `folder` if it has one. */
export function filesBeside(graph: Uint8Array, folder: OpenFile | undefined): OpenFile {
  const graphPath = graph[0] === 0x08 ? GRAPH_FILE : `${GRAPH_FILE}txt`;
  return async (path) => {
    if (path === graphPath) return blobOf(graph);
    if (folder && path !== GRAPH_FILE) return folder(path);
    throw new HloomError("NOT_FOUND", "a saved_model.pb alone has no variables. Give the URL of its folder.");
  };
}

function filesIn(files: ReadonlyMap<string, Uint8Array | Blob>): OpenFile {
  return async (path) => {
    const content = files.get(path);
    if (content instanceof Uint8Array || content instanceof Blob) return blobOf(content);
    const found = Array.from(files.keys()).slice(0, 10).join(", ") || "none";
    throw new HloomError("NOT_FOUND", `Expected the bytes of ${path} among the model's files, found ${found}.`);
  };
}
