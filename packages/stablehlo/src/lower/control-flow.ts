import { type Computation, dtypeOf, type Instruction } from "@hloom/hlo";
import { arrayShape, compatible, formatShape } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { chloRules } from "../chlo/rules.js";
import type { Region } from "../mlir/ir.js";
import { Captures } from "./captures.js";
import { knownValue } from "./fold.js";
import { checkLength, OpContext, type Rules } from "./op-context.js";

/** In HLO several results are a tuple, so their shapes alone do not tell them from one result that is a tuple. */
function checkReturnCount({ operation }: OpContext, region: Region | undefined): void {
  checkLength("the results", operation.results, region?.operations.at(-1)?.operands.length ?? 0);
}

function call(op: OpContext, callee: string): Instruction[] {
  const { builder, scope, operands } = op;
  const known = operands.map((operand) => (scope.module.isPolymorphic && knownValue(operand) ? operand : undefined));
  const toApply = scope.module.specialize(
    callee,
    operands.map(({ shape }) => shape),
    known,
  );
  checkReturnCount(op, scope.module.source.functions.get(callee)?.regions[0]);
  const result = builder.add(
    { opcode: "call", toApply },
    operands.filter((_, i) => !known[i]),
  );
  const isSingle = op.operation.results.length === 1;
  const results = isSingle ? [result] : builder.elements(result);
  // A callee may compute a size for its caller.
  const returned = !isSingle && toApply.root.opcode === "tuple" ? toApply.root.operands : [toApply.root];
  if (!scope.module.isPolymorphic) return results;
  return results.map((value, i) => (returned[i] && knownValue(returned[i]) ? scope.copyConstant(returned[i]) : value));
}

function whileLoop(op: OpContext): Instruction[] {
  const { builder, operands } = op;
  const [conditionRegion, bodyRegion] = [op.region(0), op.region(1)];
  const captures = new Captures(op.scope, [conditionRegion, bodyRegion]);
  // A size that the loop only carries along stays known, in it and after it.
  const returned = bodyRegion.operations.at(-1)?.operands ?? [];
  const isFixed = operands.map(
    (x, i) => op.scope.module.isPolymorphic && returned[i] === bodyRegion.arguments[i] && !!knownValue(x),
  );
  const lower = (region: Region) => {
    const { scope, own, passed } = captures.enter(operands);
    const args = own.map((value, i) => (isFixed[i] ? scope.copyConstant(operands[i]) : value));
    return { scope, passed, results: scope.lowerRegion(region, args) };
  };
  const test = lower(conditionRegion);
  const condition = test.scope.build("while_condition", test.scope.builder.pack(test.results));
  const step = lower(bodyRegion);
  const body = step.scope.build("while_body", step.scope.builder.tuple([...step.results, ...step.passed]));
  const loop = builder.add({ opcode: "while", condition, body }, [builder.tuple([...operands, ...captures.passed])]);
  return operands.map((operand, i) => (isFixed[i] ? operand : builder.getTupleElement(loop, i)));
}

function conditional(op: OpContext, selectorType: "pred" | "s32"): Instruction | Instruction[] {
  const { builder } = op;
  const [selector] = op.tensors(1);
  const { regions } = op.operation;
  op.region(0);
  if (!compatible(selector.shape, arrayShape(selectorType))) {
    throw invalidArgument(
      `Expected the branch to be chosen by ${selectorType}[], found ${formatShape(selector.shape)}`,
    );
  }
  if (dtypeOf(selector) === "pred") checkLength("the branches", regions, 2);

  // The branches for other platforms are never lowered, and may hold anything.
  const known = knownValue(selector)?.data[0];
  if (known !== undefined) {
    const index = selectorType === "pred" ? 1 - Number(known) : Number(known);
    return op.scope.lowerRegion(regions[index] ?? regions[regions.length - 1], []);
  }
  const branchComputations: Computation[] = [];
  const args = regions.map((region) => {
    const captures = new Captures(op.scope, [region]);
    const { scope } = captures.enter([]);
    branchComputations.push(scope.build("branch", scope.builder.pack(scope.lowerRegion(region, []))));
    checkReturnCount(op, region);
    return builder.tuple(captures.passed);
  });
  return builder.add({ opcode: "conditional", branchComputations }, [selector, ...args]);
}

/** `jax.export` wraps some CHLO ops in a composite. They are lowered as in text, so that both give one result. */
function composite(op: OpContext): Instruction | readonly Instruction[] {
  const name = op.attributes.text("name");
  if (name.startsWith("chlo.") && Object.hasOwn(chloRules, name)) {
    return chloRules[name](
      new OpContext(op.scope, op.operation, op.operands, op.attributes.dictionary("composite_attributes")),
    );
  }
  return call(op, op.attributes.text("decomposition"));
}

export const controlFlowRules: Rules = {
  add_dependency: ({ builder, operands }) => builder.add({ opcode: "add-dependency" }, operands),
  after_all: ({ builder, operands }) => builder.add({ opcode: "after-all" }, operands),
  call: (op) => call(op, op.attributes.text("callee")),
  case: (op) => conditional(op, "s32"),
  composite,
  create_token: ({ builder, operands }) => builder.add({ opcode: "after-all" }, operands),
  fusion: (op) => op.scope.lowerRegion(op.region(), op.operands),
  get_tuple_element: ({ builder, attributes, operands }) =>
    builder.add({ opcode: "get-tuple-element", index: attributes.integer("index") }, operands),
  if: (op) => conditional(op, "pred"),
  optimization_barrier: ({ builder, operands }) => builder.add({ opcode: "opt-barrier" }, [builder.pack(operands)]),
  tuple: ({ builder, operands }) => builder.tuple(operands),
  while: whileLoop,
};
