import type { Kernel, KernelBuffer, MemoryAccess, Value } from "@hloom/compiler/loop";
import type { ShaderKernel } from "../device/kernel-abi.js";
import { Addresses, allBlocks, QUAD } from "./addresses.js";
import { ELEMENT_BYTES, type Store, storeGroups } from "./store-groups.js";

const WORD = 4;

export const name = ({ id }: Value): string => `v${id}`;
export const tableWord = (i: number): string => `table[${i >> 2}][${i & 3}]`;
const addressOf = ({ address, offset }: MemoryAccess, further = 0): string =>
  offset + further ? `(${name(address)} + ${offset + further}u)` : name(address);
const isNarrow = ({ element }: MemoryAccess): boolean => ELEMENT_BYTES[element] < WORD;

/**
 * A kernel's memory. Each binding is an array of one type: `atomic<u32>` if threads share words that they change,
 * `vec4u` if it is read or written 16 bytes at a time and never written in less, or else `u32`.
 */
export class ShaderMemory {
  readonly bindings: ShaderKernel["bindings"];
  readonly addresses: Addresses;
  readonly #names: readonly string[];
  readonly #types = new Map<string, "atomic<u32>" | "vec4u" | "u32">();
  /** The stores that fill a word or a quad together, for each of them. */
  readonly #groups = new Map<Store, readonly Store[]>();
  /** The words and quads that were just read, by their place. */
  readonly #fetched = new Map<string, string>();

  constructor(readonly kernel: Kernel) {
    const args = kernel.bindings ?? [];
    this.bindings = args.flatMap(({ shares, readOnly }, argument) =>
      shares === argument ? [{ argument, readOnly }] : [],
    );
    this.#names = args.map(({ shares }) => `memory${shares}`);
    this.addresses = new Addresses(kernel.body);
    const blocks = allBlocks(kernel.body);
    const sizes = new Map<Store, number>();
    for (const size of [WORD, QUAD]) {
      for (const group of blocks.flatMap((block) => storeGroups(block, size, this.addresses))) {
        for (const store of group) {
          this.#groups.set(store, group);
          sizes.set(store, size);
        }
      }
    }

    const [atomic, scalar, wide] = [new Set<string>(), new Set<string>(), new Set<string>()];
    for (const statement of blocks.flat()) {
      if (statement.kind === "atomic") atomic.add(this.#name(statement.access.buffer));
      else if (statement.kind === "store") {
        const size = sizes.get(statement);
        const kind = size === QUAD ? wide : !size && isNarrow(statement.access) ? atomic : scalar;
        kind.add(this.#name(statement.access.buffer));
      } else if (statement.kind === "let" && statement.operation.op === "load") {
        const { access } = statement.operation;
        const { alignment, offset } = this.addresses.placeOf(access);
        if (alignment === QUAD && offset % QUAD !== 0) wide.add(this.#name(access.buffer));
      }
    }
    // An array of quads would not reach the last bytes.
    for (const [i, { wholeQuads }] of args.entries()) if (!wholeQuads) scalar.add(this.#names[i]);
    for (const binding of ["scratch", ...this.#names]) {
      const isWide = wide.has(binding) && !scalar.has(binding);
      this.#types.set(binding, atomic.has(binding) ? "atomic<u32>" : isWide ? "vec4u" : "u32");
    }
  }

  declarations(extraWords: number): string[] {
    const storage = this.bindings.map(({ argument, readOnly }, i) => {
      const access = readOnly ? "read" : "read_write";
      return `@group(0) @binding(${i + 1}) var<storage, ${access}> ${this.#name(argument)}: array<${this.#typeOf(argument)}>;`;
    });
    const type = this.#typeOf("scratch");
    const length = Math.ceil(this.kernel.scratchBytes / (type === "vec4u" ? QUAD : WORD));
    return [
      `@group(0) @binding(0) var<uniform> table: array<vec4u, ${Math.ceil((this.#names.length + 1 + extraWords) / 4)}>;`,
      ...storage,
      ...(length > 0 ? [`var<workgroup> scratch: array<${type}, ${length}>;`] : []),
    ];
  }

  start(buffer: KernelBuffer): string {
    return buffer === "scratch" ? "0u" : tableWord(buffer + 1);
  }

  /** To be called wherever memory may change, or a scope begins or ends. */
  forgetLoads(): void {
    this.#fetched.clear();
  }

  load(access: MemoryAccess, result: Value): string[] {
    const { buffer, element } = access;
    const { base, alignment, offset } = this.addresses.placeOf(access);
    const isQuad = this.#typeOf(buffer) === "vec4u" && alignment === QUAD;
    const lines: string[] = [];
    const word = (further: number): string => {
      const at = addressOf(access, further);
      if (!isQuad && !(isNarrow(access) && alignment >= WORD)) return this.#read(buffer, at);
      const key = `${buffer} ${base} ${isQuad ? `q${offset >> 4}` : offset >> 2}`;
      if (!this.#fetched.has(key)) {
        this.#fetched.set(key, `read${result.id}`);
        lines.push(`let read${result.id} = ${isQuad ? `${this.#name(buffer)}[${at} >> 4u]` : this.#read(buffer, at)};`);
      }
      return `${this.#fetched.get(key)}${isQuad ? `.${"xyzw"[((offset + further) >> 2) & 3]}` : ""}`;
    };
    const shift = alignment >= WORD ? `${(offset & 3) * 8}u` : shiftOf(access);
    const value = element === "i64" ? `vec2u(${word(0)}, ${word(WORD)})` : extract(access, shift, word(0));
    return [...lines, `let ${name(result)} = ${value};`];
  }

  store(store: Store): string[] {
    const { access, value } = store;
    const { buffer, element } = access;
    const group = this.#groups.get(store);
    if (!group && isNarrow(access)) {
      // Neighbours own the other bytes of the word, and may be storing them now.
      const place = this.#word(buffer, addressOf(access));
      const mask = `${2 ** (8 * ELEMENT_BYTES[element]) - 1}u`;
      return [
        `atomicAnd(&${place}, ~${insert(access, shiftOf(access), "0u", mask)});`,
        `atomicOr(&${place}, ${insert(access, shiftOf(access), "0u", name(value))});`,
      ];
    }
    if (group && group.at(-1) !== store) return [];
    const stores = group ?? [store];
    const [first, words] = [stores[0].access, wordsOf(stores)];
    const type = this.#typeOf(buffer);
    if (type === "vec4u") return [`${this.#name(buffer)}[${addressOf(first)} >> 4u] = vec4u(${words.join(", ")});`];
    return words.map((word, i) => {
      const place = this.#word(buffer, addressOf(first, i * WORD));
      return type === "u32" ? `${place} = ${word};` : `atomicStore(&${place}, ${word});`;
    });
  }

  /** A compare-and-exchange loop round `body`, which makes `next` from `current`. */
  update(access: MemoryAccess, current: Value, body: readonly string[], next: Value): string[] {
    const [place, shift] = [this.#word(access.buffer, addressOf(access)), shiftOf(access)];
    return [
      `for (var word = atomicLoad(&${place}); ; ) {`,
      `  let ${name(current)} = ${extract(access, shift, "word")};`,
      ...body,
      `  let exchange = atomicCompareExchangeWeak(&${place}, word, ${insert(access, shift, "word", name(next))});`,
      "  if (exchange.exchanged) { break; }",
      "  word = exchange.old_value;",
      "}",
    ];
  }

  #name(buffer: KernelBuffer): string {
    return buffer === "scratch" ? buffer : this.#names[buffer];
  }

  #typeOf(buffer: KernelBuffer) {
    return this.#types.get(this.#name(buffer));
  }

  #word(buffer: KernelBuffer, at: string): string {
    return `${this.#name(buffer)}${this.#typeOf(buffer) === "vec4u" ? `[${at} >> 4u][(${at} >> 2u) & 3u]` : `[${at} >> 2u]`}`;
  }

  #read(buffer: KernelBuffer, at: string): string {
    const place = this.#word(buffer, at);
    return this.#typeOf(buffer) === "atomic<u32>" ? `atomicLoad(&${place})` : place;
  }
}

const shiftOf = (access: MemoryAccess): string => `(${addressOf(access)} & 3u) * 8u`;

/** The words that stores fill, one after another from the start of a word. */
function wordsOf(stores: readonly Store[]): string[] {
  const words: string[] = [];
  let at = 0;
  for (const { access, value } of stores) {
    if (access.element === "i64") words.push(`${name(value)}.x`, `${name(value)}.y`);
    else words[at >> 2] = insert(access, `${(at & 3) * 8}u`, words[at >> 2] ?? "0u", name(value));
    at += ELEMENT_BYTES[access.element];
  }
  return words;
}

/** An element, out of the word that holds it from bit `shift`. */
function extract(access: MemoryAccess, shift: string, word: string): string {
  const { element } = access;
  if (!isNarrow(access)) return element === "f32" ? `bitcast<f32>(${word})` : word;
  return `u32(extractBits(${element.startsWith("s") ? `i32(${word})` : word}, ${shift}, ${8 * ELEMENT_BYTES[element]}u))`;
}

/** `word` with the element at bit `shift` replaced. */
function insert(access: MemoryAccess, shift: string, word: string, value: string): string {
  const { element } = access;
  if (!isNarrow(access)) return element === "f32" ? `bitcast<u32>(${value})` : value;
  return `insertBits(${word}, ${value}, ${shift}, ${8 * ELEMENT_BYTES[element]}u)`;
}
