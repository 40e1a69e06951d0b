import type { XlaOp } from "@hloom/hlo";
import { convertElementType } from "@hloom/hlo/ops";
import type { XlaOpKernel, XlaOpKernelContext } from "../context.js";
import { broadcastAll } from "./broadcasting.js";

export const unary =
  (formula: (x: XlaOp) => XlaOp): XlaOpKernel =>
  (context) =>
    formula(context.input(0));

/** A kernel of two inputs that broadcast as in NumPy. */
export const binary =
  (formula: (x: XlaOp, y: XlaOp) => XlaOp): XlaOpKernel =>
  (context) => {
    const [x, y] = broadcastAll([context.input(0), context.input(1)]);
    return formula(x, y);
  };

/** A kernel whose results are converted to the types of the node's outputs. */
export const rounded =
  (kernel: (context: XlaOpKernelContext) => readonly XlaOp[]): XlaOpKernel =>
  (context) =>
    kernel(context).map((x, i) => convertElementType(x, context.expectedOutputType(i)));
