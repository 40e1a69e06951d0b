import { copyLiteral, type HostArray } from "@hloom/shape";
import { HloomError } from "@hloom/status";
import { checkArguments, checkResidentArguments } from "./arguments.js";
import { type Argument, ResidentArray } from "./device-array.js";
import type { Port } from "./executable.js";

const isResident = (array: Argument): array is ResidentArray => array instanceof ResidentArray;

const isStop = (error: unknown): boolean =>
  error instanceof HloomError && (error.code === "CANCELLED" || error.code === "DEADLINE_EXCEEDED");

/**
 * For a run that has to wait before it starts: `run` gets the arguments as they are now, and the caller may refill or
 * dispose of its own at once. A donated one is gone from now on, and comes back only if the run fails to start.
 */
export async function withTakenArguments<T>(
  ports: readonly Port[],
  given: readonly Argument[],
  donated: ReadonlySet<number>,
  run: (taken: Argument[]) => Promise<T>,
): Promise<T> {
  checkArguments(ports, given);
  checkResidentArguments(ports, given, donated);
  const donors = given.filter((_, i) => donated.has(i)).filter(isResident);
  // Copying may fail, so it comes before anything is consumed.
  const taken = given
    .map((array) => (isResident(array) ? array : copyLiteral(array as HostArray)))
    .map((array, i) => (!isResident(array) ? array : donated.has(i) ? array.move("donated") : array.share()));
  try {
    return await run(taken);
  } catch (error) {
    // A caller cannot tell when its signal fired, so a stopped run always consumes.
    if (!isStop(error)) for (const donor of donors) donor.reclaim();
    throw error;
  } finally {
    for (const array of taken.filter(isResident)) array.dispose();
  }
}
