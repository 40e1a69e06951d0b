import { TOKEN_SHAPE } from "@hloom/shape";
import { Computation } from "./ir/computation.js";

/** A computation for a reader to fill in, so that calls can name it before its body is read. */
export const emptyComputation = (name: string): Computation =>
  new Computation(name, [], { opcode: "after-all", name, shape: TOKEN_SHAPE, operands: [] });
