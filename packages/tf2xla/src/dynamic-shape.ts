import type { XlaOp } from "@hloom/hlo";
import { HloomError, type StatusCode } from "@hloom/status";

export interface Remedy {
  /** The arrays whose values would settle the shape. */
  readonly needed?: readonly XlaOp[];
  /** Whether those are the data itself, as for `Where`, so that code compiled for them would serve only once. */
  readonly isHostOp?: boolean;
}

/** A shape that depends on data. The graph is not one executable, but it can be cut into clusters here. */
export class DynamicShapeError extends HloomError {
  constructor(
    code: StatusCode,
    message: string,
    readonly remedy: Remedy = {},
  ) {
    super(code, message);
  }
}

export const dynamicShape = (message: string, remedy?: Remedy): DynamicShapeError =>
  new DynamicShapeError("INVALID_ARGUMENT", message, remedy);

/** The remedy for `error`, if it comes of a shape that depends on data. */
export function remedyFor(error: unknown): Remedy | undefined {
  for (let cause = error; cause instanceof Error; cause = cause.cause)
    if (cause instanceof DynamicShapeError) return cause.remedy;
  return undefined;
}
