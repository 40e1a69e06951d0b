import {
  type Computation,
  ComputationBuilder,
  calledComputations,
  cloneComputation,
  cloneModule,
  computationsPostOrder,
  type Instruction,
  type Rewriter,
  rewrite,
} from "@hloom/hlo";
import { evaluateInstruction } from "@hloom/interpreter";
import {
  flattenLiteral,
  type HostArray,
  type Literal,
  leafShapes,
  type Shape,
  tupleShape,
  withoutLayout,
} from "@hloom/shape";
import type { Program } from "./program.js";

/*
 * A program is exact, or well conditioned, only because of the values that reach its sums. So no edit here changes a
 * value that the entry computes straight away: it asks for fewer results, or gives a value in place of what made it.
 */

/** Edits a private copy of a program, at the entry's instruction of some position. False if there is nothing to do. */
type Edit = (draft: Draft, at: Instruction) => boolean;

class Draft {
  readonly module;
  readonly entry: Computation;
  readonly args: Literal[];
  readonly bound: Set<HostArray>;
  readonly tolerances: Map<string, number>;

  constructor(private readonly source: Program) {
    this.module = { ...cloneModule(source.module), entryComputationLayout: undefined };
    this.entry = this.module.entry;
    this.args = [...source.args];
    this.bound = new Set(source.bound);
    this.tolerances = new Map(source.tolerances);
  }

  /** What `wanted` is when the program runs, and whether that is known at compile time. */
  evaluate(wanted: Instruction): { value: Literal; isConstant: boolean } {
    const values = new Map<Instruction, Literal>();
    let isConstant = true;
    for (const instruction of coneOf(this.entry, [wanted])) {
      const operands = instruction.operands.map((operand) => values.get(operand) as Literal);
      const isArgument = instruction.opcode === "parameter";
      const value = isArgument ? this.args[instruction.number] : evaluateInstruction(instruction, operands);
      if (isArgument) isConstant &&= flattenLiteral(value).every((array) => this.bound.has(array));
      values.set(instruction, value);
    }
    return { value: values.get(wanted) as Literal, isConstant };
  }

  replace(old: Instruction, make: Rewriter): true {
    rewrite(this.entry, (instruction, builder) => (instruction === old ? make(instruction, builder) : undefined));
    return true;
  }

  /** Drops what is dead: instructions, arguments and aliases. */
  finish(): Program {
    const { module, entry } = this;
    for (const computation of computationsPostOrder(entry))
      computation.instructions = coneOf(computation, [
        computation.root,
        ...(computation === entry ? [] : computation.parameters()),
      ]);
    const numbers = entry.parameters().map(({ number }) => number);
    for (const [number, parameter] of entry.parameters().entries()) Object.assign(parameter, { number });
    const outputs = new Set(leafShapes(entry.root.shape).map(({ index }) => `${index}`));
    module.inputOutputAlias = module.inputOutputAlias
      .map((alias) => ({ ...alias, parameterNumber: numbers.indexOf(alias.parameterNumber) }))
      .filter(({ parameterNumber, outputIndex }) => parameterNumber >= 0 && outputs.has(`${outputIndex}`));
    return {
      ...this.source,
      module,
      args: numbers.map((number) => this.args[number]),
      bound: this.bound,
      tolerances: this.tolerances,
    };
  }
}

/** `roots` and all that they depend on, in order. */
function coneOf({ instructions }: Computation, roots: readonly Instruction[]): Instruction[] {
  const needed = new Set(roots);
  for (const instruction of instructions.toReversed())
    if (needed.has(instruction)) for (const operand of instruction.operands) needed.add(operand);
  return instructions.filter((instruction) => needed.has(instruction));
}

const endHere: Edit = ({ entry, module }, at) => {
  if (at === entry.root || at.operands.length === 0) return false;
  entry.root = at;
  module.inputOutputAlias = [];
  return true;
};

/** An empty tuple keeps the result's place, so that aliases stay right. */
const dropResult: Edit = ({ entry }, at) => {
  const { root } = entry;
  if (root.opcode !== "tuple" || !root.operands.includes(at) || leafShapes(at.shape).length === 0) return false;
  const nothing = new ComputationBuilder().tuple([]);
  entry.instructions.unshift(nothing);
  root.operands = root.operands.map((operand) => (operand === at ? nothing : operand));
  root.shape = tupleShape(root.operands.map(({ shape }) => shape));
  return true;
};

const makeArgument: Edit = (draft, at) => {
  if (at.operands.length === 0 || at.shape.kind !== "array" || at === draft.entry.root) return false;
  const { value, isConstant } = draft.evaluate(at);
  const array = { ...(value as HostArray) };
  if (isConstant) draft.bound.add(array);
  return draft.replace(at, (_, builder) =>
    Object.assign(builder.parameter(draft.args.push(array) - 1, at.shape), { name: `was_${at.name}` }),
  );
};

/** A call or the branch that is taken, in line; for a loop, its first trip alone. */
const open: Edit = (draft, at) => {
  let [callee, args]: [Computation | undefined, Instruction[]] = [undefined, at.operands];
  if (at.opcode === "call" || at.opcode === "fusion" || at.opcode === "while") callee = calledComputations(at).at(-1);
  else if (at.opcode === "conditional") {
    const { dtype, data } = draft.evaluate(at.operands[0]).value as HostArray;
    const asked = dtype === "pred" ? 1 - Number(data[0]) : Number(data[0]);
    const branch = asked in at.branchComputations ? asked : at.branchComputations.length - 1;
    [callee, args] = [at.branchComputations[branch], [at.operands[branch + 1]]];
  }
  if (!callee) return false;
  const body = cloneComputation(callee);
  for (const instruction of body.instructions) {
    instruction.name = `${at.name}_${instruction.name}`;
    draft.tolerances.set(instruction.name, draft.tolerances.get(at.name) ?? 0);
  }
  return draft.replace(at, (_, builder) => builder.inline(body, args));
};

const isCounter = (shape: Shape): boolean =>
  leafShapes(shape).some((leaf) => leaf.shape.dtype === "s32" && leaf.shape.dimensions.length === 0);

/** Makes one result of a loop's body or of a branch trivial. What may count a loop's trips is left alone. */
const idle =
  (slot: number, branch: number): Edit =>
  (_, at) => {
    const computation =
      at.opcode === "while" && branch === 0
        ? at.body
        : at.opcode === "conditional"
          ? at.branchComputations[branch]
          : undefined;
    const old = computation?.root.opcode === "tuple" ? computation.root.operands[slot] : undefined;
    if (!computation || old?.shape.kind !== "array" || (at.opcode === "while" && isCounter(old.shape))) return false;
    const builder = new ComputationBuilder();
    computation.root.operands[slot] =
      at.opcode === "while" ? builder.getTupleElement(computation.parameters()[0], slot) : builder.splatLike(old, 0);
    computation.instructions.splice(computation.instructions.indexOf(computation.root), 0, ...builder.instructions);
    return true;
  };

const SLOTS = [0, 1, 2, 3, 4, 5, 6, 7];
const IDLING = SLOTS.flatMap((slot) => [0, 1, 2].map((branch) => idle(slot, branch)));

export const instructionCount = ({ module }: Program): number =>
  computationsPostOrder(module.entry).reduce((count, { instructions }) => count + instructions.length, 0);

/** Less for fewer instructions, and then for fewer operands. */
const sizeOf = ({ module }: Program): number =>
  computationsPostOrder(module.entry)
    .flatMap(({ instructions }) => instructions)
    .reduce((size, { operands, shape }) => size + 4 + operands.length + leafShapes(shape).length, 0);

function withoutLayouts(program: Program): Program {
  const draft = new Draft(program);
  for (const { instructions } of computationsPostOrder(draft.entry))
    for (const instruction of instructions) instruction.shape = withoutLayout(instruction.shape);
  return draft.finish();
}

const PLAINER: readonly ((program: Program) => Program)[] = [
  withoutLayouts,
  (program) => ({ ...program, module: { ...program.module, inputOutputAlias: [] } }),
  (program) => ({ ...program, bound: new Set() }),
  (program) => ({ ...program, limits: {}, optionalFeatures: false }),
];

/** The smallest program that it can find, within `attempts` tries, of which `stillFails` holds. */
export async function shrink(
  program: Program,
  stillFails: (candidate: Program) => Promise<boolean>,
  attempts = 300,
): Promise<Program> {
  let best = program;
  let left = attempts;
  const sweep = async (edit: Edit, backwards: boolean): Promise<void> => {
    for (let step = 0; step < best.module.entry.instructions.length && left > 0; step++) {
      const draft = new Draft(best);
      const { instructions } = draft.entry;
      if (!edit(draft, instructions[backwards ? instructions.length - 1 - step : step])) continue;
      const candidate = draft.finish();
      if (sizeOf(candidate) >= sizeOf(best)) continue;
      left--;
      if (await stillFails(candidate)) best = candidate;
    }
  };
  for (let before: Program | undefined; before !== best; ) {
    before = best;
    await sweep(dropResult, true);
    await sweep(endHere, false);
    for (const edit of [makeArgument, open, ...IDLING]) await sweep(edit, true);
  }
  for (const plainer of PLAINER) {
    const candidate = plainer(best);
    if (await stillFails(candidate)) best = candidate;
  }
  return best;
}
