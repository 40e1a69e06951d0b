export type HostData =
  | Int8Array
  | Uint8Array
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | BigInt64Array
  | BigUint64Array
  | Float32Array
  | Float64Array;

/** A row-major array with its logical shape, whatever layout the program names. Complex numbers are interleaved. */
export interface HostTensor {
  readonly dtype: string;
  readonly shape: readonly number[];
  readonly data: HostData;
}

/**
 * The body of a custom call. It fills `results`, which arrive zeroed, before it returns or, where the run
 * can wait, before its promise resolves. Tuples are flattened
 * depth first. `config` is the instruction's backend config, or the empty string.
 */
export type HostRoutine = (operands: readonly HostTensor[], results: readonly HostTensor[], config: string) => void;

/** A user's own routines, by custom call target, or by the name of a Python callback. */
export type CustomCalls = Readonly<Record<string, HostRoutine>>;
