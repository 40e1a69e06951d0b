/** A kernel as a flat list of steps, so that a thread can stop at a barrier and go on later. */
import type { Block, Operation, Statement, Value } from "@hloom/compiler/loop";
import { decodeSmallFloat, encodeSmallFloat } from "@hloom/shape";
import { HOST_FUNCTIONS } from "../../../../packages/backend-cpu/src/device/host-functions.js";
import { bufferStart, type TaskMemory } from "./memory.js";
import {
  arithmeticFunction,
  conversionFunction,
  dotBytes,
  floatOf,
  type Lane,
  type LaneFunction,
  laneOfBits,
  laneOfFloat,
} from "./scalars.js";

export interface Thread {
  readonly task: number;
  /** In its workgroup. */
  readonly number: number;
  readonly subgroupSize: number;
  readonly memory: TaskMemory;
  /** The lanes of each value, by its id. */
  readonly values: (readonly Lane[])[];
  nextStep: number;
  /** The barrier or the sum over a subgroup at which it stands. */
  waitsAt?: Statement;
}

export type Step = (thread: Thread) => void;

function filled(lanes: number, lane: (i: number) => Lane): Lane[] {
  const result: Lane[] = [];
  for (let i = 0; i < lanes; i++) result.push(lane(i));
  return result;
}

function evaluator(
  operation: Operation,
  { type, lanes }: Value,
  args: readonly Value[],
): (thread: Thread) => readonly Lane[] {
  const [x, y = x, z = x] = args;
  /** A scalar, such as a shift's count, serves every lane. */
  const lanewise =
    (compute: LaneFunction) =>
    ({ values }: Thread): Lane[] =>
      filled(lanes, (i) => compute(values[x.id][i % x.lanes], values[y.id][i % y.lanes], values[z.id][i % z.lanes]));
  switch (operation.op) {
    case "constant": {
      const constant = filled(lanes, () => laneOfBits(type, operation.bits));
      return () => constant;
    }
    case "task":
      return ({ task }) => [task];
    case "workgroup":
      return ({ number, subgroupSize }) => [operation.name === "thread" ? number : subgroupSize];
    case "bufferStart":
      return () => [bufferStart(operation.buffer)];
    case "load":
      return ({ memory, values }) =>
        filled(lanes, (i) => memory.load(operation.access, values[x.id][0], operation.splat ? 0 : i, type));
    case "host":
      return lanewise((a, b) => laneOfFloat(type, HOST_FUNCTIONS[operation.name](floatOf(a), floatOf(b))));
    case "lane":
      return ({ values }) => [values[x.id][operation.lane]];
    case "pack":
      return ({ values }) => args.map(({ id }) => values[id][0]);
    case "any":
      return ({ values }) => [Number(values[x.id].includes(1))];
    case "copy":
    case "bitcast":
      return ({ values }) => values[x.id];
    case "splat":
      return lanewise((a) => a);
    case "select":
      return lanewise((condition, onTrue, onFalse) => (condition ? onTrue : onFalse));
    case "scale":
      return lanewise((index, size) => Number(index) * Number(size));
    case "advance":
      return lanewise((pointer, offset) => Number(pointer) + Number(offset));
    case "dotBytes":
      return lanewise(dotBytes);
    case "permute":
      return ({ values }) => filled(lanes, (i) => values[x.id][Number(values[y.id][i]) & (lanes - 1)]);
    case "fromHalf":
      return lanewise((code) => laneOfFloat(type, decodeSmallFloat("f16", Number(code) & 0xffff)));
    case "toHalf":
      return lanewise((lane) => encodeSmallFloat("f16", floatOf(lane)));
    case "convert":
    case "convertU":
      return lanewise(conversionFunction(x.type, type, operation.op === "convertU"));
    default:
      return lanewise(arithmeticFunction(operation.op, x.type));
  }
}

class StepWriter {
  readonly steps: Step[] = [];

  block(block: Block): void {
    for (const statement of block) this.#statement(statement);
  }

  #set(value: Value, lanes: (thread: Thread) => readonly Lane[]): void {
    this.steps.push((thread) => {
      thread.values[value.id] = lanes(thread);
    });
  }

  #wait(statement: Statement): void {
    this.steps.push((thread) => {
      thread.waitsAt = statement;
    });
  }

  /** The steps that `write` adds are skipped unless `test` holds. With `repeatFrom`, they end by going back there. */
  #when(test: (values: Thread["values"]) => unknown, write: () => void, repeatFrom?: number): void {
    this.steps.push((thread) => {
      if (!test(thread.values)) thread.nextStep = end;
    });
    write();
    if (repeatFrom !== undefined) {
      this.steps.push((thread) => {
        thread.nextStep = repeatFrom;
      });
    }
    const end = this.steps.length;
  }

  #store({ access, value }: Pick<Extract<Statement, { kind: "store" }>, "access" | "value">): void {
    this.steps.push(({ memory, values }) => {
      for (const [i, lane] of values[value.id].entries()) memory.store(access, values[access.address.id][0], i, lane);
    });
  }

  #statement(statement: Statement): void {
    switch (statement.kind) {
      case "let": {
        const { operation, result, args } = statement;
        if (operation.op === "workgroup" && operation.name === "uniform") {
          this.#wait({ kind: "barrier" });
          this.#set(result, ({ values }) => values[args[0].id]);
        } else if (operation.op === "workgroup" && args.length > 0) this.#wait(statement);
        else this.#set(result, evaluator(operation, result, args));
        break;
      }
      case "assign":
        this.#set(statement.variable, ({ values }) => values[statement.value.id]);
        break;
      case "store":
        this.#store(statement);
        break;
      case "barrier":
        this.#wait(statement);
        break;
      case "atomic": {
        const { access, current, body, next } = statement;
        this.#set(current, evaluator({ op: "load", access }, current, [access.address]));
        this.block(body);
        this.#store({ access, value: next });
        break;
      }
      case "if": {
        const { condition, onTrue, onFalse } = statement;
        this.#when(
          (values) => values[condition.id][0],
          () => this.block(onTrue),
        );
        this.#when(
          (values) => !values[condition.id][0],
          () => this.block(onFalse),
        );
        break;
      }
      case "while": {
        const top = this.steps.length;
        this.block(statement.header);
        this.#when(
          (values) => values[statement.condition.id][0],
          () => this.block(statement.body),
          top,
        );
        break;
      }
      case "for": {
        const { counter, start, end, body } = statement;
        const inductions = [...statement.inductions, { value: counter, initial: start, step: 1 }];
        for (const { value, initial } of inductions) this.#set(value, ({ values }) => values[initial.id]);
        const trip = (): void => {
          this.block(body);
          for (const { value, step } of inductions) {
            const wrap = value.type === "ptr" ? Number : (sum: number) => sum | 0;
            this.#set(value, ({ values }) => [wrap(Number(values[value.id][0]) + step)]);
          }
        };
        this.#when((values) => values[counter.id][0] < values[end.id][0], trip, this.steps.length);
      }
    }
  }
}

export function stepsOf(body: Block): Step[] {
  const writer = new StepWriter();
  writer.block(body);
  return writer.steps;
}
