import { decodeMessage } from "@hloom/proto";
import type { Program } from "./job.js";

/** What there is to choose from in a TensorFlow program: a graph's nodes, or a SavedModel's signatures. */
export interface Outline {
  readonly nodes?: readonly { readonly name: string; readonly op: string }[];
  readonly signatures?: readonly string[];
}

async function decode<K extends "GraphDef" | "SavedModel">(name: K, content: string | Uint8Array) {
  const { tensorflow } = await import("@hloom/proto/tensorflow");
  const type = tensorflow[name] as Parameters<typeof decodeMessage>[1];
  const message =
    typeof content === "string"
      ? (await import("@hloom/proto/text")).parseText(`tensorflow.${name}`, type, content)
      : decodeMessage(name, type, content);
  return message as InstanceType<(typeof tensorflow)[K]>;
}

async function isGraphDef(source: string | Uint8Array): Promise<boolean> {
  if (typeof source === "string") return /^node\s*[:{]/m.test(source);
  // An HLO proto starts with the same byte.
  return source[0] === 0x0a && !(await import("@hloom/hlo/proto")).looksLikeHloProto(source);
}

const nodesOf = (nodes: readonly { name?: string | null; op?: string | null }[]): Outline => ({
  nodes: nodes.map(({ name, op }) => ({ name: String(name ?? ""), op: String(op ?? "") })),
});

async function readTfjs(files: ReadonlyMap<string, Blob>): Promise<Outline> {
  for (const [path, file] of files) {
    const text = /\.json$/i.test(path) ? await file.text() : "";
    if (text.includes('"modelTopology"')) return nodesOf(JSON.parse(text).modelTopology.node);
  }
  return {};
}

async function read(source: Program["source"]): Promise<Outline> {
  if (typeof source === "string" || source instanceof Uint8Array) {
    if (!(await isGraphDef(source))) return {};
    return nodesOf((await decode("GraphDef", source)).node);
  }
  const binary = await source.get("saved_model.pb")?.arrayBuffer();
  const content = binary ? new Uint8Array(binary) : await source.get("saved_model.pbtxt")?.text();
  if (!content) return readTfjs(source);
  const keys = (await decode("SavedModel", content)).metaGraphs.flatMap(({ signatureDef }) =>
    Object.keys(signatureDef ?? {}),
  );
  return { signatures: [...new Set(keys)].filter((key) => !key.startsWith("__saved_model_")).sort() };
}

/** It is wanted most where the program cannot be read without a choice. Reading it reports what is wrong with the file. */
export const outlineOf = (source: Program["source"]): Promise<Outline> => read(source).catch(() => ({}));
