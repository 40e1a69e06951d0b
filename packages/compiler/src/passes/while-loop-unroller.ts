import { type Computation, type Instruction, isElementwise, rewrite } from "@hloom/hlo";
import { isIndexMap } from "../kernel/graph/index-maps.js";
import { heroKind } from "../kernel/hero.js";
import { knownTripCount } from "./while-loop.js";

/** Enough for the five trips of JAX's Threefry. More would only lengthen the compile. */
const MAX_TRIPS = 8;
const MAX_INSTRUCTIONS = 800;

const fusesFreely = (instruction: Instruction): boolean =>
  ["parameter", "get-tuple-element", "tuple"].includes(instruction.opcode) ||
  isElementwise(instruction) ||
  (isIndexMap(instruction) && !heroKind(instruction));

/** Writes out the short counted loops of plain arithmetic, whose trips can then share one kernel. */
export function unrollWhileLoops(computation: Computation): boolean {
  return rewrite(computation, (loop, builder) => {
    const trips = loop.opcode === "while" ? knownTripCount(loop) : undefined;
    if (loop.opcode !== "while" || trips === undefined || trips > MAX_TRIPS) return undefined;
    const { instructions } = loop.body;
    if (trips * instructions.length > MAX_INSTRUCTIONS || !instructions.every(fusesFreely)) return undefined;
    let [state] = loop.operands;
    for (let trip = 0; trip < trips; trip++) state = builder.inline(loop.body, [state]);
    return state;
  });
}
