import { invalidArgument } from "@hloom/status";

/** A 64-bit field, as protobufjs holds it: a number, or two halves of 32 bits. */
export type Int64 = number | { low: number; high: number; unsigned: boolean };

/** The value of a signed field. For an unsigned one, wrap it with `BigInt.asUintN(64, ...)`. */
export const int64ToBigInt = (value: Int64): bigint =>
  typeof value === "number" ? BigInt(value) : (BigInt(value.high | 0) << 32n) + BigInt(value.low >>> 0);

export const int64FromBigInt = (value: bigint): Int64 => ({
  low: Number(BigInt.asIntN(32, value)),
  high: Number(BigInt.asIntN(32, value >> 32n)),
  unsigned: false,
});

/** The value of a signed field, which is 0 when absent. Throws rather than round. */
export function int64ToNumber(value: Int64 | null | undefined): number {
  if (!value || typeof value === "number") return value ?? 0;
  const number = (value.high | 0) * 2 ** 32 + (value.low >>> 0);
  if (!Number.isSafeInteger(number))
    throw invalidArgument(`expected an integer below 2^53, got ${int64ToBigInt(value)}`);
  return number;
}
