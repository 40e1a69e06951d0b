import { npy, npz, safetensors } from "./arrays.js";
import { savedExecutable } from "./executable.js";
import type { Format } from "./format.js";
import { anyFile, hloOp, hloProto, hloText } from "./hlo.js";
import { jaxExport, mlirBytecode, mlirOp, mlirText } from "./stablehlo.js";
import { graphDef, graphText, savedModel, tfjsModel, tfjsShard, variablesBundle } from "./tensorflow.js";
import { textProto } from "./text-proto.js";

export const FORMATS = {
  "hlo-text": hloText,
  "hlo-op": hloOp,
  "hlo-proto": hloProto,
  "mlir-text": mlirText,
  "mlir-op": mlirOp,
  "mlir-bytecode": mlirBytecode,
  "jax-export": jaxExport,
  "text-proto": textProto,
  "graph-def": graphDef,
  "graph-text": graphText,
  "saved-model": savedModel,
  variables: variablesBundle,
  "tfjs-model": tfjsModel,
  "tfjs-shard": tfjsShard,
  executable: savedExecutable,
  npy,
  npz,
  safetensors,
  "any-file": anyFile,
} satisfies Record<string, Format>;

export type FormatName = keyof typeof FORMATS;

export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];
