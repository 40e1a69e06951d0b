import type { Arithmetic, Comparison } from "@hloom/compiler/loop";
import type { FormName } from "../x86/forms.js";
import { Virtual } from "../x86/machine-ir.js";
import { multiplyAdd, selectArithmetic } from "./arithmetic.js";
import { bitcast, convert } from "./conversions.js";
import { isLoaded, type MachineBuilder, widthFor } from "./machine-builder.js";
import { choose, compare } from "./truths.js";
import {
  type InRegisters,
  isFloat,
  isGeneral,
  LANE_BYTES,
  type LaneType,
  type Numbers,
  type Operand,
  type Part,
  type Truth,
} from "./values.js";

/** The registers that a value takes. */
export interface Layout {
  readonly width: number;
  readonly count: number;
}

const floatBits = new DataView(new ArrayBuffer(8));

/** The operations of the loop IR on held values. One that x86 lacks is written in terms of the others. */
export class Selector {
  readonly vectorBytes: number;

  constructor(readonly m: MachineBuilder) {
    this.vectorBytes = m.hasAvx512 ? 64 : 32;
  }

  widthOf(x: Pick<Numbers, "type" | "lanes">): number {
    return Math.min(widthFor(x.lanes * LANE_BYTES[x.type]), this.vectorBytes);
  }

  layoutOf(x: Pick<Numbers, "type" | "lanes">): Layout {
    const width = this.widthOf(x);
    return { width, count: Math.ceil((x.lanes * LANE_BYTES[x.type]) / width) };
  }

  constant(type: LaneType, lanes: number, given: bigint): Numbers {
    const size = 8 * LANE_BYTES[type];
    const bits = BigInt.asUintN(size, given);
    if (isGeneral({ type, lanes }))
      return { type, lanes, bits, parts: [this.m.generalConstant(BigInt.asIntN(size, bits))] };
    const { width, count } = this.layoutOf({ type, lanes });
    return { type, lanes, bits, parts: Array(count).fill(this.m.vectorConstant([bits], LANE_BYTES[type], width)) };
  }

  /** A bigint gives a constant's bits, and a number its value. */
  like(model: Pick<Numbers, "type" | "lanes">, operand: Operand): Numbers {
    if (typeof operand === "object") return operand;
    const { type, lanes } = model;
    if (typeof operand === "bigint" || !isFloat(type)) return this.constant(type, lanes, BigInt(operand));
    if (type === "f32") floatBits.setFloat32(4, operand);
    else floatBits.setFloat64(0, operand);
    return this.constant(type, lanes, floatBits.getBigUint64(0));
  }

  /** With every load emitted. */
  settle(x: Numbers): InRegisters {
    if (x.parts.every(isLoaded)) return x as InRegisters;
    const bank = isGeneral(x) ? "gpr" : "vector";
    const width = this.widthOf(x);
    return { type: x.type, lanes: x.lanes, parts: x.parts.map((part) => this.m.register(part, bank, width)) };
  }

  /** Registers of its own, which may be written again. */
  copy(x: Numbers): InRegisters {
    const fresh = () => (isGeneral(x) ? new Virtual("gpr", 8) : new Virtual("vector", this.widthOf(x)));
    return { type: x.type, lanes: x.lanes, parts: x.parts.map((part) => this.m.move(fresh(), part)) };
  }

  /** One vector instruction for each register of the operands, which are all laid out alike. */
  map(name: FormName, operands: readonly Numbers[], immediate = 0): Numbers {
    const x = operands[0];
    const width = this.widthOf(x);
    const partAt = (_: Part, i: number) =>
      this.m.define(
        name,
        width,
        operands.map((operand) => operand.parts[i]),
        immediate,
      );
    return { type: x.type, lanes: x.lanes, parts: x.parts.map(partAt) };
  }

  op(op: Arithmetic, x: Numbers, y?: Operand, z?: Operand): Numbers {
    if (y === undefined) return selectArithmetic(this, op, x, y);
    if (z === undefined) return selectArithmetic(this, op, x, this.like(x, y));
    return multiplyAdd(this, x, this.like(x, y), this.like(x, z));
  }

  compare(op: Comparison, x: Operand, y: Operand): Truth {
    const model = (typeof x === "object" ? x : y) as Numbers;
    return compare(this, op, this.like(model, x), this.like(model, y));
  }

  choose(condition: Truth, onTrue: Operand, onFalse: Operand): Numbers {
    const model = (typeof onTrue === "object" ? onTrue : onFalse) as Numbers;
    return choose(this, condition, this.like(model, onTrue), this.like(model, onFalse));
  }

  convert(x: Numbers, type: LaneType, isUnsigned = false): Numbers {
    return convert(this, x, type, isUnsigned);
  }

  bitcast(x: Numbers, type: LaneType): Numbers {
    return bitcast(this, x, type);
  }
}
