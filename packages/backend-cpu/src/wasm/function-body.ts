import type { Value, ValueType } from "@hloom/compiler";
import { ByteWriter } from "./byte-writer.js";
import { OP, TYPE } from "./opcodes.js";

/** A kernel is called with these, in this order. `args` points at the address of each of its buffers. */
export const PARAMETER = { task: 0, args: 1, scratch: 2 } as const;
const PARAMETER_COUNT = 3;

const wasmType = ({ type, lanes }: Pick<Value, "type" | "lanes">): number =>
  lanes > 1 ? TYPE.v128 : TYPE[type === "i64" || type === "f32" || type === "f64" ? type : "i32"];

/** The code and the locals of one function. A block's locals are used again after it, since engines allow only so many. */
export class FunctionBody {
  readonly code = new ByteWriter();
  /** The bits of each constant. A scalar one takes no local, and is written wherever it is used. */
  readonly constants = new Map<Value, bigint>();
  readonly #types: number[] = [];
  readonly #free = new Map<number, number[]>();
  readonly #held: number[] = [];
  readonly #locals = new Map<Value, number>();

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

  get(value: Value): this {
    const local = this.#locals.get(value);
    return local === undefined
      ? this.constant(value.type, this.constants.get(value) as bigint)
      : this.indexed(OP.localGet, local);
  }

  /** Pops into `value`, which gets a local the first time. */
  set(value: Value, opcode: number = OP.localSet): this {
    let local = this.#locals.get(value);
    if (local === undefined) {
      const type = wasmType(value);
      local = this.#free.get(type)?.pop() ?? PARAMETER_COUNT + this.#types.push(type) - 1;
      this.#locals.set(value, local);
      this.#held.push(local);
    }
    return this.indexed(opcode, local);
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
