import { beforeEach } from "vitest";

/** Makes the tests of the enclosing suite skip for `reason`, if there is one. In CI they fail instead. */
export function skipBecause(reason) {
  beforeEach(({ skip }) => {
    if (reason && process.env.CI) throw new Error(reason);
    if (reason) skip(reason);
  });
}

export const needsAdapter = () => skipBecause(process.env.HLOOM_TEST_NO_ADAPTER);
