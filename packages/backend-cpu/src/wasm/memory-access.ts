import type { MemoryAccess, Value } from "@hloom/compiler/loop";
import type { FunctionBody } from "./function-body.js";
import { ELEMENTS, REGISTER_BYTES, SIMD } from "./opcodes.js";
import { laneCodes, type PushPart, partCount, resized, shuffle } from "./registers.js";

export function memoryOperand(f: FunctionBody, offset: number): void {
  // The alignment is only a hint, and a vector may start at any element.
  f.code.byte(0).unsigned(offset);
}

/** The bytes of memory that go with one register of `vector`. No more than these are touched. */
const bytesPerPart = ({ element }: MemoryAccess, vector: Value, laneBytes: number): number =>
  Math.min(vector.lanes, REGISTER_BYTES / laneBytes) * ELEMENTS[element].bytes;

export function loaded(f: FunctionBody, access: MemoryAccess, result: Value, isSplat: boolean): PushPart {
  const { element, address, offset } = access;
  const { bytes, load, loadExtended } = ELEMENTS[element];
  if (result.lanes === 1) return () => memoryOperand(f.get(address).op(load), offset);
  if (isSplat) return () => memoryOperand(f.get(address).simd(SIMD.loadSplat[bytes]), offset);
  const laneBytes = laneCodes(f, result).bytes;
  const size = bytesPerPart(access, result, laneBytes);
  return (part) => {
    const read = (code: number): void => memoryOperand(f.get(address).simd(code), offset + part * size);
    if (loadExtended && size === 8 && laneBytes === 2 * bytes) read(loadExtended);
    else resized(f, () => read(SIMD.load[size]), size / bytes, bytes, laneBytes, element.startsWith("u"))(0);
  };
}

export function emitStore(f: FunctionBody, access: MemoryAccess, value: Value): void {
  const { element, address, offset } = access;
  const { bytes, store } = ELEMENTS[element];
  if (value.lanes === 1) {
    memoryOperand(f.get(address).get(value).op(store), offset);
    return;
  }
  const laneBytes = laneCodes(f, value).bytes;
  const size = bytesPerPart(access, value, laneBytes);
  for (let part = 0; part < partCount(value.lanes, laneBytes); part++) {
    f.get(address).get(value, part);
    // The low bytes of each lane move to the front.
    if (laneBytes > bytes)
      shuffle(f.get(value, part), (i) => (laneBytes * Math.floor(i / bytes) + (i % bytes)) % REGISTER_BYTES);
    memoryOperand(f.simd(SIMD.store[size]), offset + part * size);
    if (size < REGISTER_BYTES) f.op(0);
  }
}
