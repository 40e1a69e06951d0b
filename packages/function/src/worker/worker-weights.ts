import { HloomError, invalidArgument } from "@hloom/status";
import type { LoadedWeights, Weights } from "../options.js";
import type { Connection } from "./connection.js";
import type { PostedWeights } from "./protocol.js";

/** Weights that live in a worker, for the functions there. */
export class WorkerWeights implements LoadedWeights {
  constructor(
    private readonly connection: Connection,
    private readonly handle: number,
    readonly arrays: LoadedWeights["arrays"],
  ) {}

  /** `weights` in a form that can be sent. */
  static posted(weights: Weights | undefined): PostedWeights {
    if (weights instanceof WorkerWeights) {
      if (weights.connection.holds(weights.handle)) return { handle: weights.handle };
      throw new HloomError(
        "FAILED_PRECONDITION",
        "These weights have been disposed, or their worker has ended. Load them again.",
      );
    }
    const files: readonly unknown[] = Array.isArray(weights) ? weights : [weights];
    if (files.some((file) => file instanceof Response))
      throw invalidArgument("weights: a Response cannot be sent to a worker. Pass its URL, or its blob().");
    if (typeof (weights as Partial<LoadedWeights> | undefined)?.dispose === "function")
      throw invalidArgument("weights: these belong to the thread that loaded them. Use loadWeightsInWorker.");
    const post = (value: unknown) => (value instanceof URL ? { href: value.href } : { value });
    return Array.isArray(weights) && files.some((file) => file instanceof URL)
      ? { list: files.map(post) }
      : post(weights);
  }

  dispose(): void {
    this.connection.release(this.handle);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
