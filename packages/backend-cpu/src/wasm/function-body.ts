import type { Value, ValueType } from "@hloom/compiler/loop";
import { ByteWriter } from "./byte-writer.js";
import { OP, SCALAR_TYPES, TYPE } from "./opcodes.js";

/** A kernel is called with these, in this order. `args` points at the address of each of its buffers. */
export const PARAMETER = { task: 0, args: 1, scratch: 2 } as const;
const PARAMETER_COUNT = 3;

const wasmType = ({ type, lanes }: Value): number => (lanes > 1 ? TYPE.v128 : TYPE[SCALAR_TYPES[type]]);

/** The code and the locals of one function. A block's locals are used again after it, since engines allow only so many. */
export class FunctionBody {
  readonly code = new ByteWriter();
  /** The bits of each constant. A scalar one takes no local, and is written wherever it is used. */
  readonly constants = new Map<Value, bigint>();
  /** The vectors whose lanes are all the same, so that one register stands for every part, and for a mask of any size. */
  readonly uniform = new Set<Value>();
  /** The size of a mask's lanes, where that was set by what it compares. */
  readonly maskBytes = new Map<Value, number>();
  readonly #types: number[] = [];
  readonly #free = new Map<number, number[]>();
  readonly #held: number[] = [];
  readonly #locals = new Map<Value, number[]>();

  op(code: number): this {
    this.code.byte(code);
    return this;
  }

  simd(code: number): this {
    this.code.byte(OP.simdPrefix).unsigned(code);
    return this;
  }

  indexed(code: number, index: number): this {
    this.code.byte(code).unsigned(index);
    return this;
  }

  constant(type: ValueType, bits: bigint | number): this {
    const value = BigInt(bits);
    if (type === "f32") this.code.byte(OP.f32Const).littleEndian(value, 4);
    else if (type === "f64") this.code.byte(OP.f64Const).littleEndian(value, 8);
    else if (type === "i64") this.code.byte(OP.i64Const).signed(BigInt.asIntN(64, value));
    else this.code.byte(OP.i32Const).signed(BigInt.asIntN(32, value));
    return this;
  }

  get(value: Value, part = 0): this {
    const locals = this.#locals.get(value);
    if (!locals) return this.constant(value.type, this.constants.get(value) as bigint);
    return this.indexed(OP.localGet, locals[part] ?? locals[0]);
  }

  /** Pops into a register of `value`, which gets a local the first time. */
  set(value: Value, part = 0): this {
    const locals = this.#locals.get(value) ?? [];
    if (part === locals.length) {
      const type = wasmType(value);
      locals.push(this.#free.get(type)?.pop() ?? PARAMETER_COUNT + this.#types.push(type) - 1);
      this.#locals.set(value, locals);
      this.#held.push(locals[part]);
    }
    return this.indexed(OP.localSet, locals[part]);
  }

  /** The values first set within `emit` end with it. */
  scoped(emit: () => void): void {
    const mark = this.#held.length;
    emit();
    for (const local of this.#held.splice(mark)) {
      const type = this.#types[local - PARAMETER_COUNT];
      if (!this.#free.get(type)?.push(local)) this.#free.set(type, [local]);
    }
  }

  finish(): Uint8Array {
    const body = new ByteWriter();
    return body
      .list(this.#types, (type) => body.byte(1).byte(type))
      .bytes(this.code.finish())
      .byte(OP.end)
      .finish();
  }
}
