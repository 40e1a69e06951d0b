import type { Arithmetic, Comparison, ValueType } from "@hloom/compiler/loop";

/** An i32 is held as `u32`, whose arithmetic wraps, and is read as signed only where that matters. */
export const WGSL_TYPES: Partial<Record<ValueType, string>> = {
  bool: "bool",
  i32: "u32",
  i64: "vec2u",
  f32: "f32",
  ptr: "u32",
  offset: "u32",
};

type Spelling = (a: string, b: string, c: string) => string;
type Table = Partial<Record<Arithmetic | Comparison | "select", Spelling>>;

const infix =
  (operator: string): Spelling =>
  (a, b) =>
    `${a} ${operator} ${b}`;
const unary =
  (name: string): Spelling =>
  (a) =>
    `${name}(${a})`;
const binary =
  (name: string): Spelling =>
  (a, b) =>
    `${name}(${a}, ${b})`;
const signed =
  (spell: Spelling): Spelling =>
  (a, b, c) =>
    spell(`i32(${a})`, `i32(${b})`, c);
const asWord =
  (spell: Spelling): Spelling =>
  (a, b, c) =>
    `u32(${signed(spell)(a, b, c)})`;
const unlessNan =
  (operator: string): Spelling =>
  (a, b) =>
    `(${a} ${operator} ${b}) & ordered(${a}, ${b})`;
/** A driver may lose the sign of a zero, which in these is the operand's. */
const keepingSign =
  (name: string): Spelling =>
  (a) =>
    `with_sign(${name}(${a}), ${a})`;
const select: Spelling = (condition, onTrue, onFalse) => `select(${onFalse}, ${onTrue}, ${condition})`;
const BITWISE: Table = { and: infix("&"), or: infix("|"), xor: infix("^"), not: (a) => `~${a}`, select };

export const OPERATIONS: Partial<Record<ValueType, Table>> = {
  bool: { ...BITWISE, xor: infix("!="), not: (a) => `!${a}` },
  i32: {
    ...BITWISE,
    add: infix("+"),
    sub: infix("-"),
    mul: infix("*"),
    neg: (a) => `0u - ${a}`,
    abs: asWord(unary("abs")),
    div: asWord(infix("/")),
    divU: infix("/"),
    rem: (a, b) => `${a} - u32(i32(${a}) / i32(${b})) * ${b}`,
    remU: infix("%"),
    min: asWord(binary("min")),
    minU: binary("min"),
    max: asWord(binary("max")),
    maxU: binary("max"),
    shl: infix("<<"),
    shr: (a, b) => `u32(i32(${a}) >> ${b})`,
    shrU: infix(">>"),
    clz: unary("countLeadingZeros"),
    popcnt: unary("countOneBits"),
    eq: infix("=="),
    ne: infix("!="),
    lt: signed(infix("<")),
    ltU: infix("<"),
    le: signed(infix("<=")),
    leU: infix("<="),
  },
  i64: {
    ...BITWISE,
    add: binary("add64"),
    sub: binary("sub64"),
    mul: binary("mul64"),
    neg: unary("neg64"),
    abs: unary("abs64"),
    div: binary("div64"),
    divU: (a, b) => `divideU64(${a}, ${b}).xy`,
    rem: binary("rem64"),
    remU: (a, b) => `divideU64(${a}, ${b}).zw`,
    min: (a, b) => select(`lt64(${b}, ${a})`, b, a),
    minU: (a, b) => select(`ltU64(${b}, ${a})`, b, a),
    max: (a, b) => select(`lt64(${a}, ${b})`, b, a),
    maxU: (a, b) => select(`ltU64(${a}, ${b})`, b, a),
    shl: (a, b) => `shl64(${a}, ${b}.x)`,
    shr: (a, b) => `shr64(${a}, ${b}.x)`,
    shrU: (a, b) => `shrU64(${a}, ${b}.x)`,
    clz: (a) => `vec2u(clz64(${a}), 0u)`,
    popcnt: (a) => `vec2u(countOneBits(${a}.x) + countOneBits(${a}.y), 0u)`,
    eq: (a, b) => `all(${a} == ${b})`,
    ne: (a, b) => `any(${a} != ${b})`,
    lt: binary("lt64"),
    ltU: binary("ltU64"),
    le: (a, b) => `!lt64(${b}, ${a})`,
    leU: (a, b) => `!ltU64(${b}, ${a})`,
  },
  f32: {
    add: infix("+"),
    mul: infix("*"),
    mulAdd: (a, b, c) => `fma(${a}, ${b}, ${c})`,
    // A driver would turn (a + b) - b into a, a - a into 0 and a / a into 1.
    sub: (a, b) => `opaque(${a}) - ${b}`,
    div: (a, b) => `opaque(${a}) / ${b}`,
    neg: (a) => `bitcast<f32>(bitcast<u32>(${a}) ^ 0x80000000u)`,
    abs: (a) => `bitcast<f32>(bitcast<u32>(${a}) & 0x7fffffffu)`,
    min: binary("min_f32"),
    max: binary("max_f32"),
    pmin: (a, b, c) => `pick(${a}, ${b}, ${unlessNan("<")(b, a, c)})`,
    pmax: (a, b, c) => `pick(${a}, ${b}, ${unlessNan("<")(a, b, c)})`,
    sqrt: unary("sqrt"),
    floor: keepingSign("floor"),
    ceil: keepingSign("ceil"),
    trunc: keepingSign("trunc"),
    nearest: keepingSign("round"),
    eq: unlessNan("=="),
    ne: (a, b, c) => `!(${unlessNan("==")(a, b, c)})`,
    lt: unlessNan("<"),
    le: unlessNan("<="),
    select: (condition, onTrue, onFalse) => `pick(${onFalse}, ${onTrue}, ${condition})`,
  },
};

/** By `from>to`: the signed form, then the unsigned one. */
export const CONVERSIONS: Record<string, readonly [Spelling, Spelling]> = {
  "i32>i64": [(a) => `vec2u(${a}, u32(i32(${a}) >> 31u))`, (a) => `vec2u(${a}, 0u)`],
  "i64>i32": [(a) => `${a}.x`, (a) => `${a}.x`],
  "i32>f32": [(a) => `f32(i32(${a}))`, (a) => `u64_to_f32(vec2u(${a}, 0u))`],
  "i64>f32": [unary("i64_to_f32"), unary("u64_to_f32")],
  "f32>i32": [unary("f32_to_i32"), unary("f32_to_u32")],
  "f32>i64": [unary("f32_to_i64"), unary("f32_to_u64")],
};
