/** How the values of the loop IR are held while instructions are selected. */
import type { ValueType } from "@hloom/compiler/loop";
import type { Condition } from "../x86/forms.js";
import type { FrameSlot, Virtual } from "../x86/machine-ir.js";

/** Pointers and offsets are `i64`. */
export type IntegerType = "i8" | "i16" | "i32" | "i64";
export type FloatType = "f32" | "f64";
export type LaneType = IntegerType | FloatType;

export const LANE_BYTES: Record<LaneType, number> = { i8: 1, i16: 2, i32: 4, i64: 8, f32: 4, f64: 8 };

export const laneTypeOf = (type: Exclude<ValueType, "bool">): LaneType =>
  type === "ptr" || type === "offset" ? "i64" : type;
export const isFloat = (type: LaneType): type is FloatType => type === "f32" || type === "f64";
export const integerOfSize = (bytes: number): IntegerType => `i${8 * bytes}` as IntegerType;
export const signBitOf = (type: LaneType): bigint => 1n << BigInt(8 * LANE_BYTES[type] - 1);

/** A load that has not been emitted, so that it can become an operand of the instruction that uses it. */
export interface PendingLoad {
  readonly base: Part | FrameSlot;
  readonly offset: number;
  /** No more than these may be read. */
  readonly bytes: number;
  /** Whether they are one element, for every lane. */
  readonly isSplat: boolean;
}

/** A register's worth of a value. */
export type Part = Virtual | PendingLoad;

/**
 * An integer scalar is in a general register, and all else in vector registers, as many as it takes. What lies beyond
 * its own bits or lanes there may be anything.
 */
export interface Numbers {
  readonly type: LaneType;
  readonly lanes: number;
  readonly parts: readonly Part[];
  /** Of every lane, for a constant. */
  readonly bits?: bigint;
  /** Whether an instruction had better write over this one than over another operand. */
  readonly isLastUse?: boolean;
}

export interface InRegisters extends Numbers {
  readonly parts: readonly Virtual[];
}

/** One bit for each lane in a mask register, or with AVX2 lanes of `laneBytes` that are all ones or all zeros. */
export interface Mask {
  readonly type: "bool";
  readonly form: "mask";
  readonly lanes: number;
  readonly parts: readonly Part[];
  readonly laneBytes: number;
}

/** A comparison that is emitted right before the branch or the move that it decides. */
export interface Flags {
  readonly type: "bool";
  readonly form: "flags";
  readonly lanes: 1;
  test(): Condition;
}

/** 0 or 1 in a general register. */
export interface Word {
  readonly type: "bool";
  readonly form: "word";
  readonly lanes: 1;
  readonly word: Numbers;
}

export type Truth = Mask | Flags | Word;
export type Held = Numbers | Truth;

/** A number stands for a constant of the first operand's type. */
export type Operand = Numbers | number | bigint;

export const isGeneral = ({ type, lanes }: Pick<Numbers, "type" | "lanes">): boolean => lanes === 1 && !isFloat(type);
/** Of the instructions for an integer scalar. */
export const generalSize = (type: LaneType): number => (type === "i64" ? 8 : 4);
