import type { Block, Value } from "@hloom/compiler/loop";

/** In statements. Over so many, a register is worth more than a second load. */
const FAR = 32;

/** One for each run of statements within which memory does not change. */
interface Place {
  readonly block: Block;
}

interface Use {
  readonly place: Place;
  /** Of the statement, in its block. */
  readonly position: number;
}

/** How each value of a kernel is used, which tells what can be folded into its user. */
export class ValueUses {
  readonly #definitions: Place[] = [];
  readonly #uses: Use[][] = [];
  readonly #variables = new Set<Value>();

  constructor(body: Block) {
    this.#visit(body);
  }

  isAssigned(value: Value): boolean {
    return this.#variables.has(value);
  }

  /** Whether it has one use, in its own block. */
  isUsedOnce({ id }: Value): boolean {
    const uses = this.#uses[id];
    return uses?.length === 1 && uses[0].place.block === this.#definitions[id].block;
  }

  /** Whether it may be computed as late as at its use. */
  isFleeting({ id }: Value): boolean {
    const uses = this.#uses[id];
    return uses?.length === 1 && uses[0].place === this.#definitions[id];
  }

  /** Whether it has two uses, far apart, with memory still as it was at its definition. */
  mayBeReadTwice({ id }: Value): boolean {
    const uses = this.#uses[id];
    return uses?.length === 2 && uses[1].place === this.#definitions[id] && uses[1].position - uses[0].position > FAR;
  }

  /** `last` is used at the end of the block. */
  #visit(block: Block, last?: Value): void {
    let place: Place = { block };
    let position = 0;
    const use = ({ id }: Value): void => {
      this.#uses[id] ??= [];
      this.#uses[id].push({ place, position });
    };
    for (const statement of block) {
      position++;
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
