import type { Block, Value } from "@hloom/compiler/loop";

/** One for each run of statements within which memory does not change. */
interface Place {
  readonly block: Block;
}

/** How each value of a kernel is used, which tells what can be folded into its user. */
export class ValueUses {
  readonly #definitions: Place[] = [];
  /** `null` once there are two. */
  readonly #onlyUses: (Place | null)[] = [];
  readonly #variables = new Set<Value>();

  constructor(body: Block) {
    this.#visit(body);
  }

  isAssigned(value: Value): boolean {
    return this.#variables.has(value);
  }

  /** Whether it has one use, in its own block. */
  isUsedOnce({ id }: Value): boolean {
    return this.#onlyUses[id]?.block === this.#definitions[id].block;
  }

  /** Whether it may be computed as late as at its use. */
  isFleeting({ id }: Value): boolean {
    return this.#onlyUses[id] === this.#definitions[id];
  }

  /** `last` is used at the end of the block. */
  #visit(block: Block, last?: Value): void {
    let place: Place = { block };
    const use = ({ id }: Value): void => {
      this.#onlyUses[id] = this.#onlyUses[id] === undefined ? place : null;
    };
    for (const statement of block) {
      switch (statement.kind) {
        case "let":
          statement.args.forEach(use);
          this.#definitions[statement.result.id] = place;
          continue;
        case "assign":
          use(statement.value);
          this.#variables.add(statement.variable);
          continue;
        case "store":
          [statement.access.address, statement.value].forEach(use);
          break;
        case "if":
          use(statement.condition);
          this.#visit(statement.onTrue);
          this.#visit(statement.onFalse);
          break;
        case "while":
          this.#visit(statement.header, statement.condition);
          this.#visit(statement.body);
          break;
        case "for":
          [statement.start, statement.end, ...statement.inductions.map(({ initial }) => initial)].forEach(use);
          this.#visit(statement.body);
      }
      place = { block };
    }
    if (last) use(last);
  }
}
