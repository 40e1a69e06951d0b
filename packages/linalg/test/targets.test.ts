import { expect, test } from "vitest";
import { findRoutine, ROUTINE_TARGETS } from "../src/index.js";
import { isRoutineTarget } from "../src/targets.js";

test("the names of the routines are known without them", () => {
  const otherTypes = ROUTINE_TARGETS.flatMap((target) =>
    [..."sdczx"].map((letter) => target.replace(/^lapack_./, `lapack_${letter}`)),
  );
  for (const target of [...otherTypes, "lapack_sgetrf", "toString"])
    expect(isRoutineTarget(target), target).toBe(findRoutine(target) !== undefined);
});
