import {
  bitWidth,
  bytesOf,
  byteWidth,
  componentType,
  DTYPES,
  type DType,
  type HostArray,
  rowMajorStrides,
} from "@hloom/shape";
import { invalidArgument, unimplemented } from "@hloom/status";
import {
  byteLength,
  checkClaimedShape,
  checkWritable,
  concatenate,
  dataLoss,
  isSize,
  readElements,
  startsWith,
} from "./elements.js";

export interface ReadOptions {
  /**
   * The dtype that an array is expected to have. It is asked only where the file does not say: numpy saves float8 and
   * the 2- and 4-bit integers as anonymous bytes.
   */
  readonly dtypeOf?: (name: string, position: number) => DType | undefined;
}

const MAGIC = [0x93, 0x4e, 0x55, 0x4d, 0x50, 0x59]; // \x93NUMPY
const HEADER_ALIGNMENT = 64;

/** The name of an array that has none, as `numpy.savez` gives it. */
export const UNNAMED = "arr_0";

/** numpy has no codes for the types of ml_dtypes, and saves them as "void" of their width. */
const CODES: Readonly<Record<DType, string>> = {
  pred: "b1",
  s2: "V1",
  s4: "V1",
  s8: "i1",
  s16: "i2",
  s32: "i4",
  s64: "i8",
  u2: "V1",
  u4: "V1",
  u8: "u1",
  u16: "u2",
  u32: "u4",
  u64: "u8",
  f4e2m1fn: "V1",
  f6e2m3fn: "V1",
  f6e3m2fn: "V1",
  f8e3m4: "V1",
  f8e4m3: "V1",
  f8e4m3b11fnuz: "V1",
  f8e4m3fn: "V1",
  f8e4m3fnuz: "V1",
  f8e5m2: "V1",
  f8e5m2fnuz: "V1",
  f8e8m0fnu: "V1",
  f16: "f2",
  bf16: "V2",
  f32: "f4",
  f64: "f8",
  c64: "c8",
  c128: "c16",
};

export const isNpy = (bytes: Uint8Array): boolean => startsWith(bytes, MAGIC);

/** Reads a `.npy` file. The array may share memory with `bytes`. */
export function readNpy(bytes: Uint8Array, options: ReadOptions = {}): HostArray {
  return readNpyExpecting(bytes, () => options.dtypeOf?.(UNNAMED, 0));
}

export function readNpyExpecting(bytes: Uint8Array, expected: () => DType | undefined): HostArray {
  const { header, dataStart } = readHeader(bytes);
  const { descr, fortranOrder, shape } = parseHeader(header);
  checkClaimedShape("The .npy header", shape);
  const dtype = dtypeOfDescr(descr, expected);
  const size = byteLength(dtype, shape);
  let data = bytes.subarray(dataStart, dataStart + size);
  if (data.length !== size) {
    throw dataLoss(`The .npy data is truncated: ${dtype}[${shape}] needs ${size} bytes, and ${data.length} are there`);
  }
  if (descr.startsWith(">")) data = swapBytes(data, byteWidth(componentType(dtype)));
  if (fortranOrder && shape.length > 1) data = toRowMajor(data, shape, byteWidth(dtype));
  return readElements(dtype, shape, data);
}

function readHeader(bytes: Uint8Array): { header: string; dataStart: number } {
  if (!isNpy(bytes)) throw invalidArgument('This is not a .npy file: it does not start with "\\x93NUMPY"');
  const truncated = () => dataLoss(`The .npy file is truncated: it ends in its header, after ${bytes.length} bytes`);
  if (bytes.length < 12) throw truncated();
  const version = bytes[6];
  if (version < 1 || version > 3) throw unimplemented(`The .npy file is of version ${version}; 1 to 3 are read`);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [start, length] = version === 1 ? [10, view.getUint16(8, true)] : [12, view.getUint32(8, true)];
  if (start + length > bytes.length) throw truncated();
  return { header: new TextDecoder().decode(bytes.subarray(start, start + length)), dataStart: start + length };
}

/** The header is a Python dictionary. Python 2 put an L after each size. */
function parseHeader(header: string): { descr: string; fortranOrder: boolean; shape: number[] } {
  if (/['"]descr['"]\s*:\s*\[/.test(header)) {
    throw unimplemented("The .npy file holds a structured array. Save each field as an array of its own");
  }
  const descr = /['"]descr['"]\s*:\s*['"]([^'"]*)['"]/.exec(header)?.[1];
  const order = /['"]fortran_order['"]\s*:\s*(True|False)/.exec(header)?.[1];
  const sizes = /['"]shape['"]\s*:\s*\(([\d\s,L]*)\)/.exec(header)?.[1];
  const shape = sizes?.match(/\d+/g)?.map(Number) ?? [];
  if (!descr || !order || sizes === undefined || !shape.every(isSize)) {
    const found = JSON.stringify(header.trim().slice(0, 120));
    throw dataLoss(`The .npy header is damaged: expected descr, fortran_order and shape, found ${found}`);
  }
  return { descr, fortranOrder: order === "True", shape };
}

function dtypeOfDescr(descr: string, expected: () => DType | undefined): DType {
  const code = descr.replace(/^[<>|=]/, "");
  if (code === "f1") return "f8e5m2"; // What ml_dtypes writes for it, though numpy cannot load that.
  if (code.startsWith("O")) {
    throw unimplemented(
      "The .npy file holds pickled Python objects, not numbers. numpy does that for a dict, a ragged list or None: " +
        "save each array by itself, as in numpy.savez(path, x=x, y=y)",
    );
  }
  const candidates = DTYPES.filter((dtype) => CODES[dtype] === code);
  if (candidates.length === 0) {
    throw unimplemented(`The .npy dtype "${descr}" is not read: only bool, integers, floats and complex numbers are`);
  }
  if (candidates.length === 1) return candidates[0];
  const dtype = expected();
  if (dtype && candidates.includes(dtype)) return dtype;
  throw invalidArgument(
    `The .npy dtype "${descr}" is how numpy saves any of ${candidates.join(", ")}, without saying which. ` +
      (dtype ? `The expected dtype, ${dtype}, is none of them` : "Name it with the option dtypeOf"),
  );
}

function swapBytes(bytes: Uint8Array, width: number): Uint8Array {
  const swapped = new Uint8Array(bytes.length);
  // Widths are powers of two, so flipping the low bits mirrors a position within its number.
  for (let i = 0; i < bytes.length; i++) swapped[i] = bytes[i ^ (width - 1)];
  return swapped;
}

function toRowMajor(bytes: Uint8Array, shape: readonly number[], width: number): Uint8Array {
  const result = new Uint8Array(bytes.length);
  const strides = rowMajorStrides(shape).map((stride) => stride * width);
  const index = shape.map(() => 0);
  for (let from = 0, to = 0; from < bytes.length; from += width) {
    for (let i = 0; i < width; i++) result[to + i] = bytes[from + i];
    for (let axis = 0; axis < shape.length; axis++) {
      to += strides[axis];
      if (++index[axis] < shape[axis]) break;
      to -= strides[axis] * shape[axis];
      index[axis] = 0;
    }
  }
  return result;
}

/** Writes a `.npy` file. numpy loads the types of ml_dtypes as "void": `array.view(ml_dtypes.bfloat16)` names them. */
export function writeNpy(array: HostArray): Uint8Array {
  checkWritable(array);
  const { dtype, shape } = array;
  const descr = (byteWidth(dtype) === 1 ? "|" : "<") + CODES[dtype];
  const sizes = shape.length === 1 ? `${shape[0]},` : shape.join(", ");
  const dictionary = `{'descr': '${descr}', 'fortran_order': False, 'shape': (${sizes}), }`;
  const length = Math.ceil((10 + dictionary.length + 1) / HEADER_ALIGNMENT) * HEADER_ALIGNMENT - 10;
  if (length > 0xffff) throw invalidArgument(`An array of rank ${shape.length} does not fit a .npy header`);
  const header = new TextEncoder().encode(`${dictionary.padEnd(length - 1)}\n`);
  // ml_dtypes keeps the spare bits of a narrow integer at zero.
  const data = bitWidth(dtype) < 8 ? bytesOf(array).map((byte) => byte % 2 ** bitWidth(dtype)) : bytesOf(array);
  return concatenate([Uint8Array.from([...MAGIC, 1, 0, length & 0xff, length >> 8]), header, data]);
}
