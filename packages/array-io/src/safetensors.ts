import { bytesOf, DTYPES, type DType, type HostArray } from "@hloom/shape";
import { invalidArgument, unimplemented, withContext } from "@hloom/status";
import {
  byteLength,
  checkClaimedShape,
  checkWritable,
  concatenate,
  dataLoss,
  isSize,
  readElements,
} from "./elements.js";

const NAMES: Readonly<Record<DType, string | undefined>> = {
  pred: "BOOL",
  s2: undefined,
  s4: undefined,
  s8: "I8",
  s16: "I16",
  s32: "I32",
  s64: "I64",
  u2: undefined,
  u4: undefined,
  u8: "U8",
  u16: "U16",
  u32: "U32",
  u64: "U64",
  f4e2m1fn: undefined,
  f6e2m3fn: undefined,
  f6e3m2fn: undefined,
  f8e3m4: undefined,
  f8e4m3: undefined,
  f8e4m3b11fnuz: undefined,
  f8e4m3fn: "F8_E4M3",
  f8e4m3fnuz: "F8_E4M3FNUZ",
  f8e5m2: "F8_E5M2",
  f8e5m2fnuz: "F8_E5M2FNUZ",
  f8e8m0fnu: "F8_E8M0",
  f16: "F16",
  bf16: "BF16",
  f32: "F32",
  f64: "F64",
  c64: "C64",
  c128: undefined,
};

const METADATA = "__metadata__";
const LENGTH_BYTES = 8;

/** There is no magic number: a file starts with the header's length as a u64, and then the brace of its JSON. */
export const isSafetensors = (bytes: Uint8Array): boolean =>
  bytes[LENGTH_BYTES] === 0x7b && bytes.subarray(4, LENGTH_BYTES).every((byte) => byte === 0);

/** Where the data begins, in a file of `size` bytes that starts with `start`. */
export function headerLength(start: Uint8Array, size: number): number {
  const length = LENGTH_BYTES + new DataView(start.buffer, start.byteOffset).getUint32(0, true);
  if (length <= size) return length;
  throw dataLoss(`The .safetensors file is truncated: its header needs ${length} bytes, and it has ${size}`);
}

/** The arrays that the `header` of a file of `size` bytes lists, in the order of their data. */
export function readEntries(header: Uint8Array, size: number) {
  const entries = Object.entries(parseHeader(header.subarray(LENGTH_BYTES)))
    .filter(([name]) => name !== METADATA)
    .map(([name, entry]) => parseEntry(name, entry, size - header.length))
    .sort((a, b) => a.begin - b.begin || a.end - b.end);
  const overlapping = entries.find(({ begin }, i) => i > 0 && begin < entries[i - 1].end);
  if (overlapping) throw dataLoss(`Array "${overlapping.name}" of the .safetensors file overlaps the one before it`);
  return entries;
}

/** Reads a `.safetensors` file, in the order of its data. The arrays may share memory with `bytes`. */
export function readSafetensors(bytes: Uint8Array): Map<string, HostArray> {
  if (!isSafetensors(bytes)) {
    throw invalidArgument("This is not a .safetensors file: it does not start with a length and a JSON header");
  }
  const dataStart = headerLength(bytes, bytes.length);
  const data = bytes.subarray(dataStart);
  return new Map(
    readEntries(bytes.subarray(0, dataStart), bytes.length).map(({ name, dtype, shape, begin, end }) => [
      name,
      readElements(dtype, shape, data.subarray(begin, end)),
    ]),
  );
}

function parseHeader(header: Uint8Array): Record<string, unknown> {
  try {
    return JSON.parse(new TextDecoder().decode(header));
  } catch (error) {
    throw withContext("The header of the .safetensors file is damaged", error, "DATA_LOSS");
  }
}

const isSizes = (value: unknown): value is number[] => Array.isArray(value) && value.every(isSize);

/** Only two levels are shown, since JSON may nest deeper than the stack allows. */
function describeEntry(entry: unknown): string {
  const shown = new Set([entry, ...Object.values(Object(entry))]);
  const abridge = (_: string, value: unknown) => (typeof value === "object" && !shown.has(value) ? "…" : value);
  return JSON.stringify(entry, abridge).slice(0, 120);
}

function parseEntry(name: string, entry: unknown, available: number) {
  const place = `Array "${name}" of the .safetensors file`;
  const { dtype: spelled, shape, data_offsets: offsets }: Record<string, unknown> = Object(entry);
  if (typeof spelled !== "string" || !isSizes(shape) || !isSizes(offsets) || offsets.length !== 2) {
    throw dataLoss(`${place}: expected dtype, shape and data_offsets, found ${describeEntry(entry)}`);
  }
  const dtype = DTYPES.find((candidate) => NAMES[candidate] === spelled);
  if (!dtype) throw unimplemented(`${place} has the dtype ${spelled}, which is not implemented`);
  checkClaimedShape(place, shape);
  const [begin, end] = offsets;
  const size = byteLength(dtype, shape);
  if (end - begin !== size)
    throw dataLoss(`${place}: ${dtype}[${shape}] needs ${size} bytes, and it has ${end - begin}`);
  if (end > available)
    throw dataLoss(`${place} is truncated: it ends at byte ${end} of the data, and there are ${available}`);
  return { name, dtype, shape, begin, end };
}

/** Writes a `.safetensors` file, with the arrays in the order given. */
export function writeSafetensors(arrays: ReadonlyMap<string, HostArray>): Uint8Array {
  let offset = 0;
  const entries = Array.from(arrays, ([name, array]) => {
    try {
      checkWritable(array);
      if (name === METADATA) throw invalidArgument(".safetensors reserves this name");
      if (!NAMES[array.dtype]) throw unimplemented(`.safetensors has no dtype for ${array.dtype}. Use .npz`);
    } catch (error) {
      throw withContext(`Array "${name}"`, error);
    }
    const offsets = [offset, offset + array.data.byteLength];
    offset = offsets[1];
    const entry = { dtype: NAMES[array.dtype], shape: array.shape, data_offsets: offsets };
    return `${JSON.stringify(name)}:${JSON.stringify(entry)}`;
  });
  const json = new TextEncoder().encode(`{${entries.join(",")}}`);
  // Spaces after the JSON align the data.
  const header = new Uint8Array(LENGTH_BYTES + Math.ceil(json.length / 8) * 8).fill(0x20);
  new DataView(header.buffer).setBigUint64(0, BigInt(header.length - LENGTH_BYTES), true);
  header.set(json, LENGTH_BYTES);
  return concatenate([header, ...Array.from(arrays.values(), bytesOf)]);
}
