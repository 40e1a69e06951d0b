import type { ComputationSource } from "@hloom/client";
import type { ProgramShape } from "@hloom/hlo";
import { encodeHloModule } from "@hloom/hlo/proto";
import { decodeMessage, encodeMessage, int64FromBigInt } from "@hloom/proto";
import { xla } from "@hloom/proto/xla";
import { xrt } from "@hloom/proto/xrt";
import { checkHostArray } from "@hloom/runtime";
import { flattenLiteral, type Literal, type Shape } from "@hloom/shape";
import { literalFromProto, literalToProto, shapeFromProto, shapeToProto } from "@hloom/shape/proto";
import { checkHandle, type Handle } from "./handles.js";
import { parse } from "./requests.js";

/** An XRTChainedExecuteOp, whose handle is a bigint. */
export type ChainedOp = Pick<xrt.IXRTChainedExecuteOp, "inputs" | "outputs"> &
  ({ readonly dataHandle: Handle } | { readonly computationHandle: Handle });

function checkedProto(literal: Literal, shape: Shape | undefined): xla.ILiteralProto {
  for (const [i, array] of flattenLiteral(literal).entries()) checkHostArray(`Array ${i} of the literal`, array);
  return literalToProto(literal, shape);
}

const programShapeToProto = ({ parameters, result }: ProgramShape): xla.IProgramShapeProto => ({
  parameters: parameters.map((parameter) => shapeToProto(parameter)),
  result: shapeToProto(result),
  parameterNames: parameters.map((_, i) => `p${i}`),
});

/** A LiteralProto. `shape` may name the layouts to write it in. */
export const encodeLiteral = (literal: Literal, shape?: Shape): Uint8Array =>
  encodeMessage(xla.LiteralProto, checkedProto(literal, shape));

/** Row-major, whatever the proto's layouts. */
export const decodeLiteral = (bytes: Uint8Array): Literal =>
  literalFromProto(parse("LiteralProto", xla.LiteralProto, bytes));

/** An XLAAllocation. `shape` may name its layouts. */
export const encodeAllocation = (literal: Literal, shape?: Shape): Uint8Array =>
  encodeMessage(xrt.XLAAllocation, { value: checkedProto(literal, shape) });

/** An XLAComputation. `programShape` may name the layouts of the parameters and the result. */
export function encodeComputation(computation: ComputationSource, programShape?: ProgramShape): Uint8Array {
  const module = "module" in computation ? computation.module : computation;
  const hloModule = decodeMessage("HloModuleProto", xla.HloModuleProto, encodeHloModule(module));
  const config = { programShape: programShape ? programShapeToProto(programShape) : hloModule.hostProgramShape };
  return encodeMessage(xrt.XLAComputation, { config, hloSnapshot: { hlo: { hloModule } } });
}

export const encodeProgramShape = (shape: ProgramShape): Uint8Array =>
  encodeMessage(xla.ProgramShapeProto, programShapeToProto(shape));

export function decodeProgramShape(bytes: Uint8Array): ProgramShape {
  const { parameters, result } = parse("ProgramShapeProto", xla.ProgramShapeProto, bytes);
  return { parameters: parameters.map((parameter) => shapeFromProto(parameter)), result: shapeFromProto(result) };
}

export const encodeTupleNode = (node: xrt.IXLATupleNode): Uint8Array => encodeMessage(xrt.XLATupleNode, node);

export const encodeExecutionConfig = (config: xrt.IXRTExecutionConfig): Uint8Array =>
  encodeMessage(xrt.XRTExecutionConfig, config);

/** An XRTChainedExecutePlan. */
export const encodeChainedPlan = (ops: readonly ChainedOp[]): Uint8Array =>
  encodeMessage(xrt.XRTChainedExecutePlan, {
    ops: ops.map((op) =>
      "dataHandle" in op
        ? { ...op, dataHandle: int64FromBigInt(checkHandle(op.dataHandle)) }
        : { ...op, computationHandle: int64FromBigInt(checkHandle(op.computationHandle)) },
    ),
  });
