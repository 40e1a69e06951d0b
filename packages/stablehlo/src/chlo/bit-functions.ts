import { dtypeOf, type Term } from "@hloom/hlo";
import { bitWidth, type DType, hasPlainSign, isFloat, isInteger, isSigned } from "@hloom/shape";
import { invalidArgument, unimplemented } from "@hloom/status";

const bitcast = (x: Term, dtype: DType): Term => x.wrap(x.builder.bitcastConvert(x.instruction, dtype));

/** Floats of one sign are ordered as their bits are, so the next one is a step of 1 in them. */
export function nextAfter(from: Term, toward: Term): Term {
  const dtype = dtypeOf(from.instruction);
  if (!isFloat(dtype)) throw invalidArgument(`Expected floats, found ${dtype}`);
  const width = bitWidth(dtype);
  if (width === 6 || !hasPlainSign(dtype)) throw unimplemented(`next_after is not implemented for ${dtype}`);
  const signBit = 1n << BigInt(width - 1);
  const [a, b] = [from, toward].map((x) => bitcast(x, `u${width}` as DType));
  const [sizeA, sizeB] = [a.and(signBit - 1n), b.and(signBit - 1n)];
  const signB = b.and(signBit);
  const shrinks = sizeA.is("GT", sizeB).or(a.and(signBit).is("NE", signB));
  const next = a
    .plus(1)
    .unless(shrinks, a.minus(1))
    .unless(sizeA.is("EQ", 0), signB.or(1))
    .unless(a.is("EQ", b).or(sizeA.or(sizeB).is("EQ", 0)), b);
  return bitcast(next, dtype).unless(from.is("NE", from).or(toward.is("NE", toward)), Number.NaN);
}

/** The upper half of the product of two integers. */
export function multiplyHigh(x: Term, y: Term): Term {
  const dtype = dtypeOf(x.instruction);
  if (!isInteger(dtype)) throw invalidArgument(`Expected integers, found ${dtype}`);
  const width = bitWidth(dtype);
  if (width <= 16) {
    const wide = isSigned(dtype) ? "s32" : "u32";
    return x.convert(wide).times(y.convert(wide)).combine("shift-right-logical", width).convert(dtype);
  }
  // Long multiplication in two digits, so that no wider type is needed.
  const high = (value: Term) => value.combine("shift-right-logical", width / 2);
  const low = (value: Term) => value.and(2 ** (width / 2) - 1);
  const first = high(x)
    .times(low(y))
    .plus(high(low(x).times(low(y))));
  const second = low(x).times(high(y)).plus(low(first));
  const unsigned = high(x).times(high(y)).plus(high(first)).plus(high(second));
  if (!isSigned(dtype)) return unsigned;
  // Read as unsigned, a negative factor is 2^width too large.
  const excess = (factor: Term, other: Term) => factor.combine("shift-right-arithmetic", width - 1).and(other);
  return unsigned.minus(excess(x, y)).minus(excess(y, x));
}
