import { HloomError } from "@hloom/status";

/** The first two are right, and the rest are faults. */
export type Outcome =
  { readonly kind: "read" | "refused" } | { readonly kind: "crash" | "hang" | "memory"; readonly detail: string };

/** Errors of the engine's classes by which libraries report bad input: protobufjs, `TextDecoder` and `WebAssembly`. */
const REPORTED_ON_PURPOSE = /^(?:index out of range|The encoded data was not valid|WebAssembly\.)/;
/** The same, where a reader has made the engine's error a part of its own message. */
const ENGINE_MESSAGE = /Cannot read properties of|is not (?:a function|iterable)|Maximum call stack|Invalid \w+ length/;

const isEngineError = (error: unknown): error is Error =>
  (error instanceof TypeError || error instanceof RangeError || error instanceof ReferenceError) &&
  !REPORTED_ON_PURPOSE.test(error.message);

/** A refusal is a `HloomError` that blames the file, and has no error of the engine's behind it. */
export function outcomeOf(error: unknown): Outcome {
  let origin = error;
  while (origin instanceof HloomError && origin.cause !== undefined) origin = origin.cause;
  const blamesFile = error instanceof HloomError && error.code !== "INTERNAL" && !ENGINE_MESSAGE.test(error.message);
  if (blamesFile && !isEngineError(origin)) return { kind: "refused" };
  const frames = origin instanceof Error ? (origin.stack?.match(/^ +at .*/gm) ?? []) : [];
  return { kind: "crash", detail: [String(error).slice(0, 300), ...frames.slice(0, 6)].join("\n") };
}
