import type { OpMetadata } from "@hloom/hlo";
import type { Location, Operation } from "./ir.js";

/** The innermost frame is a few steps down. The bound stops aliases that form a cycle. */
const MAX_STEPS = 64;

/** The op's name and the innermost frame of the user's code. JAX nests them: `"add:"("jit(f)/add"(frames))`. */
export function toMetadata(location: Location | undefined, skipped?: RegExp): OpMetadata | undefined {
  if (!location) return undefined;
  const metadata: { -readonly [K in keyof OpMetadata]: OpMetadata[K] } = {};
  const pending = [location];
  for (let step = 0; step < MAX_STEPS; step++) {
    const next = pending.pop();
    if (!next) break;
    if (next.name?.endsWith(":")) metadata.opType ??= next.name.slice(0, -1);
    else if (next.name) metadata.opName ??= next.name;
    if (next.file && !skipped?.test(next.file))
      return { ...metadata, sourceFile: next.file, sourceLine: next.line, sourceColumn: next.column };
    for (const part of next.parts.slice(0, MAX_STEPS).reverse()) pending.push(part);
  }
  return metadata.opName || metadata.opType ? metadata : undefined;
}

/** Like `toMetadata`, but with the innermost frame that is in no installed package, if there is one. */
export function toOwnMetadata(location: Location | undefined): OpMetadata | undefined {
  const own = toMetadata(location, /(?:^|[/\\])(?:site|dist)-packages[/\\]/);
  return own?.sourceFile ? own : toMetadata(location);
}

/** An op for a message: `stablehlo.add at line 7 (model.py:12)`. */
export function describeOperation({ name, line, location }: Operation): string {
  const metadata = toMetadata(location);
  const source = metadata?.sourceFile ? ` (${metadata.sourceFile}:${metadata.sourceLine})` : "";
  return `${name}${line === undefined ? "" : ` at line ${line}`}${source}`;
}
