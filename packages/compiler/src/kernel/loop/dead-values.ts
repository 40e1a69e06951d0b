import type { Block, Statement, Value } from "./ir.js";

/** Drops the values that nothing reads. A value is defined before its uses, so one backward sweep finds them all. */
export function withoutDeadValues(block: Block, used = new Set<Value>()): Block {
  const kept: Statement[] = [];
  const use = (...values: Value[]): void => {
    for (const value of values) used.add(value);
  };
  const sweep = (nested: Block): Block => withoutDeadValues(nested, used);
  for (const statement of block.toReversed()) {
    switch (statement.kind) {
      case "let":
        if (!used.has(statement.result)) continue;
        use(...statement.args);
        kept.push(statement);
        break;
      case "assign":
        use(statement.variable, statement.value);
        kept.push(statement);
        break;
      case "store":
        use(statement.access.address, statement.value);
        kept.push(statement);
        break;
      case "barrier":
        kept.push(statement);
        break;
      case "atomic":
        use(statement.access.address, statement.next);
        kept.push({ ...statement, body: sweep(statement.body) });
        break;
      case "if":
        use(statement.condition);
        kept.push({ ...statement, onTrue: sweep(statement.onTrue), onFalse: sweep(statement.onFalse) });
        break;
      case "while":
        use(statement.condition);
        kept.push({ ...statement, body: sweep(statement.body), header: sweep(statement.header) });
        break;
      case "for": {
        const body = sweep(statement.body);
        const inductions = statement.inductions.filter(({ value }) => used.has(value));
        use(statement.start, statement.end, ...inductions.map(({ initial }) => initial));
        kept.push({ ...statement, body, inductions, counterUsed: used.has(statement.counter) });
      }
    }
  }
  return kept.reverse();
}
