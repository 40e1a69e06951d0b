import { type Computation, computationsPostOrder, type HloModule } from "@hloom/hlo";
import type { PassContext } from "../backend.js";
import { expandBatchNorms } from "./batch-norm.js";
import { expandComplex } from "./complex/index.js";
import { expandElementaryFunctions } from "./elementary-functions.js";
import { expandImplicitBroadcasts } from "./implicit-broadcasts.js";
import { callHostForFft, expandLinearAlgebra } from "./linear-algebra.js";
import { expandMaps } from "./map.js";
import { expandRng } from "./rng.js";
import { expandRngBitGenerators } from "./rng-bit-generator.js";
import { expandForOneDevice } from "./single-device.js";
import { expandTokens } from "./tokens.js";
import { expandTopKCalls } from "./top-k.js";

type Expander = (computation: Computation) => boolean;

/** Each may build ops that a later one removes, and none that an earlier one does. */
const expanders = (expandNumerics: Expander): Expander[] => [
  expandTokens,
  expandForOneDevice,
  expandTopKCalls,
  expandMaps,
  expandBatchNorms,
  expandRng,
  expandRngBitGenerators,
  expandLinearAlgebra,
  expandNumerics,
  callHostForFft,
  expandImplicitBroadcasts,
  expandComplex,
  expandElementaryFunctions,
];

/**
 * Lowers rare ops to common ones, in place. The module has passed `checkSupported`, its calls and fusions are inlined,
 * and it has no layouts. What is built is not tidied: simplification, CSE and DCE should follow.
 */
export function expandOps(module: HloModule, context?: Pick<PassContext, "expandNumerics">): void {
  for (const expand of expanders(context?.expandNumerics ?? (() => false))) {
    for (const computation of computationsPostOrder(module.entry).reverse()) expand(computation);
  }
}
