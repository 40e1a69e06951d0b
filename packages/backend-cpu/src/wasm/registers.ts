/** A vector lies in order over as many registers, its parts, as it needs. Past its last lane a register holds anything. */
import type { Value } from "@hloom/compiler/loop";
import type { FunctionBody } from "./function-body.js";
import { INTEGER_LANES, LANE_CODES, type LaneCodes, OP, REGISTER_BYTES, SIMD } from "./opcodes.js";
import type { Push } from "./scalars.js";

/** Pushes one register of a vector. */
export type PushPart = (part: number) => void;

export const partCount = (lanes: number, laneBytes: number): number => Math.ceil((lanes * laneBytes) / REGISTER_BYTES);

/** The size of lane with which a mask fills its registers. */
export const fillingLaneBytes = (lanes: number): number => Math.max(REGISTER_BYTES / lanes, 1);

/** A mask's lanes are all ones or all zeros, and as wide as those that were compared. */
export const laneCodes = (f: FunctionBody, value: Value): LaneCodes =>
  value.type === "bool"
    ? INTEGER_LANES[f.maskBytes.get(value) ?? fillingLaneBytes(value.lanes)]
    : LANE_CODES[value.type];

/** Pops two registers, and pushes the one whose byte `i` is byte `source(i)` of their 32. */
export function shuffle(f: FunctionBody, source: (i: number) => number): void {
  f.simd(SIMD.shuffle).code.bytes(Array.from({ length: REGISTER_BYTES }, (_, i) => source(i)));
}

/** Pushes one register made of two of the `parts` of `source`, by taking `kept` bytes and dropping as many in turn. */
export function joinParts(f: FunctionBody, source: PushPart, parts: number, part: number, kept: number): void {
  source(2 * part);
  source(Math.min(2 * part + 1, parts - 1));
  shuffle(f, (i) => 2 * i - (i % kept));
}

/** A vector of integers with lanes of `to` bytes in place of `from`: extended, or cut to their low bytes. */
export function resized(
  f: FunctionBody,
  source: PushPart,
  lanes: number,
  from: number,
  to: number,
  unsigned = false,
): PushPart {
  if (from === to) return source;
  if (from > to) {
    const halved: PushPart = (part) => joinParts(f, source, partCount(lanes, from), part, from / 2);
    return resized(f, halved, lanes, from / 2, to);
  }
  const doubled: PushPart = (part) => {
    source(part >> 1);
    f.simd(SIMD.extendLow[from] + (part & 1) + (unsigned ? 2 : 0));
  };
  return resized(f, doubled, lanes, 2 * from, to, unsigned);
}

/** The registers of `value`. Those of a mask are given lanes of `laneBytes`. */
export function partsOf(f: FunctionBody, value: Value, laneBytes: number): PushPart {
  const own: PushPart = (part) => f.get(value, part);
  if (value.type !== "bool" || f.uniform.has(value)) return own;
  return resized(f, own, value.lanes, laneCodes(f, value).bytes, laneBytes);
}

/** Pushes one lane of a vector, or a scalar whole. */
export function pushLane(f: FunctionBody, value: Value, lane: number): void {
  const bits = f.constants.get(value);
  if (bits !== undefined) f.constant(value.type, bits);
  else if (value.lanes === 1) f.get(value);
  else {
    const { bytes, extract } = laneCodes(f, value);
    const perPart = REGISTER_BYTES / bytes;
    f.get(value, Math.floor(lane / perPart))
      .simd(extract)
      .op(lane % perPart);
    if (value.type === "bool") (bytes === 8 ? f.op(OP.i32WrapI64) : f).constant("i32", 1).op(OP.i32And);
  }
}

/** Pushes a scalar as a lane of `vector` holds it. */
export function asLane(f: FunctionBody, vector: Value, push: Push): void {
  if (vector.type === "bool") f.constant("i32", 0);
  push();
  if (vector.type !== "bool") return;
  f.op(OP.i32Sub);
  if (laneCodes(f, vector).bytes === 8) f.op(OP.i64ExtendI32S);
}

/** The registers of `vector`, made a lane at a time. */
export function packed(f: FunctionBody, vector: Value, pushScalar: (lane: number) => void): PushPart {
  return (part) => {
    const { bytes, splat, replace } = laneCodes(f, vector);
    const perPart = Math.min(REGISTER_BYTES / bytes, vector.lanes);
    for (let lane = 0; lane < perPart; lane++) {
      asLane(f, vector, () => pushScalar(part * perPart + lane));
      if (lane === 0) f.simd(splat);
      else f.simd(replace).op(lane);
    }
  };
}

/** Sets each register of `value`, or the one that a scalar or a uniform vector has. */
export function setParts(f: FunctionBody, value: Value, push: PushPart): void {
  const count = value.lanes === 1 || f.uniform.has(value) ? 1 : partCount(value.lanes, laneCodes(f, value).bytes);
  for (let part = 0; part < count; part++) {
    push(part);
    f.set(value, part);
  }
}
