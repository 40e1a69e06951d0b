import { attributesKey, type Computation, dimensionsOf, dtypeOf, type Instruction, isElementwise } from "@hloom/hlo";
import { byteWidth, elementCount } from "@hloom/shape";
import { type HeroKind, heroKind } from "../kernel/hero.js";
import { planOf } from "../kernel/plan.js";
import { contractionOf } from "../kernel/templates/contraction.js";
import { getOrCreate } from "../maps.js";
import { isScalar } from "../queries.js";
import type { Target } from "../target.js";
import { codeSize, isFusible, isPrologue, isView, isWide, updatedArrays, updatedOperandCount } from "./fusible.js";
import type { ArgumentLimit } from "./own-allocations.js";

/** Caps the code of one loop body, and the depth to which expressions recurse. */
const MAX_CODE_SIZE = 600;
/** An epilogue is repeated for each accumulator of a tile. */
const MAX_EPILOGUE_SIZE = 80;
/** The index maps under which one kernel may read a view: a 5 × 5 stencil has 25. */
const MAX_MAPS = 32;
/** The kernels in which one scalar may be recomputed. */
const MAX_SCALAR_COPIES = 4;
const MAX_FUSED_CONCATENATION = 8;
const MAX_SIZE_MADE_SCALAR = 24;
const IDENTITY = 0;

/** The instructions of one kernel. It stands where its first output stood, and members are listed users first. */
export interface Group {
  readonly position: number;
  readonly members: Instruction[];
  readonly outputs: Instruction[];
}

interface OpenGroup extends Group {
  kind: HeroKind | "loop";
  /** Whether further results can be computed alongside. */
  readonly extensible: boolean;
  readonly inputs: Set<Instruction>;
  size: number;
  /** Whether it has 64-bit values that the target cannot put in vectors. */
  wide: boolean;
}

/** How often a kernel reads each element, and so what may be computed on the way. */
type Reuse =
  | "once"
  /** Only views and padding. */
  | "repeated"
  /** Once for each tile, on its way to shared memory: views, padding and conversions. */
  | "staged"
  /** In a tiled inner loop: only views, or with `widening` a conversion and a scale too. */
  | "hot"
  | "widening";

/** One way in which a kernel reads an instruction. Equal maps send the kernel's flat index to the same flat index. */
interface Access {
  readonly group: OpenGroup;
  readonly map: number;
  readonly reuse: Reuse;
}

const isSingle = ({ shape }: Instruction): boolean => shape.kind === "array" && elementCount(shape.dimensions) === 1;

const isExpanded = ({ opcode }: Instruction): boolean => opcode === "broadcast" || opcode === "iota";

const widens = (convert: Instruction): boolean =>
  byteWidth(dtypeOf(convert.operands[0])) <= byteWidth(dtypeOf(convert));

/** Of quantised weights, after they are widened. */
const isScaling = ({ opcode, operands }: Instruction): boolean =>
  opcode === "multiply" && operands[0].opcode === "convert" && operands[1].opcode === "broadcast";

function reuseOfOperand(user: Instruction, operand: number, inherited: Reuse): Reuse {
  if (user.opcode === "dot" || user.opcode === "convolution") {
    const plan = planOf(user);
    if (!plan) return "repeated";
    if (plan.kind === "tiled" && plan.lhs === "staged") return "staged";
    const { tile } = plan;
    return operand === 1 && elementCount(contractionOf(user).rows) <= tile.rows ? "widening" : "hot";
  }
  if (isPrologue(user)) return "hot";
  const kind = heroKind(user);
  if (kind === "sort" || kind === "select-and-scatter") return "hot";
  // A solve reads its triangle for each column, and a transform's code has a read for each point of a butterfly.
  if (
    user.opcode === "custom-call" &&
    (planOf(user)?.kind === "dft" || (planOf(user)?.kind === "trsm" && operand === 0))
  )
    return "hot";
  if (user.opcode === "reduce-window")
    return kind === "scan" || user.window.every(({ size, stride }) => size <= stride) ? "once" : "repeated";
  if (kind) return "once";
  // A gather of single elements reads each position once.
  if (user.opcode === "gather" && operand === 1 && elementCount(user.sliceSizes) === 1) return inherited;
  const repeats =
    user.opcode === "broadcast" || user.opcode === "gather" || (user.opcode === "bitcast-convert" && !keepsIndex(user));
  return repeats && inherited === "once" ? "repeated" : inherited;
}

function keepsIndex(instruction: Instruction): boolean {
  if (instruction.opcode === "bitcast-convert")
    return dimensionsOf(instruction).length === dimensionsOf(instruction.operands[0]).length;
  return instruction.opcode === "reshape" || isElementwise(instruction);
}

/** Decides from the results backwards, so that each instruction is placed when all of its readers are known. */
class FusionPlanner {
  readonly groups: OpenGroup[] = [];
  /** The reshapes that stay outside any kernel, as another name for their operand's memory. */
  readonly aliases = new Set<Instruction>();
  readonly #accesses = new Map<Instruction, Access[]>();
  /** The first position at which something that is no kernel needs the instruction in memory. */
  readonly #neededAt = new Map<Instruction, number>();
  readonly #maps = new Map<string, number>();
  readonly #updated: ReadonlyMap<Instruction, number>;

  constructor(
    computation: Computation,
    readonly target: Target,
    readonly takesArguments?: ArgumentLimit,
  ) {
    this.#updated = updatedArrays(computation);
    const { instructions, root } = computation;
    this.#neededAt.set(root, instructions.length);
    for (let position = instructions.length - 1; position >= 0; position--)
      this.#place(instructions[position], position);
  }

  #place(instruction: Instruction, position: number): void {
    if (!isFusible(instruction)) {
      for (const operand of instruction.operands) this.#need(operand, position);
      return;
    }
    const readers = new Map<OpenGroup, Access[]>();
    for (const access of this.#accesses.get(instruction) ?? []) {
      const list = getOrCreate(readers, access.group, () => []);
      if (!list.some(({ map, reuse }) => map === access.map && reuse === access.reuse)) list.push(access);
    }
    let neededAt = this.#neededAt.get(instruction) ?? Number.POSITIVE_INFINITY;

    if (this.#isRepeatable(instruction, [...readers.keys()])) {
      for (const [group, accesses] of readers) {
        if (this.#mayRepeat(instruction, group, accesses)) this.#join(instruction, position, group, accesses);
        else neededAt = Math.min(neededAt, group.position);
      }
      if (neededAt === Number.POSITIVE_INFINITY) return;
    } else if (readers.size > 0) {
      const [first, accesses] = [...readers].reduce((a, b) => (b[0].position < a[0].position ? b : a));
      const shared = readers.size > 1 || neededAt < Number.POSITIVE_INFINITY;
      if (first.position < neededAt && this.#mayComputeIn(instruction, first, accesses, shared)) {
        if (shared) first.outputs.push(instruction);
        this.#join(instruction, position, first, accesses);
        return;
      }
    }

    if (instruction.opcode === "reshape") {
      this.aliases.add(instruction);
      this.#need(instruction.operands[0], position);
    } else if (instruction.opcode !== "constant") this.#open(instruction, position);
  }

  #open(instruction: Instruction, position: number): void {
    const kind = heroKind(instruction) ?? "loop";
    const extensible = instruction.shape.kind === "array" && ["loop", "reduce", "matmul", "scan"].includes(kind);
    const group: OpenGroup = {
      position,
      members: [],
      outputs: [instruction],
      kind,
      extensible,
      inputs: new Set(),
      size: 0,
      wide: false,
    };
    this.groups.push(group);
    this.#join(instruction, position, group, [{ group, map: IDENTITY, reuse: "once" }]);
  }

  readonly #isScalarOnly = (value: Instruction): boolean => isWide(value) && !this.target.features.wideVectors;

  #need(instruction: Instruction, position: number): void {
    this.#neededAt.set(instruction, Math.min(position, this.#neededAt.get(instruction) ?? position));
  }

  /** Whether each reader may have a copy of its own. */
  #isRepeatable(instruction: Instruction, readers: readonly Group[]): boolean {
    const { opcode } = instruction;
    if (opcode === "constant" || opcode === "broadcast" || opcode === "iota" || opcode === "reshape") return true;
    if (isPrologue(instruction)) return true;
    if (this.#neededAt.has(instruction) || readers.some((group) => this.#readsUpdated(instruction, group)))
      return false;
    // Such as the differences of all pairs: far larger in memory than what it is made from.
    if (isElementwise(instruction) && codeSize(instruction) === 1 && instruction.operands.every(isExpanded))
      return true;
    // A single element leaves a kernel's loops.
    return (
      isView(instruction) ||
      opcode === "pad" ||
      (isElementwise(instruction) && isSingle(instruction) && readers.length <= MAX_SCALAR_COPIES)
    );
  }

  /** A read that moved into the kernel of the update, or a later one, would force a copy of the whole array. */
  #readsUpdated({ opcode, operands }: Instruction, { position }: Group): boolean {
    const isPart = opcode === "slice" || opcode === "dynamic-slice" || opcode === "gather";
    return isPart && position >= (this.#updated.get(operands[0]) ?? Number.POSITIVE_INFINITY);
  }

  #fits(instruction: Instruction, group: OpenGroup, copies: number, limit: number): boolean {
    if (group.size + copies * codeSize(instruction) > limit) return false;
    const added = instruction.operands.filter((operand) => !group.inputs.has(operand));
    return (
      group.inputs.size + added.length + group.outputs.length <= this.target.limits.maxKernelArguments ||
      (this.takesArguments?.([...group.inputs, ...added, ...group.outputs]) ?? false)
    );
  }

  #mayRepeat(instruction: Instruction, group: OpenGroup, accesses: readonly Access[]): boolean {
    if (instruction.opcode === "constant") return true;
    // A view may go past the cap, since in memory it can be far larger than its operand.
    if (
      accesses.length > MAX_MAPS ||
      !this.#fits(
        instruction,
        group,
        accesses.length,
        MAX_CODE_SIZE * (isView(instruction) || isPrologue(instruction) ? 1.5 : 1),
      )
    )
      return false;
    if (isElementwise(instruction)) return isSingle(instruction) || accesses.every(({ reuse }) => reuse === "once");
    if (instruction.opcode !== "pad") return true;
    const dense = instruction.padding.every(({ interior }) => interior === 0);
    return accesses.every(({ reuse }) => reuse === "once" || (dense && (reuse === "repeated" || reuse === "staged")));
  }

  /** Whether `group` can be the one place that computes `instruction`; if it is `shared`, as a further output. */
  #mayComputeIn(
    instruction: Instruction,
    group: OpenGroup,
    [access, ...others]: readonly Access[],
    shared: boolean,
  ): boolean {
    if (others.length > 0 || this.#readsUpdated(instruction, group)) return false;
    if (access.reuse === "staged") return instruction.opcode === "convert" && !shared && widens(instruction);
    if (access.reuse !== "once")
      return (
        access.reuse === "widening" &&
        (instruction.opcode === "convert" || isScaling(instruction)) &&
        !shared &&
        !isWide(instruction.operands[0])
      );
    const aligned = access.map === IDENTITY && group.extensible;
    const kind = heroKind(instruction);
    if (
      !this.#fits(
        instruction,
        group,
        1,
        group.kind === "matmul" || kind === "matmul" ? MAX_EPILOGUE_SIZE : MAX_CODE_SIZE,
      )
    )
      return false;
    if (kind) {
      const joinable = kind === "reduce" || kind === "scan" || kind === "matmul";
      return joinable && aligned && group.kind === "loop" && (!group.wide || this.#isScalarOnly(instruction));
    }
    if (instruction.opcode === "concatenate" && instruction.operands.length > MAX_FUSED_CONCATENATION) return false;
    // One 64-bit value would make the whole tile, or a long loop body, scalar.
    const isCostly = group.kind === "matmul" || (group.size > MAX_SIZE_MADE_SCALAR && !isSingle(instruction));
    if (isCostly && !group.wide && [instruction, ...instruction.operands].some(this.#isScalarOnly)) return false;
    return !shared || aligned;
  }

  #join(instruction: Instruction, position: number, group: OpenGroup, accesses: readonly Access[]): void {
    group.members.push(instruction);
    group.inputs.delete(instruction);
    group.size += accesses.length * codeSize(instruction);
    group.kind = heroKind(instruction) ?? group.kind;
    group.wide ||=
      instruction.shape.kind === "array" &&
      !isSingle(instruction) &&
      [instruction, ...instruction.operands].some(this.#isScalarOnly);
    const updated = updatedOperandCount(instruction);
    for (const [i, operand] of instruction.operands.entries()) {
      if (!(operand.opcode === "constant" && isScalar(operand))) group.inputs.add(operand);
      if (i < updated) this.#need(operand, group.position);
      else {
        const list = getOrCreate(this.#accesses, operand, () => []);
        for (const { map, reuse } of accesses) {
          list.push({
            group,
            map: this.#mapOfOperand(instruction, position, i, map),
            reuse: reuseOfOperand(instruction, i, reuse),
          });
        }
      }
    }
  }

  #mapOfOperand(user: Instruction, position: number, operand: number, map: number): number {
    if (keepsIndex(user)) return map;
    const isStatic = isView(user) && user.operands.length === 1;
    // The operands of a variadic op are all read at one index, but those of a product or a concatenation are not.
    const together = user.opcode === "reduce" || user.opcode === "reduce-window";
    const step = isStatic
      ? `${attributesKey(user, String)}${dimensionsOf(user)}<${dimensionsOf(user.operands[0])}`
      : `${position}.${together ? 0 : operand}`;
    return getOrCreate(this.#maps, `${map} ${step}`, () => this.#maps.size + 1);
  }
}

export function planFusion(
  computation: Computation,
  target: Target,
  takesArguments?: ArgumentLimit,
): { groups: readonly Group[]; aliases: ReadonlySet<Instruction> } {
  return new FusionPlanner(computation, target, takesArguments);
}
