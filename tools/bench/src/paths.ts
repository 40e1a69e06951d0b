/** A path in tools/bench. This module lies one folder below that, both as source and when built. */
export const inBench = (path: string): URL => new URL(`../${path}`, import.meta.url);
