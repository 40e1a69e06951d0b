/**
 * What every reader holds a file to. Each is above what programs really have, and low enough that no file can exhaust
 * the stack, or make much work out of few bytes.
 */
export const LIMITS = Object.freeze({
  /** The dimensions of an array. numpy allows as many. */
  rank: 64,
  /** Tuples within tuples. A literal this deep still fits the 100 levels that a protocol buffer may have. */
  tupleDepth: 64,
  /** The shapes in a tuple at any depth. One name can stand for a tuple that holds another twice. */
  tupleSize: 1_000_000,
  /** Regions, attributes, types and locations within each other, in MLIR. */
  nesting: 200,
  /** Calls, loops, branches and reducers within each other. */
  callDepth: 400,
  /** The instructions of a program once each call is replaced by what it calls. */
  instructions: 2_000_000,
  /** The arrays of a compressed file together. Each is under 4 GiB, the most that a typed array holds on Node 20. */
  inflatedBytes: 2 ** 33,
});
