import { internalError } from "@hloom/status";
import type { ConstantPool } from "../x86/constant-pool.js";
import { type Bank, operandBytes } from "../x86/form.js";
import { type Condition, type FormName, formOf } from "../x86/forms.js";
import {
  type Convention,
  FrameSlot,
  type MachineBlock,
  type MachineNode,
  type Memory,
  NEVER,
  type Source,
  Virtual,
} from "../x86/machine-ir.js";
import type { Part, PendingLoad } from "./values.js";

export const MIN_VECTOR_BYTES = 16;

const GENERAL_LOADS: Partial<Record<number, FormName>> = { 1: "movzx_1", 2: "movzx_2" };
const SHORT_LOADS: Partial<Record<number, FormName>> = { 1: "vmovd", 2: "vmovd", 4: "vmovd", 8: "vmovq" };
const SHORT_STORES: Partial<Record<number, FormName>> = {
  1: "vpextrb_out",
  2: "vpextrw_out",
  4: "vmovd_out",
  8: "vmovq_out",
};
const GENERAL_STORES: Partial<Record<number, FormName>> = { 1: "mov_store1", 2: "mov_store2" };
export const BROADCASTS: Record<number, FormName> = {
  1: "vpbroadcastb",
  2: "vpbroadcastw",
  4: "vbroadcastss",
  8: "vpbroadcastq",
};

const NO_USES: readonly number[] = [];

export const isPowerOfTwo = (count: number): boolean => (count & (count - 1)) === 0;
/** The narrowest vector that holds so many bytes. */
export const widthFor = (bytes: number): number => Math.max(MIN_VECTOR_BYTES, 1 << (32 - Math.clz32(bytes - 1)));

export const isLoaded = (operand: Part | Source): operand is Virtual => operand instanceof Virtual;

function usesOf(sources: readonly Source[], mask: Virtual | undefined): Virtual[] {
  const uses = mask ? [mask] : [];
  for (const source of sources) {
    if (isLoaded(source)) uses.push(source);
    else if (source.base instanceof Virtual) {
      uses.push(source.base);
      if (source.index) uses.push(source.index);
    }
  }
  return uses;
}

/** Appends instructions on virtual registers. A pending load becomes a memory operand where the form has one for it. */
export class MachineBuilder {
  #nodes: MachineNode[] = [];
  readonly #constants = new Map<string, Virtual>();

  constructor(
    readonly hasAvx512: boolean,
    private readonly pool: ConstantPool,
  ) {}

  has(name: FormName | undefined): name is FormName {
    return name !== undefined && (this.hasAvx512 || formOf(name).scheme !== "EVEX");
  }

  /** An instruction with a result, which is its first operand. If the form updates that, it starts as the first part. */
  define(name: FormName, size: number, parts: readonly Part[], immediate = 0, mask?: Virtual): Virtual {
    const first = formOf(name).operands[0];
    const bytes = first.bank === "vector" ? Math.max(operandBytes(first, size), MIN_VECTOR_BYTES) : 8;
    return this.defineInto(new Virtual(first.bank, bytes), name, size, parts, immediate, mask);
  }

  defineInto(
    result: Virtual,
    name: FormName,
    size: number,
    parts: readonly Part[],
    immediate = 0,
    mask?: Virtual,
  ): Virtual {
    this.#append(name, size, result, this.#sources(name, size, parts), immediate, mask);
    return result;
  }

  /** An instruction that only sets the flags. */
  test(name: FormName, size: number, parts: readonly Part[], immediate = 0): void {
    this.#append(name, size, undefined, this.#sources(name, size, parts), immediate);
  }

  prefetch(base: Part, offset: number): void {
    const memory = { base: this.register(base, "gpr", 8), offset, index: undefined, broadcast: false };
    this.#append("prefetcht0", 4, undefined, [memory]);
  }

  /** `base + index + offset`, with neither written over. */
  sum(size: number, base: Part, offset: number, index?: Part): Virtual {
    const result = new Virtual("gpr", 8);
    const first = this.register(base, "gpr", 8);
    const second = index && this.register(index, "gpr", 8);
    this.#append("lea", size, result, [{ base: first, offset, index: second, broadcast: false }]);
    return result;
  }

  move(result: Virtual, part: Part): Virtual {
    const value = this.register(part, result.bank, result.bytes);
    value.hint ??= result;
    this.#nodes.push({ kind: "move", result, uses: [value], resultUse: NEVER, nextUses: NO_USES, position: 0 });
    return result;
  }

  fixed(convention: Convention, uses: readonly Virtual[]): Virtual {
    const result = new Virtual(uses[0].bank, uses[0].bytes);
    this.#nodes.push({ kind: "fixed", convention, result, uses, resultUse: NEVER, nextUses: NO_USES, position: 0 });
    return result;
  }

  /** Emits the load, if `part` is one. A splat fills `width` bytes. */
  register(part: Part, bank: Bank, width: number): Virtual {
    if (part instanceof Virtual) return part;
    const { bytes } = part;
    if (bank === "gpr") return this.define(GENERAL_LOADS[bytes] ?? "mov", Math.max(bytes, 4), [part]);
    if (part.isSplat) return this.define(BROADCASTS[bytes], widthFor(width), [{ ...part, isSplat: false }]);
    if (isPowerOfTwo(bytes)) return this.define(SHORT_LOADS[bytes] ?? "vmovups", widthFor(bytes), [part]);
    const result = new Virtual("vector", widthFor(bytes));
    this.#append("vmovdqu8", result.bytes, result, [this.#memory(part)], 0, this.lowBits(bytes), true);
    return result;
  }

  /** Writes the first `place.bytes` of `value`, and no more. */
  store(place: PendingLoad, value: Virtual): void {
    const { bytes } = place;
    const sources = [this.#memory(place), value];
    if (value.bank === "gpr") this.#append(GENERAL_STORES[bytes] ?? "mov_store", bytes, undefined, sources);
    else if (isPowerOfTwo(bytes)) this.#append(SHORT_STORES[bytes] ?? "vmovups_store", bytes, undefined, sources);
    else this.#append("vmovdqu8_store", widthFor(bytes), undefined, sources, 0, this.lowBits(bytes));
  }

  /** `value` is signed. */
  generalConstant(value: bigint): Virtual {
    if (value < -(2 ** 31) || value >= 2 ** 32) return this.#pooled("gpr", [value], 8, 8);
    return this.#constant(`${value}`, () => new Virtual("gpr", 8, undefined, Number(value)));
  }

  /** `width` bytes that hold `lanes` over and over. */
  vectorConstant(lanes: readonly bigint[], laneBytes: number, width: number): Virtual {
    return this.#pooled("vector", lanes, laneBytes, width);
  }

  /** A mask register with its first `count` bits set. */
  lowBits(count: number): Virtual {
    return this.#pooled("mask", [(1n << BigInt(count)) - 1n], 8, 8);
  }

  branch(when: Condition, onTrue: () => void, onFalse?: () => void): void {
    const blocks = { onTrue: this.nested(onTrue), onFalse: onFalse ? this.nested(onFalse) : [] };
    this.#nodes.push({ kind: "branch", when, ...blocks });
  }

  /** `head` ends by setting the flags. */
  loop(emitHead: () => Condition, emitTail?: () => void): void {
    let when: Condition = "ne";
    const head = this.nested(() => {
      when = emitHead();
    });
    this.#nodes.push({ kind: "loop", head, when, tail: emitTail ? this.nested(emitTail) : [] });
  }

  nested(emit: () => void): MachineBlock {
    const [outer, inner] = [this.#nodes, []];
    this.#nodes = inner;
    emit();
    this.#nodes = outer;
    return inner;
  }

  #pooled(bank: Bank, lanes: readonly bigint[], laneBytes: number, bytes: number): Virtual {
    const isZero = bank === "vector" && lanes.every((lane) => lane === 0n);
    const make = () => new Virtual(bank, bytes, this.pool.addressOf(lanes, laneBytes, bytes), isZero ? 0 : undefined);
    return this.#constant(`${bank} ${bytes} ${laneBytes} ${lanes}`, make);
  }

  #constant(key: string, make: () => Virtual): Virtual {
    const constant = this.#constants.get(key) ?? make();
    this.#constants.set(key, constant);
    return constant;
  }

  #memory({ base, offset, isSplat }: PendingLoad): Memory {
    const start = base instanceof FrameSlot ? base : this.register(base, "gpr", 8);
    return { base: start, offset, index: undefined, broadcast: isSplat };
  }

  #sources(name: FormName, size: number, parts: readonly Part[]): readonly Source[] {
    if (parts.every(isLoaded)) return parts;
    const form = formOf(name);
    const count = parts.length;
    const swaps = form.commutes && parts[count - 1] instanceof Virtual && !(parts[count - 2] instanceof Virtual);
    const ordered = swaps ? [...parts.slice(0, -2), parts[count - 1], parts[count - 2]] : parts;
    return ordered.map((part, i) => {
      if (part instanceof Virtual) return part;
      const operand = form.operands[i + form.operands.length - count];
      const bytes = operandBytes(operand, size);
      const fits = part.isSplat ? this.hasAvx512 && form.broadcast === part.bytes : bytes <= part.bytes;
      const folds = fits && operand.field === "rm" && form.takesMemory && !(form.updates && i === 0);
      return folds ? this.#memory(part) : this.register(part, operand.bank, bytes);
    });
  }

  #append(
    name: FormName,
    size: number,
    result: Virtual | undefined,
    sources: readonly Source[],
    immediate = 0,
    mask: Virtual | undefined = undefined,
    zeroes = false,
  ): void {
    if (!this.has(name)) throw internalError(`AVX2 has no ${name}`);
    const uses = !mask && sources.every(isLoaded) ? sources : usesOf(sources, mask);
    this.#nodes.push({
      kind: "instruction",
      form: formOf(name),
      size,
      result,
      sources,
      immediate,
      mask,
      zeroes,
      uses,
      resultUse: NEVER,
      nextUses: NO_USES,
      position: 0,
    });
  }
}
