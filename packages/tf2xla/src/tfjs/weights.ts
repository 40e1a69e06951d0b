// The weights of a TF.js model: groups of arrays, each group laid end to end and then cut into files.
import {
  byteWidth,
  type DType,
  elementCount,
  type HostArray,
  hostArray,
  hostArrayFromBytes,
  readScalar,
} from "@hloom/shape";
import { invalidArgument, unimplemented, withContext } from "@hloom/status";
import { entryOf } from "../graph/attr-value.js";
import { type OpenFile, readAll } from "../saved-model/bundle.js";
import { dataLoss } from "../saved-model/table.js";
import { float, integer, listOf, message, type Reader, string, wrong } from "./json.js";

const DTYPES: Readonly<Record<string, DType>> = { float32: "f32", int32: "s32", bool: "pred", complex64: "c64" };
const QUANTIZED: Readonly<Record<string, DType>> = { uint8: "u8", uint16: "u16", float16: "f16" };
const LENGTH_BYTES = 4;

/** A shard lies beside the model or below it, so that a model cannot name any other file or host. */
const shardPath: Reader<string> = (value, place) => {
  const path = string(value, place).replace(/^\.\//, "");
  if (path.split("/").every((step) => !["", ".", ".."].includes(step) && !step.includes("\\"))) return path;
  throw wrong(place, "the name of a file in the model's folder", value);
};

const size: Reader<number> = (value, place) => {
  if (Number.isSafeInteger(value) && integer(value, place) >= 0) return value as number;
  throw wrong(place, "a size", value);
};

const weight = message({
  name: string,
  shape: listOf(size),
  dtype: string,
  quantization: message({ dtype: string, min: float, scale: float }),
});
const manifest = listOf(message({ paths: listOf(shardPath), weights: listOf(weight) }));

type Weight = ReturnType<typeof weight>;

function known(table: Readonly<Record<string, DType>>, name: string | undefined): DType {
  const dtype = entryOf(table, name ?? "");
  if (dtype) return dtype;
  throw unimplemented(`expected a dtype among ${Object.keys(table).join(", ")}, found ${JSON.stringify(name)}`);
}

/** As TF.js does, in f64 and rounded once. */
function dequantize(stored: HostArray, dtype: DType, { min, scale }: NonNullable<Weight["quantization"]>): HostArray {
  const isAffine = stored.dtype !== "f16";
  if (isAffine && (min === undefined || scale === undefined))
    throw invalidArgument("its quantization has no min or no scale");
  if (dtype !== "f32" && dtype !== "s32") throw unimplemented(`${dtype} cannot be quantized`);
  const codes = stored.data as Uint8Array | Uint16Array;
  const values = new (dtype === "f32" ? Float32Array : Int32Array)(codes.length);
  for (let i = 0; i < codes.length; i++) {
    const value = isAffine ? codes[i] * (scale as number) + (min as number) : Number(readScalar(stored, i));
    values[i] = dtype === "f32" ? value : Math.round(value);
  }
  return { dtype, shape: stored.shape, data: values };
}

class Group {
  #offset = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly paths: readonly string[],
  ) {}

  /** Nothing for strings, which are passed over. */
  next({ shape = [], dtype, quantization }: Weight): HostArray | undefined {
    if (dtype === "string") {
      for (let left = elementCount(shape); left > 0; left--) {
        const { buffer, byteOffset } = this.#take(LENGTH_BYTES);
        this.#take(new DataView(buffer, byteOffset).getUint32(0, true));
      }
      return undefined;
    }
    const storage = quantization ? known(QUANTIZED, quantization.dtype) : known(DTYPES, dtype);
    const bytes = this.#take(elementCount(shape) * byteWidth(storage));
    if (storage === "pred") return hostArray("pred", shape, Array.from(bytes, Boolean));
    const stored = hostArrayFromBytes(storage, shape, bytes);
    return quantization ? dequantize(stored, known(DTYPES, dtype), quantization) : stored;
  }

  /** A server's page of error, or another version's shard, would else be read as weights. */
  checkEnd(): void {
    if (this.#offset === this.bytes.length) return;
    throw dataLoss(
      `The weights in ${this.paths.join(", ")}: expected ${this.#offset} bytes, found ${this.bytes.length}`,
    );
  }

  #take(length: number): Uint8Array {
    const start = this.#offset;
    this.#offset += length;
    if (this.#offset <= this.bytes.length) return this.bytes.subarray(start, this.#offset);
    throw dataLoss(
      `expected ${length} bytes at ${start} of ${this.paths.join(", ")}, which is truncated at ${this.bytes.length}`,
    );
  }
}

/** By name. `json` is the model's `weightsManifest`. */
export async function readWeights(json: unknown, open: OpenFile): Promise<Map<string, HostArray>> {
  const groups = manifest(json, "weightsManifest");
  const files = await Promise.all(groups.map(({ paths = [] }) => Promise.all(paths.map((path) => open(path)))));
  const arrays = new Map<string, HostArray>();
  for (const [i, { paths = [], weights = [] }] of groups.entries()) {
    const bytes = await readAll(new Blob(files[i])).catch((error) => {
      throw withContext(`Cannot read ${paths.join(", ")}`, error, "UNAVAILABLE");
    });
    const group = new Group(bytes, paths);
    for (const one of weights) {
      try {
        const array = group.next(one);
        if (array) arrays.set(one.name ?? "", array);
      } catch (error) {
        throw withContext(`The weight '${one.name}'`, error);
      }
    }
    group.checkEnd();
  }
  return arrays;
}
