import type { Block, MemoryAccess, Statement, Value } from "@hloom/compiler/loop";

/** `constant + Σ factor * term`, modulo 2^32. A term is a value's id, or with `@` the start of an argument. */
interface Sum {
  readonly constant: number;
  readonly terms: ReadonlyMap<string, number>;
}

/** Where an access lies: `offset` bytes from a base that is known only by name, and as a multiple of `alignment`. */
export interface Place {
  readonly base: string;
  readonly alignment: number;
  readonly offset: number;
}

/** The bytes of a `vec4u`. Every argument starts at a multiple of it. */
export const QUAD = 16;

const NO_TERMS: Sum["terms"] = new Map();
const termOf = (name: string | number): Sum => ({ constant: 0, terms: new Map([[String(name), 1]]) });

function addScaled(a: Sum, b: Sum, by: number): Sum {
  const terms = new Map(a.terms);
  for (const [name, factor] of b.terms) terms.set(name, ((terms.get(name) ?? 0) + Math.imul(factor, by)) | 0);
  return { constant: (a.constant + Math.imul(b.constant, by)) | 0, terms };
}

export function nestedBlocks(statement: Statement): Block[] {
  if (statement.kind === "if") return [statement.onTrue, statement.onFalse];
  if (statement.kind === "while") return [statement.header, statement.body];
  return "body" in statement ? [statement.body] : [];
}

/** `block` and all those inside it, each before its own. */
export function allBlocks(block: Block): Block[] {
  const blocks = [block];
  for (const outer of blocks) for (const statement of outer) blocks.push(...nestedBlocks(statement));
  return blocks;
}

/** Tells which accesses of a kernel are neighbours, and how they are aligned. */
export class Addresses {
  /** The variables whose values change. */
  readonly assigned = new Set<Value>();
  readonly #definitions = new Map<Value, () => Sum | undefined>();
  readonly #sums = new Map<Value, Sum>();

  constructor(body: Block) {
    for (const statement of allBlocks(body).flat()) {
      if (statement.kind === "assign") this.assigned.add(statement.variable);
      if (statement.kind === "let") this.#definitions.set(statement.result, () => this.#expand(statement));
      if (statement.kind !== "for") continue;
      const trip = (): Sum => addScaled(this.#sumOf(statement.counter), this.#sumOf(statement.start), -1);
      for (const { value, initial, step } of statement.inductions)
        this.#definitions.set(value, () => addScaled(this.#sumOf(initial), trip(), step));
    }
  }

  placeOf({ address, offset }: MemoryAccess): Place {
    const { constant, terms } = this.#sumOf(address);
    const present = [...terms].filter(([, factor]) => factor !== 0);
    const bits = present.reduce((all, [name, factor]) => (name.startsWith("@") ? all : all | factor), QUAD);
    return { base: present.sort().join(), alignment: bits & -bits, offset: (constant + offset) | 0 };
  }

  #sumOf(value: Value): Sum {
    const sum = this.#sums.get(value) ?? this.#definitions.get(value)?.() ?? termOf(value.id);
    this.#sums.set(value, sum);
    return sum;
  }

  #expand({ operation, result, args }: Extract<Statement, { kind: "let" }>): Sum | undefined {
    if ([result, ...args].some((value) => this.assigned.has(value))) return undefined;
    const operand = (i: number): Sum => this.#sumOf(args[i]);
    const zero = { constant: 0, terms: NO_TERMS };
    switch (operation.op) {
      case "constant":
        return { constant: Number(BigInt.asIntN(32, operation.bits)), terms: NO_TERMS };
      case "bufferStart":
        return operation.buffer === "scratch" ? zero : termOf(`@${operation.buffer}`);
      case "copy":
        return operand(0);
      case "add":
      case "advance":
      case "sub":
        return addScaled(operand(0), operand(1), operation.op === "sub" ? -1 : 1);
      case "mul":
      case "scale":
        return operand(1).terms.size === 0 ? addScaled(zero, operand(0), operand(1).constant) : undefined;
      default:
        return undefined;
    }
  }
}
