import { getOrCreate } from "../../maps.js";
import type { Block, KernelBuffer, MemoryAccess, Statement, Value } from "../loop/ir.js";

/** Where an argument of the inner kernel lies among those of the outer one. */
export interface Place {
  readonly buffer: KernelBuffer;
  readonly offset: number;
}

/** What the inner kernel takes for its task, which is otherwise 0, and for its thread. */
export interface Role {
  readonly task?: Value;
  readonly thread?: Value;
  /** A thread for which this is false only keeps the others company at barriers, and stores nothing. */
  readonly isNeeded?: Value;
}

/** The body of a kernel as part of another kernel, whose new values `fresh` makes. */
export function relocate(body: Block, places: readonly Place[], fresh: (like: Value) => Value, role: Role = {}): Block {
  const values = new Map<Value, Value>();
  const starts = new Map<KernelBuffer, Value>();
  const of = (value: Value): Value => getOrCreate(values, value, () => fresh(value));
  const placeOf = (buffer: KernelBuffer) => (buffer === "scratch" ? { buffer, offset: 0 } : places[buffer]);
  const moved = ({ buffer, element, address, offset }: MemoryAccess): MemoryAccess => {
    const place = placeOf(buffer);
    return { buffer: place.buffer, element, address: of(address), offset: offset + place.offset };
  };

  const statement = (old: Statement): Statement | Statement[] => {
    switch (old.kind) {
      case "let": {
        let { operation } = old;
        const isThread = operation.op === "workgroup" && operation.name === "thread";
        const given = operation.op === "task" ? role.task : isThread && role.thread;
        if (given) {
          values.set(old.result, given);
          return [];
        }
        if (operation.op === "bufferStart") {
          // The builder makes these in the outermost scope, so one serves all the arguments in an allocation.
          const { buffer } = placeOf(operation.buffer);
          const known = starts.get(buffer);
          if (known) {
            values.set(old.result, known);
            return [];
          }
          starts.set(buffer, of(old.result));
          operation = { op: "bufferStart", buffer };
        } else if (operation.op === "load") operation = { ...operation, access: moved(operation.access) };
        else if (operation.op === "task") operation = { op: "constant", bits: 0n };
        return { kind: "let", result: of(old.result), operation, args: old.args.map(of) };
      }
      case "assign":
        return { kind: "assign", variable: of(old.variable), value: of(old.value) };
      case "store": {
        const store: Statement = { kind: "store", access: moved(old.access), value: of(old.value) };
        return role.isNeeded ? { kind: "if", condition: role.isNeeded, onTrue: [store], onFalse: [] } : store;
      }
      case "barrier":
        return old;
      case "atomic":
        return {
          ...old,
          access: moved(old.access),
          current: of(old.current),
          body: block(old.body),
          next: of(old.next),
        };
      case "if":
        return { ...old, condition: of(old.condition), onTrue: block(old.onTrue), onFalse: block(old.onFalse) };
      case "while":
        return { ...old, header: block(old.header), condition: of(old.condition), body: block(old.body) };
      case "for":
        return {
          ...old,
          counter: of(old.counter),
          start: of(old.start),
          end: of(old.end),
          inductions: old.inductions.map(({ value, initial, step }) => ({
            value: of(value),
            initial: of(initial),
            step,
          })),
          body: block(old.body),
        };
    }
  };
  const block = (old: Block): Block => old.flatMap(statement);
  return block(body);
}
