import {
  type Computation,
  ComputationBuilder,
  dimensionsOf,
  dtypeOf,
  type Instruction,
  isElementwise,
  type Opcode,
  rewrite,
} from "@hloom/hlo";
import { arrayShape, asArray, elementCount, type Shape, tupleShape } from "@hloom/shape";

const SCALAR_IDENTITIES: ReadonlySet<Opcode> = new Set<Opcode>(["broadcast", "copy", "reshape", "transpose"]);
const LIFTABLE: ReadonlySet<Opcode> = new Set<Opcode>(["bitcast-convert", "get-tuple-element", "parameter", "tuple"]);

const holdsScalars = (shape: Shape): boolean =>
  shape.kind === "array" ? shape.dimensions.length === 0 : shape.kind === "tuple" && shape.elements.every(holdsScalars);

function worksOnWholeArrays(instruction: Instruction): boolean {
  const { opcode, shape } = instruction;
  if (opcode === "constant") return shape.kind === "array" && holdsScalars(shape);
  return holdsScalars(shape) && (isElementwise(instruction) || SCALAR_IDENTITIES.has(opcode) || LIFTABLE.has(opcode));
}

/** Whether a `map` of this function of scalars is elementwise ops, and no loop. */
export const mapsWholeArrays = ({ instructions }: Computation): boolean => instructions.every(worksOnWholeArrays);

function applyToArrays(map: Instruction<"map">, builder: ComputationBuilder): Instruction {
  const dimensions = dimensionsOf(map);
  const widen = (shape: Shape): Shape =>
    shape.kind === "tuple" ? tupleShape(shape.elements.map(widen)) : arrayShape(asArray(shape).dtype, dimensions);
  const lifted = new Map<Instruction, Instruction>();
  const liftedOf = (scalar: Instruction) => lifted.get(scalar) ?? scalar;
  const lift = (scalar: Instruction): Instruction => {
    if (scalar.opcode === "parameter") return map.operands[scalar.number];
    if (scalar.opcode === "constant") return builder.broadcast(builder.constant(scalar.literal), dimensions, []);
    if (SCALAR_IDENTITIES.has(scalar.opcode)) return liftedOf(scalar.operands[0]);
    return builder.append({ ...scalar, shape: widen(scalar.shape), operands: scalar.operands.map(liftedOf) });
  };
  for (const scalar of map.toApply.instructions) lifted.set(scalar, lift(scalar));
  return liftedOf(map.toApply.root);
}

/** A loop over the elements, whose state is (position, result, ...operands). */
function applyInLoop(map: Instruction<"map">, builder: ComputationBuilder): Instruction {
  const count = elementCount(dimensionsOf(map));
  if (count === 0) return builder.splat(dtypeOf(map), dimensionsOf(map), 0);
  const initial = builder.tuple([
    builder.splat("s32", [], 0),
    builder.splat(dtypeOf(map), [count], 0),
    ...map.operands.map((operand) => builder.reshape(operand, [count])),
  ]);

  const test = new ComputationBuilder();
  const done = test.getTupleElement(test.parameter(0, initial.shape), 0);
  const condition = test.build(`${map.name}.condition`, test.compare("LT", done, test.splatLike(done, count)));

  const step = new ComputationBuilder();
  step.metadata = map.metadata;
  const state = step.parameter(0, initial.shape);
  const [position, result, ...inputs] = initial.operands.map((_, i) => step.getTupleElement(state, i));
  const elements = inputs.map((input) =>
    step.reshape(step.add({ opcode: "dynamic-slice", dynamicSliceSizes: [1] }, [input, position]), []),
  );
  const value = step.reshape(step.inline(map.toApply, elements), [1]);
  const updated = step.add({ opcode: "dynamic-update-slice" }, [result, value, position]);
  const next = step.binary("add", position, step.splatLike(position, 1));
  const body = step.build(`${map.name}.body`, step.tuple([next, updated, ...inputs]));

  const loop = builder.add({ opcode: "while", condition, body }, [initial]);
  return builder.reshape(builder.getTupleElement(loop, 1), dimensionsOf(map));
}

/** Applies the body of a `map` to whole arrays, or, if it has control flow or arrays of its own, element by element. */
export function expandMaps(computation: Computation): boolean {
  return rewrite(computation, (instruction, builder) => {
    if (instruction.opcode !== "map") return undefined;
    expandMaps(instruction.toApply);
    const apply = mapsWholeArrays(instruction.toApply) ? applyToArrays : applyInLoop;
    return apply(instruction, builder);
  });
}
