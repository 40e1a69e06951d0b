import { bytesOf, byteWidth, type DType, type HostArray, isSigned } from "@hloom/shape";
import { internalError } from "@hloom/status";
import { getOrCreate, lookUp } from "../../maps.js";
import { type ArrayRef, type Expr, flatIndex, valueExpr } from "../graph/expr.js";
import { type Atom, AtomTable, constantIndex, fromTerms, type Index, type Term } from "../graph/index-expr.js";
import type { VectorUnit } from "../lane-counts.js";
import { LoopBuilder, type Operand } from "../loop/builder.js";
import type { KernelBuffer, Lanes, MemoryAccess, Value, ValueType } from "../loop/ir.js";
import { BYTES_IN_WORD, isInWords, type Load, wordOf } from "./byte-words.js";
import { lowerNarrowOp } from "./narrow-ops.js";
import { memoryType, Representation, valueType } from "./representation.js";
import { lowerScalarOp } from "./scalar-ops.js";
import { gatherInRegisters, shortTableLanes } from "./short-table.js";

/** Where the elements of one load or store are: side by side, or each lane at its own. */
type Placement = { readonly lanes: Lanes } & (
  | { readonly kind: "consecutive"; readonly access: MemoryAccess }
  | { readonly kind: "scattered"; readonly lane: (lane: number) => MemoryAccess }
);

const WIDTHS = [1, 2, 4, 8, 16, 32, 64];
const MASKED_WIDTHS = Array.from({ length: 64 }, (_, i) => i + 1);
const MIN_LINE_BYTES = 64;

/**
 * Lowers expressions into the loop IR. Whatever depends on a `lane` becomes a vector, so a template vectorises an
 * axis just by putting one into its index.
 */
export class Lowering {
  readonly b = new LoopBuilder();
  readonly atoms = new AtomTable();
  /** The first atoms, so that a lane is the first term of an index whichever loop was emitted first. */
  readonly #lanes: ReadonlyMap<Lanes, Index>;
  readonly #forms: Representation;
  readonly #values = new Map<Expr | Atom, Value>();

  /** For the arguments that are read from start to end: how many bytes ahead to ask for them. */
  readonly readAhead = new Map<KernelBuffer, number>();
  /** The offset of the access that asks ahead, for each address and line. */
  readonly #firstInLine = new Map<string, number>();

  constructor(unit: VectorUnit) {
    const widths = unit.features.masks ? MASKED_WIDTHS : WIDTHS;
    this.#lanes = new Map(widths.map((lanes) => [lanes, this.atoms.index({ kind: "lane" }, 0, lanes - 1)]));
    this.#forms = new Representation(this.b, unit);
  }

  /** The position in a vector of `lanes`. */
  lane(lanes: Lanes): Index {
    return lookUp(this.#lanes, lanes);
  }

  /** An index that stands for `value`, which the caller knows to lie in [min, max]. */
  indexOf(value: Value, min: number, max: number): Index {
    return this.atoms.index({ kind: "variable", value }, min, max);
  }

  /** An index to study expressions with. It cannot be lowered. */
  probe(size: number): Index {
    return this.atoms.index({ kind: "variable" }, 0, size - 1);
  }

  /** A loop over [0, count), or over the part of it that `bounds` gives. */
  loop(count: number, body: (index: Index) => void, bounds?: readonly [Operand, Operand]): void {
    if (count === 1 && !bounds) body(constantIndex(0));
    else if (count > 0)
      this.b.for(bounds?.[0] ?? 0, bounds?.[1] ?? count, (counter) => body(this.indexOf(counter, 0, count - 1)));
  }

  /** Plain nested loops over a space. */
  loops(sizes: readonly number[], body: (index: readonly Index[]) => void, outer: readonly Index[] = []): void {
    if (outer.length === sizes.length) body(outer);
    else this.loop(sizes[outer.length], (position) => this.loops(sizes, body, [...outer, position]));
  }

  /** The width of what depends on `index`. */
  lanesOf(index: readonly Index[]): Lanes {
    let lanes = 1;
    for (const { terms } of index) {
      for (const { atom } of terms) {
        if (atom.kind === "lane") return atom.max + 1;
        if (atom.kind !== "variable") lanes = Math.max(lanes, this.#atomValue(atom).lanes);
      }
    }
    return lanes;
  }

  value(expr: Expr): Value {
    return this.#remember(expr, () => this.#lower(expr));
  }

  /** The value of `expr` in the form that a variable of `lanes` holds. */
  widened(expr: Expr, lanes: Lanes): Value {
    return this.#forms.widened(expr.dtype, this.value(expr), lanes);
  }

  indexValue({ constant, terms }: Index): Value {
    return this.#sum(this.b.constant("i32", constant), terms, 1);
  }

  store(array: ArrayRef, index: readonly Index[], value: Value): void {
    const { b } = this;
    const stored = this.#forms.toStored(array.dtype, value, value.lanes);
    const place = this.#place(array, index);
    if (place.kind === "consecutive") {
      const type = this.#forms.narrowLaneType(array.dtype, place.lanes) ?? stored.type;
      b.store(place.access, b.widen(b.convert("convert", stored, type), place.lanes));
    } else for (let lane = 0; lane < place.lanes; lane++) b.store(place.lane(lane), b.lane(stored, lane));
  }

  /** Reads an array that the kernel also writes, at this very point. */
  loadNow(array: ArrayRef, index: readonly Index[]): Value {
    return this.#load(array, index, (access, lanes, type) => this.b.loadNow(access, lanes, type));
  }

  /** Changes one element that other threads may be changing too. */
  updateAtomically(array: ArrayRef, index: readonly Index[], update: (current: Expr) => Expr): void {
    const { dtype } = array;
    const place = this.#place(array, index);
    if (place.kind === "scattered" || place.lanes > 1) throw internalError("An atomic update is of one element");
    this.b.atomic(place.access, (stored) =>
      this.#forms.toStored(dtype, this.value(update(valueExpr(dtype, this.#forms.fromStored(dtype, stored))))),
    );
  }

  /** An integer of any dtype as an i32, saturated to [min, max]. */
  saturate(expr: Expr, min: number, max: number): Value {
    const { b } = this;
    const value = this.#forms.extended(expr.dtype, this.value(expr));
    const bounded = isSigned(expr.dtype) ? b.op("min", b.op("max", value, min), max) : b.op("minU", value, max);
    return b.convert("convert", bounded, "i32");
  }

  #remember(key: Expr | Atom, make: () => Value): Value {
    let value = this.#values.get(key);
    if (!value || !this.b.isVisible(value)) {
      value = make();
      this.#values.set(key, value);
    }
    return value;
  }

  #lower(expr: Expr): Value {
    const { b } = this;
    switch (expr.kind) {
      case "value":
        return expr.value;
      case "constant":
        return this.#constant(expr.dtype, expr.literal);
      case "index":
        return this.indexValue(expr.index);
      case "in-range":
        return b.compare("leU", b.sub(this.indexValue(expr.index), expr.min), expr.max - expr.min);
      case "load":
        return (
          this.#fromShortTable(expr) ??
          this.#byteOfWord(expr) ??
          this.#load(expr.array, expr.index, (access, lanes, type) => b.load(access, lanes, type))
        );
      case "compute": {
        const { op, dtype, operands } = expr;
        const values = operands.map((operand) => this.value(operand));
        const narrow = lowerNarrowOp(this.#forms, op, operands[0].dtype, dtype, values);
        if (narrow) return narrow;
        const words = values.map((value, i) => this.#forms.extended(operands[i].dtype, value));
        return lowerScalarOp(this.#forms, op, operands[0].dtype, dtype, words);
      }
    }
  }

  /** For a vector whose lanes each compute their own position. */
  #fromShortTable({ array, index, dtype }: Load): Value | undefined {
    const lanes = shortTableLanes(array, this.#forms.unit);
    if (!lanes) return undefined;
    const flat = flatIndex(array, index);
    const computed = flat.terms.filter(({ atom }) => atom.kind !== "lane");
    if (this.lanesOf([fromTerms(0, computed)]) !== lanes) return undefined;
    return this.#forms.fromStored(dtype, gatherInRegisters(this.b, array, this.indexValue(flat)));
  }

  /** Bytes that lie whole words apart are gathered as those words, which their neighbours then share. */
  #byteOfWord(byte: Load): Value | undefined {
    const { array, index, dtype } = byte;
    if (byteWidth(dtype) > 1 || !isInWords(array)) return undefined;
    const { constant, terms } = flatIndex(array, index);
    const lanes = (terms.find(({ atom }) => atom.kind === "lane")?.atom.max ?? 0) + 1;
    if (lanes === 1 || this.#forms.narrowLaneType(dtype, lanes) || terms.some(({ factor }) => factor % BYTES_IN_WORD))
      return undefined;
    const { b } = this;
    const atTop = b.op("shl", this.value(wordOf(byte)), 24 - 8 * (constant & (BYTES_IN_WORD - 1)));
    return this.#forms.fromStored(dtype, b.op(isSigned(dtype) ? "shr" : "shrU", atTop, 24));
  }

  #constant(dtype: DType, literal: HostArray): Value {
    const type = valueType(dtype);
    if (type !== dtype) {
      const integer = type === "f32" ? "i32" : type;
      const stored = this.b.constant(integer, literal.data[0]);
      return type === "f32" ? this.#forms.fromStored(dtype, stored) : stored;
    }
    return this.b.constantFromBits(
      type,
      bytesOf(literal).reduceRight((bits, byte) => (bits << 8n) | BigInt(byte), 0n),
    );
  }

  #atomValue(atom: Atom): Value {
    const { b } = this;
    return this.#remember(atom, () => {
      switch (atom.kind) {
        case "variable":
          if (!atom.value) throw internalError("A probe cannot be lowered");
          return atom.value;
        case "lane":
          return b.pack(atom.max + 1, (lane) => b.constant("i32", lane));
        case "quotient": {
          const shift = Math.log2(atom.divisor);
          const dividend = this.indexValue(atom.dividend);
          return Number.isInteger(shift) ? b.op("shrU", dividend, shift) : b.op("divU", dividend, atom.divisor);
        }
        case "clamp":
          return b.op("min", b.op("max", this.indexValue(atom.operand), atom.min), atom.max);
        case "dynamic":
          return this.saturate(atom.expr, atom.min, atom.max);
      }
    });
  }

  /** Adds the terms from the outermost inwards, so that each partial sum leaves the loops that it can. */
  #sum(base: Value, terms: readonly Term[], scale: number): Value {
    const { b } = this;
    return terms
      .map(({ atom, factor }) => {
        const [value, step] = [this.#atomValue(atom), factor * scale];
        // A loop can end on the value of an induction, so one that would come round to a value twice is none.
        const wraps = Math.abs(step) * (atom.max - atom.min + 1) > 2 ** 32;
        return { value, step, wraps };
      })
      .sort((x, y) => x.value.lanes - y.value.lanes || b.depthOf(x.value) - b.depthOf(y.value))
      .reduce(
        (sum, { value, step, wraps }) => (wraps ? b.addProduct(sum, value, step) : b.addScaled(sum, value, step)),
        base,
      );
  }

  #place(array: ArrayRef, index: readonly Index[]): Placement {
    const { b } = this;
    const width = byteWidth(array.dtype);
    const flat = flatIndex(array, index);
    const others = flat.terms.filter(({ atom }) => atom.kind !== "lane");
    // The lane goes into the offsets only when all lanes share an address: one of its own could lie below zero without it.
    const terms = this.lanesOf([fromTerms(0, others)]) > 1 ? flat.terms : others;
    const lanes = this.lanesOf([flat]);
    const laneStride = flat.terms.find((term) => !terms.includes(term))?.factor ?? 0;
    // An offset is never negative, and an address that it is added to must not have wrapped below zero.
    const lowestLane = Math.min(0, laneStride * (lanes - 1));
    const fixed = flat.constant + lowestLane >= 0 && fromTerms(0, terms).min >= 0 ? flat.constant : -lowestLane;
    const start = array.part?.start ?? b.bufferStart(array.buffer);
    const address = this.#sum(b.advance(start, (flat.constant - fixed) * width), terms, width);
    const lane = (i: number): MemoryAccess => ({
      buffer: array.buffer,
      element: memoryType(array.dtype),
      address: b.lane(address, i),
      offset: (fixed + i * laneStride) * width,
    });
    return lanes === 1 || laneStride === 1
      ? { kind: "consecutive", lanes, access: lane(0) }
      : { kind: "scattered", lanes, lane };
  }

  /** Of the accesses from one address, only the first in each cache line, of the smallest size that there is, asks ahead. */
  #hinted(access: MemoryAccess): MemoryAccess {
    const readAhead = this.readAhead.get(access.buffer);
    if (!readAhead) return access;
    const line = `${access.address.id} ${Math.floor(access.offset / MIN_LINE_BYTES)}`;
    return getOrCreate(this.#firstInLine, line, () => access.offset) === access.offset
      ? { ...access, readAhead }
      : access;
  }

  #load(
    array: ArrayRef,
    index: readonly Index[],
    load: (access: MemoryAccess, lanes: Lanes, type?: ValueType) => Value,
  ): Value {
    const place = this.#place(array, index);
    const type = this.#forms.narrowLaneType(array.dtype, place.lanes);
    const stored =
      place.kind === "scattered"
        ? this.b.pack(place.lanes, (lane) => load(place.lane(lane), 1, type))
        : load(this.#hinted(place.access), place.lanes, type);
    return this.#forms.fromStored(array.dtype, stored);
  }
}
