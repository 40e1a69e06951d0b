import { arrayShape, compatible, formatShape, literalShape, type Shape, TOKEN_SHAPE } from "@hloom/shape";
import type { Computation } from "../ir/computation.js";
import {
  checkLength,
  checkOperandCount,
  checkRange,
  checkShape,
  checkSignature,
  mismatch,
  requireDeclared,
  type ShapeRule,
} from "./checks.js";

export const parameterShape: ShapeRule<"parameter"> = ({ number }, operands, declared) => {
  checkOperandCount(operands, 0);
  checkRange("the parameter's number", number, 0);
  return requireDeclared(declared);
};

export const constantShape: ShapeRule<"constant"> = ({ literal }, operands) => {
  checkOperandCount(operands, 0);
  return literalShape(literal);
};

export function identityShape(_: unknown, operands: readonly Shape[]): Shape {
  checkOperandCount(operands, 1);
  return operands[0];
}

export const getTupleElementShape: ShapeRule<"get-tuple-element"> = ({ index }, operands) => {
  checkOperandCount(operands, 1);
  const [tuple] = operands;
  if (tuple.kind !== "tuple") throw mismatch("the operand", "a tuple", formatShape(tuple));
  checkRange("the index", index, 0, tuple.elements.length - 1);
  return tuple.elements[index];
};

export const afterAllShape: ShapeRule<"after-all"> = (_, operands) => {
  for (const [i, operand] of operands.entries()) checkShape(`operand ${i}`, operand, TOKEN_SHAPE);
  return TOKEN_SHAPE;
};

export const addDependencyShape: ShapeRule<"add-dependency"> = (_, operands) => {
  checkOperandCount(operands, 2);
  return operands[0];
};

export function callShape(called: Computation, operands: readonly Shape[]): Shape {
  checkSignature("the called computation", called, operands);
  return called.root.shape;
}

export const whileShape: ShapeRule<"while"> = ({ condition, body }, operands) => {
  checkOperandCount(operands, 1);
  checkSignature("the condition", condition, operands, arrayShape("pred"));
  checkSignature("the body", body, operands, operands[0]);
  return operands[0];
};

export const conditionalShape: ShapeRule<"conditional"> = ({ branchComputations: branches }, operands) => {
  checkRange("the number of branches", branches.length, 1);
  checkOperandCount(operands, branches.length + 1);
  const [selector] = operands;
  if (compatible(selector, arrayShape("pred"))) checkLength("the branches of a pred selector", branches, 2);
  else if (!compatible(selector, arrayShape("s32"))) {
    throw mismatch("the selector", "pred[] or s32[]", formatShape(selector));
  }
  const result = branches[0].root.shape;
  for (const [i, branch] of branches.entries()) checkSignature("the branch", branch, [operands[i + 1]], result);
  return result;
};

export const customCallShape: ShapeRule<"custom-call"> = (_op, _operands, declared) => requireDeclared(declared);
