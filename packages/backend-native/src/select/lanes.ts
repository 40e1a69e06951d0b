/** Moving lanes between memory, scalars and vectors. */
import { internalError } from "@hloom/status";
import type { FormName } from "../x86/forms.js";
import { FrameSlot, Virtual } from "../x86/machine-ir.js";
import { BROADCASTS, MIN_VECTOR_BYTES } from "./machine-builder.js";
import type { Selector } from "./selector.js";
import { isFloat, LANE_BYTES, type LaneType, type Numbers, type Part, type PendingLoad } from "./values.js";

/** What joins two pieces of so many bytes. */
const JOINS: Record<number, FormName> = {
  1: "vpunpcklbw",
  2: "vpunpcklwd",
  4: "vpunpckldq",
  8: "vpunpcklqdq",
  16: "vinsertf128",
  32: "vinsertf64x4",
};
const INSERTS: Record<number, FormName> = { 1: "vpinsrb", 2: "vpinsrw", 4: "vpinsrd", 8: "vpinsrq" };

type Shape = Pick<Numbers, "type" | "lanes">;

/** Consecutive elements in memory, a register's worth at a time. */
export function placesOf(s: Selector, shape: Shape, base: PendingLoad["base"], offset: number): PendingLoad[] {
  const width = s.widthOf(shape);
  const total = shape.lanes * LANE_BYTES[shape.type];
  const places: PendingLoad[] = [];
  for (let start = 0; start < total; start += width)
    places.push({ base, offset: offset + start, bytes: Math.min(width, total - start), isSplat: false });
  return places;
}

export function store(s: Selector, x: Numbers, base: PendingLoad["base"], offset: number): void {
  const { parts } = s.settle(x);
  const places = placesOf(s, x, base, offset);
  for (let i = 0; i < parts.length; i++) s.m.store(places[i], parts[i]);
}

/** The bytes of `x` from `start`, at the low end of a part. */
export function slice(s: Selector, x: Numbers, start: number, bytes: number): Part {
  const { width } = s.layoutOf(x);
  const [part, within] = [x.parts[Math.floor(start / width)], start % width];
  if (!(part instanceof Virtual))
    return part.isSplat ? part : { ...part, offset: part.offset + within, bytes: Math.min(bytes, part.bytes - within) };
  if (within === 0) return part;
  if (bytes === 32) return s.m.define("vextractf64x4", width, [part], 1);
  const [chunk, rest] = [within >> 4, within & 15];
  const low = chunk ? s.m.define(width === 64 ? "vextractf32x4" : "vextractf128", width, [part], chunk) : part;
  return rest ? s.m.define("vpsrldq", MIN_VECTOR_BYTES, [low], rest) : low;
}

/** A value of `shape` from its pieces, each at the low end of a part. */
export function concatenate(s: Selector, shape: Shape, pieces: readonly Part[], pieceBytes: number): Numbers {
  const { width } = s.layoutOf(shape);
  let parts = pieces;
  for (let bytes = pieceBytes; bytes < width; bytes *= 2) {
    const halves = parts;
    const join = (low: Part, high?: Part): Part =>
      high ? s.m.define(JOINS[bytes], Math.max(2 * bytes, MIN_VECTOR_BYTES), [low, high], 1) : low;
    parts = Array.from({ length: Math.ceil(halves.length / 2) }, (_, i) => join(halves[2 * i], halves[2 * i + 1]));
  }
  return { type: shape.type, lanes: shape.lanes, parts };
}

/** A scalar in the first lane of a vector register. */
function inVector(s: Selector, { type, parts: [part] }: Numbers): Virtual {
  if (isFloat(type)) return s.m.register(part, "vector", MIN_VECTOR_BYTES);
  return s.m.define(type === "i64" ? "vmovq" : "vmovd", MIN_VECTOR_BYTES, [part]);
}

export function splat(s: Selector, x: Numbers, lanes: number): Numbers {
  const { type, bits } = x;
  if (bits !== undefined) return s.constant(type, lanes, bits);
  const { width, count } = s.layoutOf({ type, lanes });
  const part = x.parts[0];
  const filled =
    part instanceof Virtual
      ? s.m.define(BROADCASTS[LANE_BYTES[type]], width, [inVector(s, x)])
      : { base: part.base, offset: part.offset, bytes: LANE_BYTES[type], isSplat: true };
  return { type, lanes, parts: Array(count).fill(filled) };
}

function insert(s: Selector, vector: Virtual, { type, parts: [part] }: Numbers, lane: number): Virtual {
  const bytes = LANE_BYTES[type];
  if (type === "f32") return s.m.define("vinsertps", MIN_VECTOR_BYTES, [vector, part], lane << 4);
  const isJoin = type === "f64" && part instanceof Virtual;
  return s.m.define(isJoin ? JOINS[bytes] : INSERTS[bytes], MIN_VECTOR_BYTES, [vector, part], lane);
}

/** A vector of `scalarAt(0)`, `scalarAt(1)` and so on, each of which is asked for just before it is inserted. */
export function pack(s: Selector, type: LaneType, lanes: number, scalarAt: (lane: number) => Numbers): Numbers {
  const perPiece = MIN_VECTOR_BYTES / LANE_BYTES[type];
  const pieces: Virtual[] = [];
  for (let lane = 0; lane < lanes; lane++) {
    const [scalar, position] = [scalarAt(lane), lane % perPiece];
    pieces.push(position ? insert(s, pieces.pop() as Virtual, scalar, position) : inVector(s, scalar));
  }
  return concatenate(s, { type, lanes }, pieces, MIN_VECTOR_BYTES);
}

export function packConstants(s: Selector, type: LaneType, bits: readonly bigint[]): Numbers {
  const { width, count } = s.layoutOf({ type, lanes: bits.length });
  const perPart = width / LANE_BYTES[type];
  const partAt = (_: unknown, i: number) =>
    s.m.vectorConstant(bits.slice(i * perPart, (i + 1) * perPart), LANE_BYTES[type], width);
  return { type, lanes: bits.length, parts: Array.from({ length: count }, partAt) };
}

/** Gives the lanes of `x` as scalars. They go by way of the stack, from which each is one load that can be folded. */
export function laneReader(s: Selector, x: Numbers): (lane: number) => Numbers {
  const { type, bits } = x;
  if (x.lanes === 1) return () => x;
  if (bits !== undefined) return () => s.constant(type, 1, bits);
  const { width, count } = s.layoutOf(x);
  const slot = new FrameSlot(width * count);
  for (const [i, part] of s.settle(x).parts.entries())
    s.m.store({ base: slot, offset: i * width, bytes: width, isSplat: false }, part);
  const bytes = LANE_BYTES[type];
  return (lane) => ({ type, lanes: 1, parts: [{ base: slot, offset: lane * bytes, bytes, isSplat: false }] });
}

/** For what has no vector instruction. */
export function laneByLane(
  s: Selector,
  type: LaneType,
  operands: readonly Numbers[],
  compute: (scalars: Numbers[]) => Numbers,
): Numbers {
  const [{ lanes }] = operands;
  if (lanes === 1) throw internalError(`No instruction gives this scalar ${type}`);
  const readers = operands.map((operand) => laneReader(s, operand));
  return pack(s, type, lanes, (lane) => compute(readers.map((read) => read(lane))));
}
