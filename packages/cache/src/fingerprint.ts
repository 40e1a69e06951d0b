import { Computation, computationsPostOrder, type HloModule } from "@hloom/hlo";
import { HloomError, invalidArgument } from "@hloom/status";

/** An array of up to this many bytes is spelled out, which costs less than a digest of its own. */
const INLINE_BYTES = 256;
/** The platform copies what it digests, and digests on other threads. So large arrays go in pieces, a few at a time. */
const PIECE_BYTES = 4 * 2 ** 20;
const PIECES_AT_ONCE = 4;
const MAX_DEPTH = 200;

export async function sha256(bytes: Uint8Array): Promise<string> {
  if (!crypto.subtle) {
    throw new HloomError(
      "FAILED_PRECONDITION",
      "The cache needs crypto.subtle, which a page has only over https or on localhost",
    );
  }
  const unshared = bytes.buffer instanceof ArrayBuffer ? bytes : new Uint8Array(bytes);
  const digest = await crypto.subtle.digest("SHA-256", unshared as Uint8Array<ArrayBuffer>);
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

const isModule = (value: object): value is HloModule => "entry" in value && value.entry instanceof Computation;

/** Spells data so that different data never reads the same. */
class Speller {
  /** The contents of the large arrays, in the order in which they were met. */
  readonly pieces: Uint8Array[] = [];
  /** Instructions and computations, which are spelled once and then named by number. */
  readonly #numbers = new Map<object, number>();

  spell(value: unknown, depth = 0): string {
    if (typeof value === "string") return JSON.stringify(value);
    if (typeof value === "bigint") return `${value}n`;
    if (typeof value === "function" || typeof value === "symbol" || depth > MAX_DEPTH) throw notData(value, depth);
    if (typeof value !== "object" || value === null) return Object.is(value, -0) ? "-0" : String(value);
    if (Array.isArray(value)) return `[${Array.from(value, (element) => this.spell(element, depth + 1))}]`;
    if (ArrayBuffer.isView(value)) return this.#spellBytes(value);
    if (value instanceof ArrayBuffer) return this.#spellBytes(new Uint8Array(value));
    const number = this.#numbers.get(value);
    if (number !== undefined) return `%${number}`;
    if (isModule(value)) return this.#spellComputations(value.entry) + this.#spellFields(value, depth);
    // A Map or a class may hold what its fields do not show.
    const prototype = Object.getPrototypeOf(value);
    if (prototype && Object.getPrototypeOf(prototype)) throw notData(value, depth);
    return this.#spellFields(value, depth);
  }

  #spellFields(value: object, depth: number): string {
    let text = "{";
    for (const key of Object.keys(value).sort()) {
      const field = (value as Record<string, unknown>)[key];
      if (field !== undefined) text += `${JSON.stringify(key)}:${this.spell(field, depth + 1)},`;
    }
    return `${text}}`;
  }

  #spellBytes(view: ArrayBufferView): string {
    const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    const type = Object.prototype.toString.call(view);
    if (bytes.length <= INLINE_BYTES) return `${type}(${bytes})`;
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) this.pieces.push(bytes.subarray(at, at + PIECE_BYTES));
    return `${type}#${bytes.length}`;
  }

  #spellComputations(entry: Computation): string {
    const lines: string[] = [];
    const define = (node: object, fields: object): void => {
      if (this.#numbers.has(node)) return;
      lines.push(`%${this.#numbers.size}=${this.#spellFields(fields, 0)}`);
      this.#numbers.set(node, this.#numbers.size);
    };
    for (const computation of computationsPostOrder(entry)) {
      for (const instruction of computation.instructions) define(instruction, instruction);
      define(computation, computation);
    }
    return lines.join("\n");
  }
}

function notData(value: unknown, depth: number): HloomError {
  const found = depth > MAX_DEPTH ? `more than ${MAX_DEPTH} levels` : Object.prototype.toString.call(value);
  return invalidArgument(`A cache key is made of plain objects, arrays, typed arrays and modules, but got ${found}.`);
}

/** A SHA-256, in hex, of plain data, typed arrays and HLO modules. The order of an object's fields does not count. */
export async function fingerprint(value: unknown): Promise<string> {
  const speller = new Speller();
  const text = speller.spell(value);
  const { pieces } = speller;
  const digests = new Array<string>(pieces.length);
  let next = 0;
  const digestPieces = async (): Promise<void> => {
    for (let index = next++; index < pieces.length; index = next++) digests[index] = await sha256(pieces[index]);
  };
  await Promise.all(Array.from({ length: PIECES_AT_ONCE }, digestPieces));
  return sha256(new TextEncoder().encode(`${digests}\n${text}`));
}
