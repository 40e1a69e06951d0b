/** The lower level of the kernel IR: typed loops over scalars and short vectors. Each backend has one emitter for it. */

/**
 * A `ptr` is an address, and an `offset` a signed distance between two, in bytes. Both are as wide as the target's
 * addresses, whereas an index counts elements and is an i32.
 *
 * `i8` and `i16` are for vectors. A scalar one only goes to or from a lane, memory or another integer, or counts a
 * shift. They have no division, `clz` or `popcnt`, no shift by a vector, and `i8` has no `mul`.
 */
export type ValueType = "bool" | "i8" | "i16" | "i32" | "i64" | "f32" | "f64" | "ptr" | "offset";

/**
 * 1 for a scalar, or else a power of two; on a target with masks, any number. The vectors of one loop have one number
 * of lanes whatever their types, so a value may be a part of a register, or several.
 */
export type Lanes = number;

export interface Value {
  readonly id: number;
  readonly type: ValueType;
  readonly lanes: Lanes;
}

/** Signed and float forms share a name; `U` marks the unsigned one. */
export type Arithmetic =
  | "add"
  | "sub"
  | "mul"
  | "div"
  | "divU"
  | "rem"
  | "remU"
  | "min"
  | "max"
  | "minU"
  | "maxU"
  /** `b < a ? b : a` and `a < b ? b : a`. Cheaper than min and max, and a NaN in `a` is kept. */
  | "pmin"
  | "pmax"
  | "and"
  | "or"
  | "xor"
  | "not"
  /** The count may be a scalar when the value is a vector. Unless it is below the width, the result may be anything. */
  | "shl"
  | "shr"
  | "shrU"
  | "clz"
  | "popcnt"
  | "neg"
  | "abs"
  | "sqrt"
  | "floor"
  | "ceil"
  | "trunc"
  | "nearest"
  /** `a * b + c`, fused or not as the target likes. */
  | "mulAdd";

export type Comparison = "eq" | "ne" | "lt" | "le" | "ltU" | "leU";

/** Float to integer saturates, and NaN gives 0. Between integers, `convertU` extends with zeros, and both cut. */
export type Conversion = "convert" | "convertU" | "bitcast";

/** On a target with `halves`: between an f32 and the code of an f16 in an i32. A NaN's payload may change. */
export type HalfConversion = "fromHalf" | "toHalf";

/** Functions of scalar f64 that the platform supplies. */
export type HostFunction =
  "exp" | "expm1" | "log" | "log1p" | "sin" | "cos" | "tan" | "tanh" | "cbrt" | "erf" | "pow" | "atan2" | "fmod";

/** `scale` is the offset of an i32 times a constant offset, with no overflow. `advance` adds an offset to a pointer. */
export type Addressing = "scale" | "advance";

/**
 * The thread's number in its workgroup, the most threads that a subgroup has, and a sum over the subgroup or over its
 * threads before this one. Any threads may make up a subgroup, and it need not be full. `uniform` gives back an i32 that
 * is the same in all threads, which must all ask; only then may a barrier depend on a value that was read from memory.
 */
export type WorkgroupQuery = "thread" | "uniform" | "subgroupSize" | "subgroupAdd" | "subgroupExclusiveAdd";

/** How an element is kept in memory. A narrow one is loaded as a value of its own size, or extended to an i32. */
export type MemoryType = "s8" | "u8" | "s16" | "u16" | "i32" | "i64" | "f32" | "f64";

/** One of the kernel's arguments by position, or the task's own scratch memory. */
export type KernelBuffer = number | "scratch";

export interface MemoryAccess {
  readonly buffer: KernelBuffer;
  readonly element: MemoryType;
  /** A scalar pointer, derived from the buffer's `bufferStart`. */
  readonly address: Value;
  /** Added to the address. Never negative. */
  readonly offset: number;
  /** A hint on a load: the memory this many bytes further on will soon be read. It need not exist. */
  readonly readAhead?: number;
}

export type Operation =
  | { readonly op: Arithmetic | Comparison | Conversion }
  | { readonly op: Addressing }
  | { readonly op: HalfConversion }
  /** On a target with `integerDot`: the third i32, plus the first one's unsigned bytes times the second one's signed bytes. */
  | { readonly op: "dotBytes" }
  /** On a target with `permutes`: the first vector's lanes at the second one's positions, modulo the number of lanes. */
  | { readonly op: "permute" }
  | { readonly op: "select" | "copy" | "splat" | "pack" | "any" | "task" }
  /** A float is given by its bits, which keeps a NaN's sign and payload. A vector has it in every lane. */
  | { readonly op: "constant"; readonly bits: bigint }
  | { readonly op: "lane"; readonly lane: number }
  | { readonly op: "host"; readonly name: HostFunction }
  | { readonly op: "workgroup"; readonly name: WorkgroupQuery }
  | { readonly op: "bufferStart"; readonly buffer: KernelBuffer }
  /** A vector's lanes are consecutive elements, or all the same one with `splat`. */
  | { readonly op: "load"; readonly access: MemoryAccess; readonly splat?: boolean };

/** An i32 or a pointer that starts at `initial` and grows by `step` with each trip of its loop. */
export interface Induction {
  readonly value: Value;
  readonly initial: Value;
  readonly step: number;
}

export type Statement =
  | { readonly kind: "let"; readonly result: Value; readonly operation: Operation; readonly args: readonly Value[] }
  | { readonly kind: "assign"; readonly variable: Value; readonly value: Value }
  | { readonly kind: "store"; readonly access: MemoryAccess; readonly value: Value }
  /** Waits for the workgroup, and makes its stores to scratch memory visible; with `storage`, those to arguments too. */
  | { readonly kind: "barrier"; readonly storage?: boolean }
  /** Replaces an element, `current`, by `next`, which `body` computes, with no other thread's store between. */
  | {
      readonly kind: "atomic";
      readonly access: MemoryAccess;
      readonly current: Value;
      readonly body: Block;
      readonly next: Value;
    }
  | { readonly kind: "if"; readonly condition: Value; readonly onTrue: Block; readonly onFalse: Block }
  | { readonly kind: "while"; readonly header: Block; readonly condition: Value; readonly body: Block }
  | {
      readonly kind: "for";
      readonly counter: Value;
      readonly start: Value;
      readonly end: Value;
      /** Whether the body reads the counter, and not only the inductions. */
      readonly counterUsed: boolean;
      readonly inductions: readonly Induction[];
      readonly body: Block;
    };

export type Block = readonly Statement[];

/** The body runs once for each task, in any order and on any thread. */
export interface Kernel {
  readonly name: string;
  readonly body: Block;
  readonly taskCount: number;
  readonly scratchBytes: number;
  /** For a backend with workgroups: the threads that run each task together. */
  readonly workgroupSize?: number;
  /** For the same: roughly, the statements that the threads of one task run. */
  readonly taskWork?: number;
  /**
   * For the same, by argument: the first argument that lies in the same allocation, whether no thunk writes that, and
   * whether its size is a multiple of 16 bytes.
   */
  readonly bindings?: readonly { readonly shares: number; readonly readOnly: boolean; readonly wholeQuads?: boolean }[];
}
