import { bytesOf, byteWidth, type DType, type HostArray, isSigned } from "@hloom/shape";
import { internalError } from "@hloom/status";
import { type ArrayRef, type Expr, flatIndex, valueExpr } from "../graph/expr.js";
import { type Atom, AtomTable, constantIndex, fromTerms, type Index, type Term } from "../graph/index-expr.js";
import { LoopBuilder, type Operand } from "../loop/builder.js";
import { type MemoryAccess, type Value, VECTOR_LANES } from "../loop/ir.js";
import { memoryType, Representation, valueType } from "./representation.js";
import { lowerScalarOp } from "./scalar-ops.js";

/** Where the elements of one load or store are: at one place, side by side, or each lane at its own. */
type Placement =
  | { readonly kind: "scalar" | "consecutive"; readonly access: MemoryAccess }
  | { readonly kind: "scattered"; readonly lane: (lane: number) => MemoryAccess };

/**
 * Lowers expressions into the loop IR. Whatever depends on `lane` becomes a vector, so a template vectorises an
 * axis just by putting `lane` into its index.
 */
export class Lowering {
  readonly b = new LoopBuilder();
  readonly atoms = new AtomTable();
  readonly lane: Index = this.atoms.index({ kind: "lane" }, 0, VECTOR_LANES - 1);
  readonly #forms = new Representation(this.b);
  readonly #values = new Map<Expr | Atom, Value>();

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

  variesByLane({ terms }: Index): boolean {
    return terms.some(
      ({ atom }) => atom.kind === "lane" || (atom.kind !== "variable" && this.#atomValue(atom).lanes > 1),
    );
  }

  value(expr: Expr): Value {
    return this.#remember(expr, () => this.#lower(expr));
  }

  indexValue({ constant, terms }: Index): Value {
    return this.#sum(this.b.constant("i32", constant), terms, 1);
  }

  store(array: ArrayRef, index: readonly Index[], value: Value): void {
    const { b } = this;
    const stored = this.#forms.toStored(array.dtype, value);
    const place = this.#place(array, index);
    if (place.kind !== "scattered")
      b.store(place.access, place.kind === "scalar" ? stored : b.widen(stored, VECTOR_LANES));
    else for (let lane = 0; lane < VECTOR_LANES; lane++) b.store(place.lane(lane), b.lane(stored, lane));
  }

  /** Reads an array that the kernel also writes, at this very point. */
  loadNow(array: ArrayRef, index: readonly Index[]): Value {
    return this.#load(array, index, (access, lanes) => this.b.loadNow(access, lanes));
  }

  /** Changes one element that other threads may be changing too. */
  updateAtomically(array: ArrayRef, index: readonly Index[], update: (current: Expr) => Expr): void {
    const { dtype } = array;
    const place = this.#place(array, index);
    if (place.kind !== "scalar") throw internalError("An atomic update is of one element");
    this.b.atomic(place.access, (stored) =>
      this.#forms.toStored(dtype, this.value(update(valueExpr(dtype, this.#forms.fromStored(dtype, stored))))),
    );
  }

  /** An integer of any dtype as an i32, saturated to [min, max]. */
  saturate(expr: Expr, min: number, max: number): Value {
    const { b } = this;
    const value = this.value(expr);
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
        return this.#load(expr.array, expr.index, (access, lanes) => b.load(access, lanes));
      case "compute": {
        const operands = expr.operands.map((operand) => this.value(operand));
        return lowerScalarOp(this.#forms, expr.op, expr.operands[0].dtype, expr.dtype, operands);
      }
    }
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
          return b.pack((lane) => b.constant("i32", lane));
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
        return wraps ? { value: b.mul(value, step), factor: 1 } : { value, factor: step };
      })
      .sort((x, y) => x.value.lanes - y.value.lanes || b.depthOf(x.value) - b.depthOf(y.value))
      .reduce((sum, { value, factor }) => b.addScaled(sum, value, factor), base);
  }

  #place(array: ArrayRef, index: readonly Index[]): Placement {
    const { b } = this;
    const width = byteWidth(array.dtype);
    const flat = flatIndex(array, index);
    const others = flat.terms.filter(({ atom }) => atom.kind !== "lane");
    // The lane goes into the offsets only when all lanes share an address: one of its own could lie below zero without it.
    const terms = this.variesByLane(fromTerms(0, others)) ? flat.terms : others;
    const laneStride = flat.terms.find((term) => !terms.includes(term))?.factor ?? 0;
    // An offset is never negative, and an address that it is added to must not have wrapped below zero.
    const lowestLane = Math.min(0, laneStride * (VECTOR_LANES - 1));
    const fixed = flat.constant + lowestLane >= 0 && fromTerms(0, terms).min >= 0 ? flat.constant : -lowestLane;
    const start = array.part?.start ?? b.bufferStart(array.buffer);
    const address = this.#sum(
      fixed === flat.constant ? start : b.add(start, (flat.constant - fixed) * width),
      terms,
      width,
    );
    const lane = (i: number): MemoryAccess => ({
      buffer: array.buffer,
      element: memoryType(array.dtype),
      address: b.lane(address, i),
      offset: (fixed + i * laneStride) * width,
    });
    if (address.lanes > 1 || (laneStride !== 0 && laneStride !== 1)) return { kind: "scattered", lane };
    return { kind: laneStride === 0 ? "scalar" : "consecutive", access: lane(0) };
  }

  #load(array: ArrayRef, index: readonly Index[], load: (access: MemoryAccess, lanes: Value["lanes"]) => Value): Value {
    const place = this.#place(array, index);
    const stored =
      place.kind === "scattered"
        ? this.b.pack((lane) => load(place.lane(lane), 1))
        : load(place.access, place.kind === "scalar" ? 1 : VECTOR_LANES);
    return this.#forms.fromStored(array.dtype, stored);
  }
}
