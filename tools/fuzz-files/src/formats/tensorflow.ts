import { looksLikeHloProto } from "@hloom/hlo/proto";
import { decodeMessage, encodeMessage } from "@hloom/proto";
import { tensorflow } from "@hloom/proto/tensorflow";
import { printText } from "@hloom/proto/text";
import { HloomError } from "@hloom/status";
import { readGraphDef, readSavedModel, readTfjsModel, type TfProgram } from "@hloom/tf2xla";
// The checksum is the bundle's own affair, and the fuzzer has to forge it.
import { maskedCrc32c } from "../../../../packages/tf2xla/src/saved-model/crc32c.js";
import { mutateByte, mutateBytes } from "../mutators/bytes.js";
import { mutateJson } from "../mutators/json.js";
import { anyOf, type Mutator, viewOf } from "../mutators/mutator.js";
import { mutateText } from "../mutators/text.js";
import { mutateWire } from "../mutators/wire.js";
import { someShapes, useModule } from "./compile.js";
import { type Format, named, type Sample, textOf, textSample } from "./format.js";

const NAME = "tensorflow.GraphDef";

/** With its variables as state. One whose shapes depend on data is cut only as it runs, and nothing is run. */
async function lowerGraph({ inputs, graph }: TfProgram, isThorough: boolean): Promise<void> {
  const state = graph.variables.filter(({ isMutable }) => isMutable);
  const module = graph.withState(state.map(({ name }) => name)).tryHlo(someShapes([...inputs, ...state]));
  if (module && isThorough) await useModule(module);
}

const decodeGraph = ({ bytes }: Sample) => decodeMessage(NAME, tensorflow.GraphDef, bytes);
const producerOf = (input: string): string => input.replace(/^\^|:\d+$/g, "");

/** A graph for each node that nothing reads, which is then what a reader fetches by default. */
function singleResults(file: Sample): Sample[] {
  const { node: nodes, library, versions } = decodeGraph(file);
  const inputsOf = new Map(nodes.map(({ name, input }) => [name, (input ?? []).map(producerOf)]));
  const read = new Set([...inputsOf.values()].flat());
  return nodes
    .filter(({ name }) => !read.has(name ?? ""))
    .map(({ name }) => {
      const needed = new Set([name]);
      for (const user of needed) for (const input of inputsOf.get(user) ?? []) needed.add(input);
      const node = nodes.filter((one) => needed.has(one.name));
      const hasCalls = node.some(({ op }) => /Call|While|If|Case/.test(op ?? ""));
      const graph = { node, versions, library: hasCalls ? library : undefined };
      return { name: `${file.name}/${name}`, bytes: encodeMessage(tensorflow.GraphDef, graph) };
    });
}

const graphs = (files: readonly Sample[]): Sample[] =>
  named(files, /(?<!saved_model|fingerprint)\.pb$/)
    .filter(({ bytes }) => !looksLikeHloProto(bytes))
    .flatMap(singleResults);

export const graphDef: Format = {
  samples: graphs,
  mutate: anyOf(mutateWire, mutateWire, mutateWire, mutateWire, mutateBytes),
  read: async ({ bytes }, isThorough) => lowerGraph(await readGraphDef(bytes), isThorough),
};

export const graphText: Format = {
  samples: (files) =>
    graphs(files).map((g) => textSample(g.name, printText(NAME, tensorflow.GraphDef, decodeGraph(g)))),
  mutate: anyOf(mutateText, mutateText, mutateText, mutateText, mutateBytes),
  read: async (sample, isThorough) => lowerGraph(await readGraphDef(textOf(sample)), isThorough),
};

/** The files that match, of the folders that have a `graphFile`. */
const inFolders =
  (pattern: RegExp, graphFile = "saved_model.pb") =>
  (all: readonly Sample[]) =>
    all
      .filter(({ name }) => name.endsWith(`/${graphFile}`))
      .flatMap((model) => {
        const root = model.name.slice(0, -graphFile.length);
        const members = all.filter(({ name }) => name.startsWith(root));
        const files = new Map(members.map(({ name, bytes }) => [name.slice(root.length), bytes]));
        return named(members, pattern).map((file) => ({
          ...file,
          folder: { path: file.name.slice(root.length), files },
        }));
      });

function openFolder({ bytes, folder }: Sample): Promise<TfProgram> {
  return readSavedModel(async (path) => {
    const contents = path === folder?.path ? bytes : folder?.files.get(path);
    if (contents) return new Blob([new Uint8Array(contents)]);
    if (!/^(?:saved_model\.pb(?:txt)?|variables\/[\w.-]+)$/.test(path)) throw new Error(`It asked for ${path}`);
    throw new HloomError("NOT_FOUND", `There is no ${path}`);
  });
}

export const savedModel: Format = {
  samples: inFolders(/saved_model\.pb$/),
  mutate: anyOf(mutateWire, mutateWire, mutateWire, mutateWire, mutateBytes),
  read: async (sample, isThorough) => lowerGraph(await openFolder(sample), isThorough),
};

const FOOTER_BYTES = 48;
const TRAILER_BYTES = 5;

/** A small index has its entries in one block, which ends where the footer's first number says. */
const mutateEntries: Mutator = (bytes, random, donor) => {
  const [low, high] = bytes.subarray(-FOOTER_BYTES);
  const end = (low < 0x80 ? low : low - 0x80 + high * 0x80) - TRAILER_BYTES;
  if (!(end > 0 && end + TRAILER_BYTES <= bytes.length)) return mutateBytes(bytes, random, donor);
  const file = new Uint8Array(bytes);
  file.set(mutateByte(bytes.subarray(0, end), random, donor));
  viewOf(file).setUint32(end + 1, maskedCrc32c(file.subarray(0, end + 1)), true);
  return file;
};

export const variablesBundle: Format = {
  samples: inFolders(/\/variables\.(?:index|data-0+-of-\d+)$/),
  mutate: anyOf(mutateEntries, mutateEntries, mutateEntries, mutateBytes),
  read: savedModel.read,
};

async function readTfjs({ bytes, folder }: Sample, isThorough: boolean): Promise<void> {
  const fileAt = (path: string) => (path === folder?.path ? bytes : folder?.files.get(path));
  const program = await readTfjsModel(new TextDecoder().decode(fileAt("model.json")), async (path) => {
    const contents = fileAt(path);
    if (contents) return new Blob([new Uint8Array(contents)]);
    if (/^\/|(^|\/)\.\.(\/|$)|\\/.test(path)) throw new Error(`It asked for ${path}`);
    throw new HloomError("NOT_FOUND", `There is no ${path}`);
  });
  await lowerGraph(program, isThorough);
}

export const tfjsModel: Format = {
  samples: inFolders(/model\.json$/, "model.json"),
  mutate: anyOf(mutateJson, mutateJson, mutateJson, mutateText, mutateBytes),
  read: readTfjs,
};

export const tfjsShard: Format = { samples: inFolders(/\.bin$/, "model.json"), mutate: mutateBytes, read: readTfjs };
