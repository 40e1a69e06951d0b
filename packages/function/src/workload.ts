import { signatureOf } from "@hloom/compiler";
import { analyzeCost, type HloModule } from "@hloom/hlo";
import { byteSize } from "@hloom/shape";
import type { BindOptions } from "./options.js";

/** The work of one call, whatever runs it. */
export interface Workload {
  /** How many trips each loop that depends on data is taken to make. */
  readonly assumedTrips: number;
  readonly flops: number;
  readonly transcendentals: number;
  /** Of the inputs and the outputs. */
  readonly portBytes: number;
}

/** So many that what lies outside such a loop hardly counts. */
const MANY_TRIPS = 1000;

/** One workload, or the two extremes if a loop depends on data. */
export function workloadsOf(module: HloModule, constants: BindOptions["constants"]): Workload[] {
  const { inputs, outputs } = signatureOf(module);
  const ports = [...inputs.filter((_, i) => !constants?.[i]), ...outputs];
  const portBytes = ports.reduce((sum, { shape }) => sum + byteSize(shape), 0);
  const workloads: Workload[] = [];
  for (const assumedTrips of [1, MANY_TRIPS]) {
    const { flops, transcendentals, uncountedLoops } = analyzeCost(module, { assumedTrips });
    workloads.push({ assumedTrips, flops, transcendentals, portBytes });
    if (uncountedLoops === 0) break;
  }
  return workloads;
}
