/**
 * Register allocation by one scan in the order of the code, which it encodes as it goes. A value that is evicted gets a
 * register again at its next use, as in second-chance binpacking. Before a loop, the registers go to what it reads most.
 */
import { type Assembler, type Physical, R12, RBP } from "./assembler.js";
import { BANKS, type Bank } from "./form.js";
import { analyzeLiveness } from "./liveness.js";
import {
  type Branch,
  type Fixed,
  FrameSlot,
  type Instruction,
  type Loop,
  type LoopUsage,
  type MachineBlock,
  type MachineFunction,
  type MachineStep,
  type Memory,
  type Move,
  NEVER,
  NO_REGISTER,
  type Source,
  Virtual,
} from "./machine-ir.js";
import { RegisterFile } from "./register-file.js";

/** Processors fetch decoded instructions by such lines. */
const LOOP_ALIGNMENT = 32;

/** In steps. A register that is held for longer costs other values more loads than it saves. */
const SOON = 8;

const isInRegister = (source: Source): boolean => source instanceof Virtual && source.register !== NO_REGISTER;
const isCalleeSaved = ({ bank, register }: Virtual): boolean => bank === "gpr" && (register === RBP || register >= R12);
const dies = (step: MachineStep, value: Source): boolean =>
  value instanceof Virtual && step.nextUses[step.uses.indexOf(value)] === NEVER;

class LinearScan {
  constructor(
    private readonly assembler: Assembler,
    private readonly registers: RegisterFile,
  ) {}

  block(block: MachineBlock): void {
    for (const node of block) {
      if (node.kind === "branch") this.#branch(node);
      else if (node.kind === "loop") this.#loop(node);
      else {
        this.registers.position = node.position;
        if (node.kind === "instruction") this.#instruction(node);
        else if (node.kind === "move") this.#move(node);
        else this.#fixed(node);
      }
    }
  }

  #finishUses({ uses, nextUses }: MachineStep): void {
    for (let i = 0; i < uses.length; i++) {
      uses[i].nextUse = nextUses[i];
      if (nextUses[i] === NEVER) this.registers.release(uses[i]);
    }
  }

  #define(result: Virtual, register: number, nextUse: number): void {
    result.nextUse = nextUse;
    if (nextUse !== NEVER) this.registers.bind(result, register, false);
  }

  /** A register that holds `value` and may be written over: its own, if this is its last use. */
  #seed(step: MachineStep, value: Virtual, result: Virtual): number {
    if (isInRegister(value) && dies(step, value)) return value.register;
    const register = this.registers.take(result, step.uses);
    this.registers.copy(value, register);
    return register;
  }

  #move(move: Move): void {
    const { result, resultUse } = move;
    const register = resultUse === NEVER ? NO_REGISTER : this.#seed(move, move.uses[0], result);
    this.#finishUses(move);
    this.#define(result, register, resultUse);
  }

  /** Puts last what can stay in memory, and first what can be written over. */
  #ordered(instruction: Instruction): readonly Source[] {
    const { form, sources } = instruction;
    const count = sources.length;
    const y = sources[count - 1];
    if (!form.commutes || !isInRegister(y)) return sources;
    const x = sources[count - 2];
    const isSeed = form.updates && count === 2;
    const swaps = isSeed ? dies(instruction, y) && !(isInRegister(x) && dies(instruction, x)) : !isInRegister(x);
    return swaps ? sources.toSpliced(-2, 2, y, x) : sources;
  }

  #address({ base, offset, index, broadcast }: Memory, kept: readonly Virtual[]): Physical {
    const { registers } = this;
    if (!(base instanceof FrameSlot))
      return { base: registers.fetch(base, kept), offset, index: index && registers.fetch(index, kept), broadcast };
    const home = registers.frame.homeOf(base, registers.position);
    return { base: home.base, offset: home.offset + offset, index: undefined, broadcast };
  }

  /** A vector that is read again at once is better loaded once, since a core loads fewer of them than it computes. */
  #wantsRegister({ uses, nextUses, position }: Instruction, value: Virtual): boolean {
    if (value.bank !== "vector") return value.immediate !== undefined;
    const nextUse = nextUses[uses.indexOf(value)];
    return nextUse - position <= SOON && this.registers.canSpare(value.bank, nextUse);
  }

  #instruction(instruction: Instruction): void {
    const { registers } = this;
    const { form, result, uses, mask, zeroes } = instruction;
    const sources = this.#ordered(instruction);
    const isUpdate = form.updates;
    const skipped = form.operands.length - sources.length;
    const operands: Physical[] = result ? [NO_REGISTER] : [];
    for (let i = Number(isUpdate); i < sources.length; i++) {
      const source = sources[i];
      if (!(source instanceof Virtual)) operands.push(this.#address(source, uses));
      else if (
        form.operands[i + skipped].field === "rm" &&
        form.takesMemory &&
        !this.#wantsRegister(instruction, source)
      )
        operands.push(registers.placeOf(source));
      else operands.push(registers.fetch(source, uses));
    }
    const masking = mask && { mask: registers.fetch(mask, uses), zeroes };
    if (result && isUpdate) operands[0] = this.#seed(instruction, sources[0] as Virtual, result);
    this.#finishUses(instruction);
    if (result && !isUpdate) operands[0] = registers.take(result, uses);
    this.assembler.emit(form, instruction.size, operands, instruction.immediate, masking);
    if (result) this.#define(result, operands[0] as number, instruction.resultUse);
  }

  #fixed(step: Fixed): void {
    const { registers } = this;
    const { inputs, output, clobbers, emit } = step.convention;
    for (const value of registers.residents()) {
      const isClobbered =
        clobbers === "caller-saved" ? !isCalleeSaved(value) : value.bank === "gpr" && clobbers.includes(value.register);
      if (isClobbered) registers.evict(value);
    }
    for (const [i, register] of inputs.entries()) registers.copy(step.uses[i], register);
    emit(
      this.assembler,
      step.uses.slice(inputs.length).map((value) => registers.placeOf(value)),
    );
    this.#finishUses(step);
    this.#define(step.result, output, step.resultUse);
  }

  /** Where only one side does anything, that side puts the registers back as they were. */
  #branch({ when, onTrue, onFalse, live }: Branch): void {
    const { assembler, registers } = this;
    const edges = live as NonNullable<Branch["live"]>;
    const entry = registers.snapshot();
    const toTrue = onFalse.length > 0 ? assembler.jump(when) : undefined;
    registers.keepLive(edges.onFalse);
    this.block(onFalse);
    registers.keepLive(edges.after);
    const joined = registers.snapshot();
    const toEnd = toTrue ? assembler.jump() : assembler.jump(when, false);
    if (toTrue) assembler.land(toTrue);
    registers.restore(entry);
    registers.keepLive(edges.onTrue);
    this.block(onTrue);
    registers.keepLive(edges.after);
    registers.conformTo(joined);
    registers.keepLive(edges.after);
    assembler.land(toEnd);
  }

  #loop(loop: Loop): void {
    const { assembler, registers } = this;
    const edges = loop.live as NonNullable<Loop["live"]>;
    const usage = loop.usage as LoopUsage;
    registers.keepLive(edges.head);
    const live = Array.from(edges.head.keys());
    for (const bank of BANKS) {
      const inBank = live.filter((value) => value.bank === bank);
      if (inBank.length > 0) this.#enterLoop(bank, usage, inBank, edges.pressure[bank]);
    }
    registers.keepLive(edges.head);
    const header = registers.snapshot();
    if (usage.isInnermost) assembler.align(LOOP_ALIGNMENT);
    const top = assembler.length;
    this.block(loop.head);
    if (loop.tail.length === 0) {
      registers.conformTo(header);
      assembler.jumpBack(top, loop.when);
    } else {
      const [toExit, exit] = [assembler.jump(loop.when, false), registers.snapshot()];
      registers.keepLive(edges.tail);
      this.block(loop.tail);
      registers.keepLive(edges.head);
      registers.conformTo(header);
      assembler.jumpBack(top);
      assembler.land(toExit);
      registers.restore(exit);
    }
    registers.keepLive(edges.after);
  }

  /** The registers that the loop's own values leave over go to what it carries, then to what it reads, then to the rest. */
  #enterLoop(bank: Bank, { defined, weights }: LoopUsage, live: Virtual[], pressure: number): void {
    const { registers } = this;
    const count = registers.usable[bank].length;
    const weightOf = (value: Virtual): number => weights.get(value) ?? (isInRegister(value) ? 0 : -1);
    const ranked = live.sort((x, y) => weightOf(y) - weightOf(x));
    const carried = ranked.filter((value) => defined.has(value));
    const invariant = ranked.filter((value) => !defined.has(value));
    const room = count - (pressure - invariant.length);
    const fit = invariant.filter((value) => weights.has(value)).length <= room;
    const chosen = [
      ...carried.slice(0, Math.max(carried.length + Math.min(room, 0), count >> 1)).slice(0, count - 1),
      // One register is left for fetching those that got none.
      ...invariant.slice(0, Math.max(fit ? room : room - 1, 0)).filter((value) => weightOf(value) >= 0),
    ];
    for (const value of ranked) if (!chosen.includes(value)) registers.evict(value);
    for (const value of chosen) {
      registers.fetch(value, chosen);
      if (defined.has(value)) value.isSaved = false;
      // Else the loop would store it on each trip that evicts it.
      else if (!fit) registers.save(value);
    }
  }
}

/** Emits the body of a function. Returns the bytes of stack that it needs, from rsp up. */
export function allocateAndEmit(
  { inputs, body }: MachineFunction,
  assembler: Assembler,
  vectorRegisters: number,
): number {
  const registers = new RegisterFile(assembler, vectorRegisters);
  for (const [value, register] of inputs) registers.bind(value, register, false);
  registers.keepLive(analyzeLiveness(body));
  new LinearScan(assembler, registers).block(body);
  return registers.frame.bytes;
}
