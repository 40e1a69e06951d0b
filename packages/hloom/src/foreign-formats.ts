import { invalidArgument } from "@hloom/status";

export const FORMATS =
  "hloom reads HLO text, StableHLO text and bytecode, jax.export files, HloModuleProto, HloProto and HloSnapshot, TensorFlow's GraphDef and SavedModel, and TF.js graph models.";

const fromKeras = (file: string) =>
  `If it is a Keras model, export a SavedModel from it in Python: keras.saving.load_model("${file}").export("saved_model")`;
const FROM_KERAS_2 =
  'One from Keras 2 needs pip install tf-keras, and then: tf_keras.models.load_model("model.h5").export("saved_model")';
const FROM_TFLITE =
  'Export a SavedModel from the model that it was converted from, in Python: model.export("saved_model") for Keras, or tf.saved_model.save(model, "saved_model")';

/** What a file that is no program looks like, by how it starts, and the way from it to one. */
const FOREIGN: readonly (readonly [RegExp, string, string?])[] = [
  [/^.NUMPY/s, "a NumPy .npy array"],
  [/^PK[^a-z]{2}/i, "a zip archive, such as an .npz, .keras or PyTorch file", fromKeras("model.keras")],
  [/^.HDF/s, "an HDF5 file", `${fromKeras("model.h5")}\n${FROM_KERAS_2}`],
  [/^.{4}TFL3/s, "a TensorFlow Lite model", FROM_TFLITE],
  [/^.{4}\0{4}\{/s, "a .safetensors file of weights"],
  [/^GGUF/, "a GGUF model"],
  [/^\0asm/, "a WebAssembly module"],
  [/^\s*<(!doctype|html)/i, "an HTML page"],
  [/^version https:\/\/git-lfs/, "a Git LFS pointer"],
  [/^\s*(\{\s*"|\[\s*[{["])/, "JSON"],
  [/^\s*\{\s*lambda/, "a jaxpr"],
];

/** `head` is the start of a file, with a character for each byte. */
export function refuseForeign(head: string): void {
  const [, kind, wayOut] = FOREIGN.find(([pattern]) => pattern.test(head)) ?? [];
  if (kind)
    throw invalidArgument(`This looks like ${kind}, and not like a program. ${FORMATS}${wayOut ? `\n${wayOut}` : ""}`);
}
