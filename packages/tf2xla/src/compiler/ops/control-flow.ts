import type { XlaOp } from "@hloom/hlo";
import { constantR0, ne } from "@hloom/hlo/ops";
import { elementCount } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import type { NameAttrList } from "../../graph/attr-value.js";
import { traceConditional } from "../conditional.js";
import { traceLoop } from "../loop.js";
import { asTensor, type CoreKernel, type NodeContext } from "../node-context.js";
import { describeValue, isOptional, type Optional, type Value } from "../values.js";

/** A scalar is true unless it is zero, and anything else is true unless it is empty. */
function truthOf(value: Value): XlaOp {
  const tensor = asTensor(value, "the condition");
  if (tensor.rank > 0) return constantR0(tensor.builder, "pred", elementCount(tensor.dimensions) > 0);
  return tensor.dtype === "pred" ? tensor : ne(tensor, 0);
}

const call: CoreKernel = ({ compilation, node, values }) => compilation.call(node.attr("f", "func"), values);

function branch(
  { builder, compilation, nodeName, values }: NodeContext,
  selector: XlaOp,
  funcs: NameAttrList[],
): Value[] {
  const branches = funcs.map((func) => () => compilation.call(func, values.slice(1)));
  return traceConditional(builder, nodeName, selector, branches);
}

const ifKernel: CoreKernel = (context) =>
  branch(
    context,
    truthOf(context.value(0)),
    ["then_branch", "else_branch"].map((name) => context.node.attr(name, "func")),
  );

const caseKernel: CoreKernel = (context) =>
  branch(context, context.scalar(0), context.node.listAttr("branches", "func"));

const whileKernel: CoreKernel = ({ builder, compilation, node, values: initial }) => {
  const condition = (values: readonly Value[]) => {
    const results = compilation.call(node.attr("cond", "func"), values);
    if (results.length !== 1) throw invalidArgument(`expected one result from the condition, got ${results.length}`);
    return truthOf(results[0]);
  };
  // The condition runs before each trip and once after the last, which matters if it writes to a variable.
  const body = (values: readonly Value[]) => {
    condition(values);
    return compilation.call(node.attr("body", "func"), values);
  };
  const results = traceLoop(builder, { name: node.name, condition, body }, initial);
  condition(results);
  return results;
};

function optionalInput({ values: [value] }: NodeContext): Optional {
  if (isOptional(value)) return value;
  throw invalidArgument(`expected an optional, got ${describeValue(value)}`);
}

export const CONTROL_FLOW_KERNELS: Readonly<Record<string, CoreKernel>> = {
  PartitionedCall: call,
  StatefulPartitionedCall: call,
  If: ifKernel,
  StatelessIf: ifKernel,
  Case: caseKernel,
  StatelessCase: caseKernel,
  While: whileKernel,
  StatelessWhile: whileKernel,
  OptionalNone: ({ builder }) => ({ kind: "optional", hasValue: constantR0(builder, "pred", false) }),
  OptionalFromValue: ({ builder, values }) => ({
    kind: "optional",
    hasValue: constantR0(builder, "pred", true),
    components: values,
  }),
  OptionalHasValue: (context) => optionalInput(context).hasValue,
  OptionalGetValue: (context) => {
    const { components } = optionalInput(context);
    if (!components) throw invalidArgument("the optional has no value");
    return components;
  },
};
