import { dimensionsOf, dtypeOf, type Instruction } from "@hloom/hlo";
import { arrayShape, compatible, formatShape } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { Captures } from "../lower/captures.js";
import { checkLength, type OpContext } from "../lower/op-context.js";

/** A loop over one dimension. The body takes a slice of each input and the carries, and gives outputs and carries. */
export function scan(op: OpContext): Instruction[] {
  const { builder, attributes } = op;
  const region = op.region();
  const operands = op.tensors(region.arguments.length);
  const axis = attributes.integer("dimension");
  const inputs = operands.filter((operand, i) => {
    const { type } = region.arguments[i];
    return type.kind === "tensor" && dimensionsOf(operand).length !== type.dimensions?.length;
  });
  const inits = operands.slice(inputs.length);
  const length = inputs.length > 0 ? dimensionsOf(inputs[0])[axis] : op.resultShape().dimensions[axis];
  const outputCount = op.operation.results.length - inits.length;
  const slices = inputs.map((input) => dimensionsOf(input).toSpliced(axis, 1));
  const zero = builder.splat("s32", [], 0);
  const outputs = op.operation.results
    .slice(0, outputCount)
    .map((_, i) => builder.splat(op.resultDType(i), op.resultShape(i).dimensions, 0));
  if (length === undefined || [...inputs, ...outputs].some((array) => dimensionsOf(array)[axis] !== length)) {
    throw invalidArgument(`Expected every input and output to have a dimension ${axis}, and of one size`);
  }
  if (length === 0) return [...outputs, ...inits];

  const state = [zero, ...inputs, ...inits, ...outputs];
  const captures = new Captures(op.scope, [region]);
  const test = captures.enter(state);
  const isRunning = test.scope.builder.compare("LT", test.own[0], test.scope.builder.splat("s32", [], length));
  const condition = test.scope.build("scan_condition", isRunning);

  const { scope, own, passed } = captures.enter(state);
  const inner = scope.builder;
  const index = (value: number) => inner.splat("s32", [], value);
  const position = attributes.boolean("is_reverse", false)
    ? inner.binary("subtract", index(length - 1), own[0])
    : own[0];
  const starts = (array: Instruction) => dimensionsOf(array).map((_, i) => (i === axis ? position : index(0)));
  const ownInputs = own.slice(1, 1 + inputs.length);
  const args = ownInputs.map((input, i) => {
    const dynamicSliceSizes = dimensionsOf(input).with(axis, 1);
    return inner.reshape(
      inner.add({ opcode: "dynamic-slice", dynamicSliceSizes }, [input, ...starts(input)]),
      slices[i],
    );
  });
  const returned = scope.lowerRegion(region, [...args, ...own.slice(1 + inputs.length, 1 + operands.length)]);
  checkLength("what the body returns", returned, op.operation.results.length);
  const updated = own.slice(1 + operands.length).map((output, i) => {
    const slice = arrayShape(dtypeOf(output), dimensionsOf(output).toSpliced(axis, 1));
    if (!compatible(returned[i].shape, slice)) {
      const found = formatShape(returned[i].shape);
      throw invalidArgument(`Expected the body to return ${formatShape(slice)} for output ${i}, found ${found}`);
    }
    const update = inner.reshape(returned[i], dimensionsOf(output).with(axis, 1));
    return inner.add({ opcode: "dynamic-update-slice" }, [output, update, ...starts(output)]);
  });
  const next = [inner.binary("add", own[0], index(1)), ...ownInputs, ...returned.slice(outputCount), ...updated];
  const body = scope.build("scan_body", inner.tuple([...next, ...passed]));

  const final = builder.elements(
    builder.add({ opcode: "while", condition, body }, [builder.tuple([...state, ...captures.passed])]),
  );
  return [...final.slice(1 + operands.length, state.length), ...final.slice(1 + inputs.length, 1 + operands.length)];
}
