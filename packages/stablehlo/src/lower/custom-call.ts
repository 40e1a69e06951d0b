import type { Computation, CustomCallApiVersion, Instruction, OutputOperandAlias } from "@hloom/hlo";
import { arrayShape, type Shape, tupleShape } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { chloRules, topK } from "../chlo/rules.js";
import { type Attribute, textOf } from "../mlir/ir.js";
import { toOwnMetadata } from "../mlir/location.js";
import { printAttribute } from "../mlir/print-attribute.js";
import { staticDimensions, toShape } from "../mlir/types.js";
import { AttributeReader, toIntegers } from "./attribute-reader.js";
import { wholeShards } from "./collectives.js";
import { identity, resultSizes } from "./data-movement.js";
import { elementwiseRules } from "./elementwise.js";
import { rngBitGenerator } from "./numerics.js";
import { checkLength, knownIntegers, knownSizes, OpContext, type Rule, type Rules } from "./op-context.js";
import { reduceWindow } from "./reduction.js";
import { toWindow } from "./window.js";

/** A custom call, without the operands that only give the shapes of dynamic results. */
class CustomCall extends OpContext {
  private readonly shapeOperands: readonly Instruction[];

  constructor({ scope, operation, operands, attributes }: OpContext) {
    const indices = attributes.integers("indices_of_shape_operands", []);
    super(
      scope,
      operation,
      operands.filter((_, i) => !indices.includes(i)),
      attributes,
    );
    this.shapeOperands = checkLength(
      "the shape operands",
      operands.filter((_, i) => indices.includes(i)),
      indices.length,
    );
  }

  /** Nothing when neither a shape operand nor the type says. */
  resultSizes(index: number): readonly number[] | undefined {
    const operand = this.shapeOperands[index];
    return operand ? resultSizes(this, operand, index) : staticDimensions(this.resultType(index));
  }

  resultShapes(): Shape[] {
    return this.operation.results.map(({ type }, i) => {
      const sizes = this.resultSizes(i);
      return sizes ? arrayShape(this.resultDType(i), sizes) : toShape(type);
    });
  }

  calledComputations(): Computation[] {
    return this.attributes.array("called_computations").map((symbol) => {
      const name = textOf(symbol) ?? "";
      const args = this.scope.module.source.functions.get(name)?.regions[0]?.arguments ?? [];
      return this.scope.module.specialize(
        name,
        args.map(({ type }) => toShape(type)),
      );
    });
  }

  soleComputation(): Computation {
    return checkLength("called_computations", this.calledComputations(), 1)[0];
  }

  /** JAX keeps a dictionary under the first name, and StableHLO itself under the second. */
  configName(): string {
    return this.attributes.find("mhlo.backend_config") ? "mhlo.backend_config" : "backend_config";
  }
}

function shapeAssertion(op: OpContext): [] {
  const [holds, ...values] = op.tensors(op.operands.length || 1).map((x) => knownIntegers(x, "assertion")[0]);
  if (holds) return [];
  throw invalidArgument(
    op.attributes.text("error_message").replace(/\{(\d+)\}/g, (slot, i) => String(values[i] ?? slot)),
  );
}

/** Exact, as on XLA's CPU: a sort, and its first elements. */
function approximateTopK(op: CustomCall, hasDynamicK: boolean): Instruction[] {
  const { builder } = op;
  const config = op.attributes.dictionary(op.configName());
  const count = op.pairCount(hasDynamicK ? 1 : 0);
  const dimension = config.integer("reduction_dim");
  const k = hasDynamicK ? knownSizes(op.operands[2 * count], "k")[0] : config.integer("top_k");
  const sort = { opcode: "sort", dimension, isStable: true, toApply: op.soleComputation() } as const;
  const sorted = builder.add(sort, op.operands.slice(0, count));
  const size = op.resultSizes(0)?.[dimension] ?? k;
  return (count === 1 ? [sorted] : builder.elements(sorted)).map((x) =>
    builder.sliceInDimension(x, dimension, 0, size),
  );
}

function dynamicReduceWindow(op: CustomCall): Instruction {
  const count = op.pairCount(5);
  const lists = op.operands.slice(2 * count).map((operand) => knownIntegers(operand, "window"));
  const [sizes, strides, baseDilations, windowDilations, padding] = lists;
  return reduceWindow(
    op,
    count,
    toWindow({ sizes, strides, baseDilations, windowDilations, padding }),
    op.soleComputation(),
  );
}

/** The targets that stand for ops, and so never reach a backend. */
const TARGETS: Readonly<Record<string, (op: CustomCall) => Instruction | readonly Instruction[]>> = {
  AllocateBuffer: (op) => op.builder.splat(op.resultDType(), op.resultSizes(0) ?? op.resultShape().dimensions, 0),
  ApproxTopK: (op) => approximateTopK(op, false),
  LayoutConstraint: identity,
  MoveToDevice: identity,
  MoveToHost: identity,
  SPMDFullToShardShape: wholeShards,
  SPMDShardToFullShape: wholeShards,
  Sharding: identity,
  annotate_device_placement: identity,
  shape_assertion: shapeAssertion,
  "stablehlo.dynamic_approx_top_k": (op) => approximateTopK(op, true),
  "stablehlo.dynamic_reduce_window": dynamicReduceWindow,
  "stablehlo.dynamic_rng_bit_generator": (op) => {
    const [state, shape] = op.tensors(2);
    return rngBitGenerator(op, state, resultSizes(op, shape, 1));
  },
  "stablehlo.dynamic_top_k": (op) => {
    const [operand, k] = op.tensors(2);
    return topK(op.builder, operand, knownSizes(k, "k")[0], true);
  },
  "xla.sdy.FuncResultSharding": identity,
  "xla.sdy.GlobalToLocalShape": wholeShards,
  "xla.sdy.LocalToGlobalShape": wholeShards,
  "xla.sdy.PropagationBarrier": identity,
  "xla.sdy.ShardingGroup": (op) => op.operands.slice(0, op.operation.results.length),
};

function withLayouts(shapes: readonly Shape[], layouts: readonly Attribute[]): Shape[] {
  return shapes.map((shape, i) => {
    if (shape.kind === "tuple" && shapes.length === 1) return tupleShape(withLayouts(shape.elements, layouts));
    const minorToMajor = layouts[i] && toIntegers(layouts[i]);
    return shape.kind === "array" && minorToMajor ? arrayShape(shape.dtype, shape.dimensions, { minorToMajor }) : shape;
  });
}

/** By StableHLO's number for them. */
const API_VERSIONS: Readonly<Record<number, CustomCallApiVersion | undefined>> = {
  2: "API_VERSION_STATUS_RETURNING",
  3: "API_VERSION_STATUS_RETURNING_UNIFIED",
  4: "API_VERSION_TYPED_FFI",
};

function toAlias(attribute: Attribute): OutputOperandAlias {
  const fields = new AttributeReader(attribute.kind === "dictionary" ? attribute.entries : new Map());
  return {
    outputIndex: fields.integers("output_tuple_indices", []),
    operandNumber: fields.integer("operand_index"),
    operandIndex: fields.integers("operand_tuple_indices", []),
  };
}

function foreignCall(op: CustomCall, customCallTarget: string): Instruction {
  const { builder, attributes, operands } = op;
  const config = attributes.find(op.configName());
  const apiVersion = API_VERSIONS[config?.kind === "dictionary" ? 4 : attributes.integer("api_version", 1)];
  const calledComputations = op.calledComputations();
  const outputToOperandAliasing = attributes.array("output_operand_aliases").map(toAlias);
  const resultLayouts = attributes.array("result_layouts");
  const operandLayouts = attributes.array("operand_layouts");
  const operandLayoutConstraints = withLayouts(
    operands.map(({ shape }) => shape),
    operandLayouts,
  );
  const shapes = withLayouts(op.resultShapes(), resultLayouts);
  const call = builder.add(
    {
      opcode: "custom-call",
      customCallTarget,
      ...(attributes.boolean("has_side_effect", false) && { customCallHasSideEffect: true }),
      ...(calledComputations.length > 0 && { calledComputations }),
      ...(apiVersion && { apiVersion }),
      ...(operandLayouts.length > 0 && { operandLayoutConstraints }),
      ...(outputToOperandAliasing.length > 0 && { outputToOperandAliasing }),
    },
    operands,
    shapes.length === 1 ? shapes[0] : tupleShape(shapes),
  );
  const backendConfig = config && (textOf(config) ?? printAttribute(config));
  if (backendConfig) call.backendConfig = backendConfig;
  // A callback is known by its line, and the user's call of a solver says more than the solver's own check.
  if (/_python_[cg]pu_callback$/.test(customCallTarget)) call.metadata = toOwnMetadata(op.operation.location);
  return call;
}

/** The rule of an MHLO op that StableHLO lacked when the file was written. */
function mhloRule(target: string): Rule | undefined {
  const name = target.replace(/^mhlo\./, "");
  return name === target
    ? undefined
    : [chloRules, elementwiseRules].find((table) => Object.hasOwn(table, name))?.[name];
}

/** Whether a call stays a custom call in HLO. */
export const isForeignTarget = (target: string): boolean => !Object.hasOwn(TARGETS, target) && !mhloRule(target);

/** Whether a call only says where its operands lie, and changes no value. */
export const isAnnotation = (target: string): boolean =>
  TARGETS[target] === identity || TARGETS[target] === wholeShards;

function customCall(generic: OpContext): Instruction | readonly Instruction[] {
  const op = new CustomCall(generic);
  const target = op.attributes.text("call_target_name");
  if (Object.hasOwn(TARGETS, target)) return TARGETS[target](op);
  const rule = mhloRule(target);
  if (!rule) return foreignCall(op, target);
  return rule(new OpContext(op.scope, op.operation, op.operands, op.attributes.dictionary("mhlo.attributes")));
}

export const customCallRules: Rules = { custom_call: customCall };
