/**
 * What WGSL lacks, or leaves to the driver. A 64-bit integer is a `vec2u`, low word first. A driver may assume that
 * there is no NaN and no negative zero, so those are found from the bits.
 */
const LIBRARY: Readonly<Record<string, string>> = {
  // By a sum, since a second xor would cancel the first, and a second or would be dropped.
  opaque: "(x: f32) -> f32 { return bitcast<f32>(bitcast<u32>(x) + table[0].x); }",
  // A barrier may only depend on what the compiler knows to be the same in all threads.
  agreed:
    "(x: u32, thread: u32) -> u32 { if (thread == 0u) { agreement = x; } return workgroupUniformLoad(&agreement); }",
  is_nan: "(x: f32) -> bool { return (bitcast<u32>(x) & 0x7fffffffu) > 0x7f800000u; }",
  ordered: "(a: f32, b: f32) -> bool { return !(is_nan(a) | is_nan(b)); }",
  order_key: "(x: f32) -> i32 { let b = bitcast<i32>(x); return b ^ ((b >> 31u) & 0x7fffffff); }",
  pick: "(a: f32, b: f32, second: bool) -> f32 { return bitcast<f32>(select(bitcast<u32>(a), bitcast<u32>(b), second)); }",
  min_f32: "(a: f32, b: f32) -> f32 { return pick(a, b, !is_nan(a) & (is_nan(b) | (order_key(b) < order_key(a)))); }",
  max_f32: "(a: f32, b: f32) -> f32 { return pick(a, b, !is_nan(a) & (is_nan(b) | (order_key(b) > order_key(a)))); }",
  with_sign:
    "(x: f32, like: f32) -> f32 { return bitcast<f32>(bitcast<u32>(x) | (bitcast<u32>(like) & 0x80000000u)); }",
  f32_to_i32: `(x: f32) -> u32 {
  let limit = 0x7fffffffu + (bitcast<u32>(x) >> 31u);
  return select(select(limit, u32(i32(x)), (bitcast<u32>(x) & 0x7fffffffu) < 0x4f000000u), 0u, is_nan(x));
}`,
  f32_to_u32: `(x: f32) -> u32 {
  let bits = bitcast<u32>(x);
  return select(select(0xffffffffu, u32(x), bits < 0x4f800000u), 0u, bits > 0x7f800000u);
}`,

  add64: "(a: vec2u, b: vec2u) -> vec2u { let low = a.x + b.x; return vec2u(low, a.y + b.y + u32(low < a.x)); }",
  sub64: "(a: vec2u, b: vec2u) -> vec2u { return vec2u(a.x - b.x, a.y - b.y - u32(a.x < b.x)); }",
  neg64: "(a: vec2u) -> vec2u { return sub64(vec2u(), a); }",
  abs64: "(a: vec2u) -> vec2u { return select(a, neg64(a), i32(a.y) < 0); }",
  mul64: `(a: vec2u, b: vec2u) -> vec2u {
  let p = vec2u(a.x & 0xffffu, a.x >> 16u);
  let q = vec2u(b.x & 0xffffu, b.x >> 16u);
  let middle = p.y * q.x + ((p.x * q.x) >> 16u);
  let carry = (middle >> 16u) + (((middle & 0xffffu) + p.x * q.y) >> 16u);
  return vec2u(a.x * b.x, p.y * q.y + carry + a.x * b.y + a.y * b.x);
}`,
  ltU64: "(a: vec2u, b: vec2u) -> bool { return (a.y < b.y) | ((a.y == b.y) & (a.x < b.x)); }",
  lt64: "(a: vec2u, b: vec2u) -> bool { return (i32(a.y) < i32(b.y)) | ((a.y == b.y) & (a.x < b.x)); }",
  shl64: `(a: vec2u, count: u32) -> vec2u {
  let n = count & 31u;
  let near = vec2u(a.x << n, (a.y << n) | ((a.x >> 1u) >> (31u - n)));
  return select(near, vec2u(0u, near.x), (count & 32u) != 0u);
}`,
  shrU64: `(a: vec2u, count: u32) -> vec2u {
  let n = count & 31u;
  let near = vec2u((a.x >> n) | ((a.y << 1u) << (31u - n)), a.y >> n);
  return select(near, vec2u(near.y, 0u), (count & 32u) != 0u);
}`,
  shr64:
    "(a: vec2u, count: u32) -> vec2u { let sign = vec2u(u32(i32(a.y) >> 31u)); return shrU64(a ^ sign, count) ^ sign; }",
  clz64: "(a: vec2u) -> u32 { return select(countLeadingZeros(a.y), 32u + countLeadingZeros(a.x), a.y == 0u); }",
  // The quotient, then the remainder. The divisor is not 0.
  divideU64: `(a: vec2u, b: vec2u) -> vec4u {
  if ((a.y | b.y) == 0u) { return vec4u(a.x / b.x, 0u, a.x % b.x, 0u); }
  var quotient = vec2u();
  var rest = a;
  for (var bit = i32(clz64(b)) - i32(clz64(a)); bit >= 0; bit--) {
    let part = shl64(b, u32(bit));
    let fits = !ltU64(rest, part);
    rest = select(rest, sub64(rest, part), fits);
    quotient = shl64(quotient, 1u) | vec2u(u32(fits), 0u);
  }
  return vec4u(quotient, rest);
}`,
  div64:
    "(a: vec2u, b: vec2u) -> vec2u { let q = divideU64(abs64(a), abs64(b)).xy; return select(q, neg64(q), i32(a.y ^ b.y) < 0); }",
  rem64:
    "(a: vec2u, b: vec2u) -> vec2u { let r = divideU64(abs64(a), abs64(b)).zw; return select(r, neg64(r), i32(a.y) < 0); }",
  // To nearest, ties to even, where a driver's own conversion may round either way.
  u64_to_f32: `(a: vec2u) -> f32 {
  let zeros = clz64(a);
  let top = shl64(a, zeros);
  let kept = top.y >> 8u;
  let up = (((top.y & 0xffu) | u32(top.x != 0u)) + (kept & 1u)) > 0x80u;
  return bitcast<f32>(select(((189u - zeros) << 23u) + kept + u32(up), 0u, zeros == 64u));
}`,
  i64_to_f32: "(a: vec2u) -> f32 { return with_sign(u64_to_f32(abs64(a)), bitcast<f32>(a.y & 0x80000000u)); }",
  f32_to_u64: `(x: f32) -> vec2u {
  let bits = bitcast<u32>(x);
  let exponent = bits >> 23u;
  let whole = shrU64(vec2u(0u, (bits << 8u) | 0x80000000u), 190u - exponent);
  return select(select(vec2u(0xffffffffu), whole, exponent <= 190u), vec2u(), (exponent < 127u) | (bits > 0x7f800000u));
}`,
  f32_to_i64: `(x: f32) -> vec2u {
  let size = f32_to_u64(bitcast<f32>(bitcast<u32>(x) & 0x7fffffffu));
  let bounded = select(size, vec2u(0xffffffffu, 0x7fffffffu), i32(size.y) < 0);
  return select(bounded, neg64(select(size, vec2u(0u, 0x80000000u), i32(size.y) < 0)), bitcast<i32>(x) < 0);
}`,
};

/** The definitions of the functions that `code` calls, directly or not. */
export function libraryFor(code: string): string[] {
  const calledIn = (text: string): string[] =>
    [...text.matchAll(/\b(\w+)\(/g)].map(([, name]) => name).filter((name) => Object.hasOwn(LIBRARY, name));
  const needed = new Set(calledIn(code));
  for (const name of needed) for (const called of calledIn(LIBRARY[name])) needed.add(called);
  return [...needed].map((name) => `fn ${name}${LIBRARY[name]}`);
}
