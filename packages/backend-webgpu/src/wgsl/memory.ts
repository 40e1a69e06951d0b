import type { Block, Kernel, KernelBuffer, MemoryAccess, MemoryType } from "@hloom/compiler/loop";
import type { ShaderKernel } from "../device/kernel-abi.js";

const NARROW_BITS: Partial<Record<MemoryType, number>> = { s8: 8, u8: 8, s16: 16, u16: 16 };

/** The buffers of which a thread changes part of a word, or a word that others change too. */
function atomicBuffers(block: Block): KernelBuffer[] {
  return block.flatMap((statement) => {
    if (statement.kind === "store") return NARROW_BITS[statement.access.element] ? [statement.access.buffer] : [];
    if (statement.kind === "atomic") return [statement.access.buffer];
    if (statement.kind === "if") return [statement.onTrue, statement.onFalse].flatMap(atomicBuffers);
    return "body" in statement ? atomicBuffers(statement.body) : [];
  });
}

/** A kernel's memory, all of it arrays of `u32`. `at` is the WGSL for an address in bytes. */
export class ShaderMemory {
  readonly bindings: ShaderKernel["bindings"];
  readonly #names: readonly string[];
  readonly #atomic: ReadonlySet<string>;

  constructor(readonly kernel: Kernel) {
    const args = kernel.bindings ?? [];
    this.bindings = args.flatMap(({ shares, readOnly }, argument) =>
      shares === argument ? [{ argument, readOnly }] : [],
    );
    this.#names = args.map(({ shares }) => `memory${shares}`);
    this.#atomic = new Set(atomicBuffers(kernel.body).map((buffer) => this.#name(buffer)));
  }

  declarations(): string[] {
    const storage = this.bindings.map(({ argument, readOnly }, i) => {
      const name = this.#name(argument);
      return `@group(0) @binding(${i + 1}) var<storage, ${readOnly ? "read" : "read_write"}> ${name}: array<${this.#atomic.has(name) ? "atomic<u32>" : "u32"}>;`;
    });
    const { scratchBytes } = this.kernel;
    return [
      `@group(0) @binding(0) var<uniform> table: array<vec4u, ${Math.ceil((this.#names.length + 1) / 4)}>;`,
      ...storage,
      ...(scratchBytes > 0 ? [`var<workgroup> scratch: array<u32, ${scratchBytes / 4}>;`] : []),
    ];
  }

  start(buffer: KernelBuffer): string {
    return buffer === "scratch" ? "0u" : `table[${(buffer + 1) >> 2}][${(buffer + 1) & 3}]`;
  }

  load(access: MemoryAccess, at: string): string {
    const word = (offset: string): string => {
      const place = this.#word(access, offset);
      return this.#atomic.has(this.#name(access.buffer)) ? `atomicLoad(&${place})` : place;
    };
    return access.element === "i64" ? `vec2u(${word(at)}, ${word(`(${at} + 4u)`)})` : extract(access, at, word(at));
  }

  store(access: MemoryAccess, at: string, value: string): string[] {
    const place = this.#word(access, at);
    const bits = NARROW_BITS[access.element];
    // Neighbours own the other bytes of the word, and may be storing them now.
    if (bits)
      return [
        `atomicAnd(&${place}, ~${insert(access, at, "0u", `${2 ** bits - 1}u`)});`,
        `atomicOr(&${place}, ${insert(access, at, "0u", value)});`,
      ];
    const put = (target: string, word: string): string =>
      this.#atomic.has(this.#name(access.buffer)) ? `atomicStore(&${target}, ${word});` : `${target} = ${word};`;
    if (access.element !== "i64") return [put(place, insert(access, at, "0u", value))];
    return [put(place, `${value}.x`), put(this.#word(access, `(${at} + 4u)`), `${value}.y`)];
  }

  /** A compare-and-exchange loop round `body`, which makes `next` from `current`. */
  update(access: MemoryAccess, at: string, current: string, body: readonly string[], next: string): string[] {
    const place = this.#word(access, at);
    return [
      `for (var word = atomicLoad(&${place}); ; ) {`,
      `  let ${current} = ${extract(access, at, "word")};`,
      ...body,
      `  let exchange = atomicCompareExchangeWeak(&${place}, word, ${insert(access, at, "word", next)});`,
      "  if (exchange.exchanged) { break; }",
      "  word = exchange.old_value;",
      "}",
    ];
  }

  #name(buffer: KernelBuffer): string {
    return buffer === "scratch" ? buffer : this.#names[buffer];
  }

  #word({ buffer }: MemoryAccess, at: string): string {
    return `${this.#name(buffer)}[${at} >> 2u]`;
  }
}

/** The element at `at`, out of the word that holds it. */
function extract({ element }: MemoryAccess, at: string, word: string): string {
  const bits = NARROW_BITS[element];
  if (!bits) return element === "f32" ? `bitcast<f32>(${word})` : word;
  return `u32(extractBits(${element.startsWith("s") ? `i32(${word})` : word}, (${at} & 3u) * 8u, ${bits}u))`;
}

/** `word` with the element at `at` replaced. */
function insert({ element }: MemoryAccess, at: string, word: string, value: string): string {
  const bits = NARROW_BITS[element];
  if (!bits) return element === "f32" ? `bitcast<u32>(${value})` : value;
  return `insertBits(${word}, ${value}, (${at} & 3u) * 8u, ${bits}u)`;
}
