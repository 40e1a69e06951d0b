import type { XlaOp } from "@hloom/hlo";
import type { XlaOpKernel } from "../context.js";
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
