/** Instructions on virtual registers, in structured control flow: what selection gives and the register allocator takes. */
import type { Address, Assembler, Physical } from "./assembler.js";
import type { Bank, Form } from "./form.js";
import type { Condition } from "./forms.js";

export const NO_REGISTER = -1;
/** The next use of a value that has none. */
export const NEVER = -1;

/** Defined once, unless it is a variable of the kernel or an induction. One with a fixed home or an immediate, never. */
export class Virtual {
  /** The variable that it will be moved to, whose register it had best be in. */
  hint: Virtual | undefined = undefined;
  /** The last position at which its home is needed. */
  end = 0;

  // The register allocator's state. A live value that is in no register is at home.
  register = NO_REGISTER;
  lastRegister = NO_REGISTER;
  isSaved = true;
  nextUse = NEVER;

  constructor(
    readonly bank: Bank,
    readonly bytes: number,
    /** A constant's or an argument's place. Any other gets a slot in the frame once it needs one. */
    public home: Address | undefined = undefined,
    /** A constant that needs no load. For a vector, that is only zero. */
    readonly immediate: number | undefined = undefined,
  ) {}
}

/** Room in the frame, for the lanes of a vector. It is written and read within one block. */
export class FrameSlot {
  end = 0;
  home: Address | undefined = undefined;

  constructor(readonly bytes: number) {}
}

export interface Memory {
  readonly base: Virtual | FrameSlot;
  readonly offset: number;
  readonly index: Virtual | undefined;
  readonly broadcast: boolean;
}

export type Source = Virtual | Memory;

interface Step {
  readonly result: Virtual | undefined;
  /** Each register that it reads, in an address or a mask too. */
  readonly uses: readonly Virtual[];
  // From liveness: where the result, and each of `uses`, is read next.
  resultUse: number;
  nextUses: readonly number[];
  position: number;
}

export interface Instruction extends Step {
  readonly kind: "instruction";
  readonly form: Form;
  readonly size: number;
  /** The last operands of the form. Where it updates its first, the result starts as the first of these. */
  readonly sources: readonly Source[];
  readonly immediate: number;
  readonly mask: Virtual | undefined;
  readonly zeroes: boolean;
}

export interface Move extends Step {
  readonly kind: "move";
  readonly result: Virtual;
}

/** A division or a call, which needs certain registers. */
export interface Fixed extends Step {
  readonly kind: "fixed";
  readonly result: Virtual;
  readonly convention: Convention;
}

/** Registers are numbered within their banks, which are those of the values. */
export interface Convention {
  /** Where each of the uses goes. The rest are given to `emit`, wherever they are. */
  readonly inputs: readonly number[];
  readonly output: number;
  /** The general registers that it changes, or with "caller-saved" all that a C function may. */
  readonly clobbers: readonly number[] | "caller-saved";
  emit(assembler: Assembler, rest: readonly Physical[]): void;
}

/** Each value that is live, and where it is read next. */
export type LiveSet = ReadonlyMap<Virtual, number>;

/** Branches on the flags that the step before it set. */
export interface Branch {
  readonly kind: "branch";
  readonly when: Condition;
  readonly onTrue: MachineBlock;
  readonly onFalse: MachineBlock;
  live?: { readonly onTrue: LiveSet; readonly onFalse: LiveSet; readonly after: LiveSet };
}

/** What a loop does with the values from outside it. */
export interface LoopUsage {
  /** Where those that it reads before it writes them are first read. */
  readonly exposed: Map<Virtual, number>;
  readonly defined: Set<Virtual>;
  /** How often each is read, with an inner loop counting for more. */
  readonly weights: Map<Virtual, number>;
  readonly start: number;
  end: number;
  isInnermost: boolean;
}

/** Runs `head`, which sets the flags. While the condition holds, it runs `tail` and starts again. */
export interface Loop {
  readonly kind: "loop";
  readonly head: MachineBlock;
  readonly when: Condition;
  readonly tail: MachineBlock;
  usage?: LoopUsage;
  live?: {
    readonly head: LiveSet;
    readonly tail: LiveSet;
    readonly after: LiveSet;
    /** The most values that are live at once in it. */
    readonly pressure: Readonly<Record<Bank, number>>;
  };
}

export type MachineStep = Instruction | Move | Fixed;
export type MachineNode = MachineStep | Branch | Loop;
export type MachineBlock = readonly MachineNode[];

/** One kernel. Its inputs arrive in registers. */
export interface MachineFunction {
  readonly inputs: ReadonlyMap<Virtual, number>;
  readonly body: MachineBlock;
}
