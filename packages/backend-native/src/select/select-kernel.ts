/** From the statements of the loop IR to machine instructions. */
import type { Arithmetic, Block, Kernel, MemoryAccess, Operation, Statement, Value } from "@hloom/compiler/loop";
import { internalError } from "@hloom/status";
import { argumentAddress, hostCall, SCRATCH_REGISTER, TASK_REGISTER } from "../x86/abi.js";
import { fitsInt32 } from "../x86/assembler.js";
import type { Condition } from "../x86/forms.js";
import { type MachineFunction, Virtual } from "../x86/machine-ir.js";
import { dotBytes } from "./arithmetic.js";
import { fromHalves, toHalves } from "./conversions.js";
import { laneReader, pack, packConstants, placesOf, slice, splat, store } from "./lanes.js";
import { isPowerOfTwo, type MachineBuilder } from "./machine-builder.js";
import { Selector } from "./selector.js";
import {
  any,
  asWord,
  conditionOf,
  constantTruth,
  copyTruth,
  type Logic,
  logic,
  maskOf,
  not,
  wordsOf,
} from "./truths.js";
import { ValueUses } from "./value-uses.js";
import {
  generalSize,
  type Held,
  LANE_BYTES,
  type LaneType,
  laneTypeOf,
  type Numbers,
  type Part,
  type Truth,
} from "./values.js";

type Of<Kind extends Statement["kind"]> = Extract<Statement, { kind: Kind }>;

const STORED_AS = {
  s8: "i8",
  u8: "i8",
  s16: "i16",
  u16: "i16",
  i32: "i32",
  i64: "i64",
  f32: "f32",
  f64: "f64",
} as const;
/** More than any value has, so that the offset of its last part can be encoded too. */
const MAX_VALUE_BYTES = 1024;

const displacementOf = ({ offset }: MemoryAccess): number => (fitsInt32(offset + MAX_VALUE_BYTES) ? offset : 0);
const scalar = (type: LaneType, part: Part): Numbers => ({ type, lanes: 1, parts: [part] });
const partsOf = (held: Held): readonly Part[] =>
  held.type !== "bool" || held.form === "mask" ? held.parts : held.form === "word" ? held.word.parts : [];

class KernelSelector {
  readonly task = new Virtual("gpr", 8);
  readonly scratch = new Virtual("gpr", 8);
  readonly #s: Selector;
  readonly #uses: ValueUses;
  readonly #held: Held[] = [];
  readonly #arguments: Virtual[] = [];
  /** For the vectors whose lanes the present block has read. */
  #laneReaders = new Map<Value, (lane: number) => Numbers>();

  /** For each scalar that is a lane of a vector that does not change. */
  readonly #origins = new Map<Value, { readonly vector: Value; readonly lane: number }>();

  constructor(m: MachineBuilder, body: Block) {
    this.#s = new Selector(m);
    this.#uses = new ValueUses(body);
  }

  block(block: Block): void {
    const outer = this.#laneReaders;
    this.#laneReaders = new Map();
    for (const statement of block) this.#statement(statement);
    this.#laneReaders = outer;
  }

  #copy(held: Held): Held {
    return held.type === "bool" ? copyTruth(this.#s, held) : this.#s.copy(held);
  }

  /** A variable is read at once, since it may change. */
  #get(value: Value): Held {
    const held = this.#held[value.id];
    return this.#uses.isAssigned(value) ? this.#copy(held) : held;
  }

  readonly #numbers = (value: Value): Numbers => this.#get(value) as Numbers;
  readonly #truth = (value: Value): Truth => this.#get(value) as Truth;

  #statement(statement: Statement): void {
    const s = this.#s;
    switch (statement.kind) {
      case "let":
        this.#let(statement);
        break;
      case "assign": {
        const parts = partsOf(this.#asVariable(this.#get(statement.value)));
        const registers = partsOf(this.#held[statement.variable.id]);
        for (let i = 0; i < parts.length; i++) s.m.move(registers[i] as Virtual, parts[i]);
        break;
      }
      case "store": {
        const value = s.convert(this.#numbers(statement.value), STORED_AS[statement.access.element]);
        store(s, value, this.#base(statement.access), displacementOf(statement.access));
        break;
      }
      case "if": {
        const { condition, onTrue, onFalse } = statement;
        s.m.branch(
          conditionOf(s, this.#truth(condition)),
          () => this.block(onTrue),
          () => this.block(onFalse),
        );
        break;
      }
      case "while": {
        const test = (): Condition => {
          this.block(statement.header);
          return conditionOf(s, this.#truth(statement.condition));
        };
        s.m.loop(test, () => this.block(statement.body));
        break;
      }
      case "for":
        this.#for(statement);
        break;
      default:
        throw internalError(`The CPU has no ${statement.kind}`);
    }
  }

  #asVariable(held: Held): Held {
    if (held.type !== "bool") return held;
    return held.lanes === 1 ? asWord(wordsOf(this.#s, held)) : maskOf(this.#s, held, held.lanes);
  }

  #let({ result, operation, args }: Of<"let">): void {
    const s = this.#s;
    const uses = this.#uses;
    const held = this.#operation(operation, result, args);
    // A `pack` of lanes reads their vector again, perhaps after a store, so that vector must not still be in memory.
    if (operation.op === "lane" && !uses.isAssigned(args[0]) && !uses.mayBeReadTwice(args[0]))
      this.#origins.set(result, { vector: args[0], lane: operation.lane });
    const isReadAgain = operation.op === "load" && result.lanes > 1 && uses.mayBeReadTwice(result);
    const canWait = uses.isFleeting(result) || isReadAgain;
    if (uses.isAssigned(result)) this.#held[result.id] = this.#copy(held);
    else if (held.type === "bool")
      this.#held[result.id] = held.form === "flags" && !canWait ? asWord(wordsOf(s, held)) : held;
    else {
      const { type, lanes, parts, bits } = canWait ? held : s.settle(held);
      this.#held[result.id] = { type, lanes, parts, bits, isLastUse: uses.isUsedOnce(result) };
    }
  }

  /** The test is at the bottom. When nothing reads the counter, a pointer does its job. */
  #for({ counter, start, end, counterUsed, inductions, body }: Of<"for">): void {
    const s = this.#s;
    const [first, last] = [start, end].map((bound) => s.settle(this.#numbers(bound)));
    const steps = inductions.map(({ value, initial, step }) => ({
      value,
      step,
      from: s.settle(this.#numbers(initial)),
    }));
    const pointer = counterUsed ? undefined : steps.find(({ value, step }) => value.type === "ptr" && step !== 0);
    if (!pointer) steps.push({ value: counter, step: 1, from: first });
    const trips =
      first.bits === undefined || last.bits === undefined
        ? undefined
        : BigInt.asIntN(32, last.bits) - BigInt.asIntN(32, first.bits);
    const reach = (step: number): Numbers | bigint =>
      trips === undefined ? s.op("mul", s.convert(s.op("sub", last, first), "i64", true), step) : trips * BigInt(step);

    const emit = (): void => {
      const limit = pointer ? s.op("add", pointer.from, reach(pointer.step)) : last;
      for (const { value, from } of steps) this.#held[value.id] = s.copy(from);
      s.m.loop(() => {
        this.block(body);
        for (const { value, step } of steps) this.#advance(this.#numbers(value), step);
        return conditionOf(s, s.compare("ne", this.#numbers(pointer?.value ?? counter), limit));
      });
    };
    if (trips === undefined) s.m.branch(conditionOf(s, s.compare("lt", first, last)), emit);
    else if (trips > 0) emit();
  }

  #advance({ type, parts: [part] }: Numbers, by: number): void {
    const s = this.#s;
    const step = type === "i32" ? by | 0 : by;
    const others = fitsInt32(step) ? [] : s.constant(type, 1, BigInt(step)).parts;
    s.m.defineInto(part as Virtual, fitsInt32(step) ? "add_imm" : "add", generalSize(type), [part, ...others], step);
  }

  /** The address, with an offset in it that is too large for an instruction. */
  #base(access: MemoryAccess): Part {
    const base = this.#numbers(access.address);
    return (displacementOf(access) === access.offset ? base : this.#s.op("add", base, access.offset)).parts[0];
  }

  #load({ access, splat: isSplat }: Extract<Operation, { op: "load" }>, type: LaneType, lanes: number): Numbers {
    const s = this.#s;
    const shape = { type: STORED_AS[access.element], lanes: isSplat ? 1 : lanes };
    const parts = placesOf(s, shape, this.#base(access), displacementOf(access));
    if (access.readAhead && fitsInt32(access.offset + access.readAhead))
      s.m.prefetch(this.#numbers(access.address).parts[0], access.offset + access.readAhead);
    const stored = { type: shape.type, lanes: shape.lanes, parts };
    return isSplat ? splat(s, stored, lanes) : s.convert(stored, type, access.element.startsWith("u"));
  }

  #lane(vector: Value, lane: number): Numbers {
    let read = this.#laneReaders.get(vector);
    if (!read) {
      const held = this.#get(vector);
      read = laneReader(this.#s, held.type === "bool" ? wordsOf(this.#s, held) : held);
      if (!this.#uses.isAssigned(vector)) this.#laneReaders.set(vector, read);
    }
    return read(lane);
  }

  /** `scalars` as one piece of a vector, if they are an aligned run of its lanes within one register. */
  #subvector(scalars: readonly Value[]): Numbers | undefined {
    const [first, ...others] = scalars.map((value) => this.#origins.get(value));
    if (!first || others.some((origin, i) => origin?.vector !== first.vector || origin.lane !== first.lane + i + 1))
      return undefined;
    const [vector, lanes] = [this.#numbers(first.vector), scalars.length];
    const bytes = lanes * LANE_BYTES[vector.type];
    if (!isPowerOfTwo(lanes) || first.lane % lanes !== 0 || bytes > this.#s.vectorBytes) return undefined;
    return { type: vector.type, lanes, parts: [slice(this.#s, vector, first.lane * LANE_BYTES[vector.type], bytes)] };
  }

  #operation(operation: Operation, { type, lanes }: Value, args: readonly Value[]): Held {
    if (operation.op === "copy") return this.#get(args[0]);
    if (type === "bool") return this.#boolean(operation, lanes, args);
    const s = this.#s;
    const laneType = laneTypeOf(type);
    switch (operation.op) {
      case "constant":
        return s.constant(laneType, lanes, operation.bits);
      case "task":
        return scalar("i32", this.task);
      case "bufferStart": {
        const { buffer } = operation;
        if (buffer === "scratch") return scalar("i64", this.scratch);
        this.#arguments[buffer] ??= new Virtual("gpr", 8, argumentAddress(buffer));
        return scalar("i64", this.#arguments[buffer]);
      }
      case "load":
        return this.#load(operation, laneType, lanes);
      case "lane":
        return this.#lane(args[0], operation.lane);
      case "pack":
        return this.#subvector(args) ?? this.#onNumbers(operation, laneType, lanes, args.map(this.#numbers));
      case "select":
        return s.choose(this.#truth(args[0]), this.#numbers(args[1]), this.#numbers(args[2]));
      default:
        return this.#onNumbers(operation, laneType, lanes, args.map(this.#numbers));
    }
  }

  #onNumbers(operation: Operation, type: LaneType, lanes: number, operands: readonly Numbers[]): Numbers {
    const s = this.#s;
    const x = operands[0];
    switch (operation.op) {
      case "splat":
        return splat(s, x, lanes);
      case "pack": {
        const bits = operands.flatMap((operand) => operand.bits ?? []);
        return bits.length === lanes ? packConstants(s, type, bits) : pack(s, type, lanes, (lane) => operands[lane]);
      }
      case "convert":
      case "convertU":
        return s.convert(x, type, operation.op === "convertU");
      case "bitcast":
        return s.bitcast(x, type);
      case "dotBytes":
        return dotBytes(s, x, operands[1], operands[2]);
      case "permute":
        return { ...s.map(s.m.hasAvx512 ? "vpermps_64" : "vpermps_32", [operands[1], x]), type };
      case "fromHalf":
        return fromHalves(s, x);
      case "toHalf":
        return toHalves(s, x);
      case "scale":
        return s.op("mul", s.convert(x, "i64"), operands[1]);
      case "advance":
        return s.op("add", x, operands[1]);
      case "host": {
        const uses = operands.flatMap((operand) => s.settle(operand).parts);
        return scalar("f64", s.m.fixed(hostCall(operation.name, uses.length), uses));
      }
      case "workgroup":
        throw internalError("The CPU has no workgroups");
      default:
        return s.op(operation.op as Arithmetic, x, operands[1], operands[2]);
    }
  }

  #boolean(operation: Operation, lanes: number, args: readonly Value[]): Truth {
    const s = this.#s;
    switch (operation.op) {
      case "eq":
      case "ne":
      case "lt":
      case "le":
      case "ltU":
      case "leU":
        return s.compare(operation.op, this.#numbers(args[0]), this.#numbers(args[1]));
      case "constant":
        return constantTruth(s, lanes, operation.bits !== 0n);
      case "lane":
        return asWord(s.settle(this.#lane(args[0], operation.lane)));
    }
    const truths = args.map(this.#truth);
    const [x, y, z] = truths;
    switch (operation.op) {
      case "splat":
        return maskOf(s, x, lanes);
      case "pack":
        return s.compare(
          "ne",
          pack(s, "i32", lanes, (lane) => wordsOf(s, truths[lane])),
          0,
        );
      case "any":
        return any(s, x);
      case "not":
        return not(s, x);
      case "select":
        return logic(s, "or", logic(s, "and", x, y), logic(s, "and", not(s, x), z));
      default:
        return logic(s, operation.op as Logic, x, y);
    }
  }
}

export function selectKernel({ body }: Kernel, m: MachineBuilder): MachineFunction {
  const selector = new KernelSelector(m, body);
  const inputs = new Map([
    [selector.task, TASK_REGISTER],
    [selector.scratch, SCRATCH_REGISTER],
  ]);
  return { inputs, body: m.nested(() => selector.block(body)) };
}
