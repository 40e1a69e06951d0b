/** Every instruction that is emitted. A name is its mnemonic, and after `_` what tells it from another form of that. */
import { type Form, parseForm } from "./form.js";

/** What follows `j`, `set` and `cmov`, by its number. The lowest bit negates it. */
export const CONDITIONS = { b: 2, ae: 3, e: 4, ne: 5, be: 6, a: 7, l: 12, ge: 13, le: 14, g: 15 } as const;
export type Condition = keyof typeof CONDITIONS;

type Rows<Name extends string> = Record<Name, string>;

const hex = (byte: number): string => byte.toString(16);

function byCondition<Stem extends string>(stem: Stem, row: (number: number) => string): Rows<`${Stem}${Condition}`> {
  const entries = Object.entries(CONDITIONS).map(([name, number]) => [stem + name, row(number)]);
  return Object.fromEntries(entries) as Rows<`${Stem}${Condition}`>;
}

/** The arithmetic of the 8086, whose opcodes follow from one digit. */
const classic = <Name extends string>(name: Name, digit: number, flags: string) =>
  ({
    [name]: `rR mR | ${hex(8 * digit + 3)} | ${flags}`,
    [`${name}_imm`]: `mR | 81 /${digit} id | ${flags.replace("commutes", "")}`,
  }) as Rows<Name | `${Name}_imm`>;

type FloatSuffix = "ps" | "pd" | "ss" | "sd";

const floats = <Stem extends string>(stem: Stem, opcode: string, flags = "", packed = "rV vV mV") =>
  ({
    [`${stem}ps`]: `${packed} | AVX.0F.${opcode} | b4 ${flags}`,
    [`${stem}pd`]: `${packed} | AVX.66.0F.EW1.${opcode} | b8 ${flags}`,
    [`${stem}ss`]: `rV16 vV16 mV4 | AVX.F3.0F.${opcode} | ${flags}`,
    [`${stem}sd`]: `rV16 vV16 mV8 | AVX.F2.0F.EW1.${opcode} | ${flags}`,
  }) as Rows<`${Stem}${FloatSuffix}`>;

const fused = <Stem extends string>(stem: Stem, opcode: number, flags = "") =>
  ({
    [`${stem}ps`]: `rV vV mV | AVX.66.0F38.${hex(opcode)} | updated b4 ${flags}`,
    [`${stem}pd`]: `rV vV mV | AVX.66.0F38.W1.${hex(opcode)} | updated b8 ${flags}`,
    [`${stem}ss`]: `rV16 vV16 mV4 | AVX.66.0F38.${hex(opcode + 1)} | updated ${flags}`,
    [`${stem}sd`]: `rV16 vV16 mV8 | AVX.66.0F38.W1.${hex(opcode + 1)} | updated ${flags}`,
  }) as Rows<`${Stem}${FloatSuffix}`>;

const GENERAL = {
  mov: "rR mR | 8B",
  mov_imm: "mR | C7 /0 id",
  mov_store: "mR rR | 89",
  mov_store1: "mR1 rR1 | 88",
  mov_store2: "mR2 rR2 | 66.89",
  movsx_1: "rR mR1 | 0F.BE",
  movsx_2: "rR mR2 | 0F.BF",
  movsxd: "rR8 mR4 | W1.63",
  movzx_1: "rR mR1 | 0F.B6",
  movzx_2: "rR mR2 | 0F.B7",
  lea: "rR mR | 8D",
  prefetcht0: "mR1 | 0F.18 /1",
  ...classic("add", 0, "updated commutes"),
  ...classic("or", 1, "updated commutes"),
  ...classic("and", 4, "updated commutes"),
  ...classic("sub", 5, "updated"),
  ...classic("xor", 6, "updated commutes"),
  ...classic("cmp", 7, ""),
  test_imm: "mR | F7 /0 id",
  imul: "rR mR | 0F.AF | updated commutes",
  imul_imm: "rR mR | 69 id",
  not: "mR | F7 /2 | updated",
  neg: "mR | F7 /3 | updated",
  div: "mR | F7 /6",
  idiv: "mR | F7 /7",
  cdq: "| size.99",
  shl_imm: "mR | C1 /4 ib | updated",
  shr_imm: "mR | C1 /5 ib | updated",
  sar_imm: "mR | C1 /7 ib | updated",
  shlx: "rR mR vR | VEX.66.0F38.F7",
  shrx: "rR mR vR | VEX.F2.0F38.F7",
  sarx: "rR mR vR | VEX.F3.0F38.F7",
  lzcnt: "rR mR | F3.0F.BD",
  popcnt: "rR mR | F3.0F.B8",
  ...byCondition("cmov", (number) => `rR mR | 0F.${hex(0x40 + number)} | updated`),
  ...byCondition("set", (number) => `mR1 | 0F.${hex(0x90 + number)} /0`),
  call: "mR8 | FF /2",
  jmp: "mR8 | FF /4",
  push: "mR8 | FF /6",
  pop: "mR8 | 8F /0",
  ret: "| C3",
  cpuid: "| 0F.A2",
  xgetbv: "| 0F.01 /2",
};

const MOVES = {
  vzeroupper: "| VEX.0F.77",
  vmovups: "rV mV | AVX.0F.10",
  vmovups_store: "mV rV | AVX.0F.11",
  vmovdqu8: "rV mV | EVEX.F2.0F.6F",
  vmovdqu8_store: "mV rV | EVEX.F2.0F.7F",
  vmovd: "rV16 mR4 | AVX.66.0F.6E",
  vmovq: "rV16 mR8 | AVX.66.0F.W1.6E",
  vmovd_out: "mR4 rV16 | AVX.66.0F.7E",
  vmovq_out: "mR8 rV16 | AVX.66.0F.W1.7E",
  vpextrw_out: "mR2 rV16 | AVX.66.0F3A.15 ib",
  vpextrb_out: "mR1 rV16 | AVX.66.0F3A.14 ib",
  vpinsrb: "rV16 vV16 mR1 | AVX.66.0F3A.20 ib",
  vpinsrw: "rV16 vV16 mR2 | AVX.66.0F.C4 ib",
  vpinsrd: "rV16 vV16 mR4 | AVX.66.0F3A.22 ib",
  vpinsrq: "rV16 vV16 mR8 | AVX.66.0F3A.W1.22 ib",
  vinsertps: "rV16 vV16 mV4 | AVX.66.0F3A.21 ib",
  vpbroadcastb: "rV mV1 | AVX.66.0F38.78",
  vpbroadcastw: "rV mV2 | AVX.66.0F38.79",
  vbroadcastss: "rV mV4 | AVX.66.0F38.18",
  vpbroadcastq: "rV mV8 | AVX.66.0F38.EW1.59",
  vpunpcklbw: "rV vV mV | AVX.66.0F.60",
  vpunpcklwd: "rV vV mV | AVX.66.0F.61",
  vpunpckldq: "rV vV mV | AVX.66.0F.62 | b4",
  vpunpcklqdq: "rV vV mV | AVX.66.0F.EW1.6C | b8",
  vpshufb: "rV vV mV | AVX.66.0F38.00",
  vpermps_32: "rV32 vV32 mV32 | AVX.L1.66.0F38.16",
  vpermps_64: "rV64 vV64 mV64 | EVEX.L2.66.0F38.16",
  vpsrldq: "vV mV | AVX.66.0F.73 /3 ib | registers",
  vinsertf128: "rV32 vV32 mV16 | AVX.L1.66.0F3A.18 ib",
  vinsertf64x4: "rV64 vV64 mV32 | EVEX.L2.66.0F3A.W1.1A ib",
  vextractf128: "mV16 rV32 | AVX.L1.66.0F3A.19 ib",
  vextractf32x4: "mV16 rV64 | EVEX.L2.66.0F3A.19 ib",
  vextractf64x4: "mV32 rV64 | EVEX.L2.66.0F3A.W1.1B ib",
};

const FLOATS = {
  ...floats("vadd", "58", "commutes"),
  ...floats("vmul", "59", "commutes"),
  ...floats("vsub", "5C"),
  ...floats("vmin", "5D"),
  ...floats("vdiv", "5E"),
  ...floats("vmax", "5F"),
  ...floats("vsqrt", "51", "", "rV mV"),
  ...fused("vfmadd132", 0x98),
  ...fused("vfmadd213", 0xa8),
  ...fused("vfmadd231", 0xb8, "commutes"),
  vroundps: "rV mV | AVX.66.0F3A.08 ib | b4",
  vroundpd: "rV mV | AVX.66.0F3A.EW1.09 ib | b8",
  vandps: "rV vV mV | AVX.0F.54 | b4 commutes",
  vandnps: "rV vV mV | AVX.0F.55 | b4",
  vorps: "rV vV mV | AVX.0F.56 | b4 commutes",
  vxorps: "rV vV mV | AVX.0F.57 | b4 commutes",
  vpternlogd: "rV vV mV | EVEX.66.0F3A.25 ib | updated b4",
};

const INTEGERS = {
  vpaddb: "rV vV mV | AVX.66.0F.FC | commutes",
  vpaddw: "rV vV mV | AVX.66.0F.FD | commutes",
  vpaddd: "rV vV mV | AVX.66.0F.FE | b4 commutes",
  vpaddq: "rV vV mV | AVX.66.0F.EW1.D4 | b8 commutes",
  vpsubb: "rV vV mV | AVX.66.0F.F8",
  vpsubw: "rV vV mV | AVX.66.0F.F9",
  vpsubd: "rV vV mV | AVX.66.0F.FA | b4",
  vpsubq: "rV vV mV | AVX.66.0F.EW1.FB | b8",
  vpmullw: "rV vV mV | AVX.66.0F.D5 | commutes",
  vpmulld: "rV vV mV | AVX.66.0F38.40 | b4 commutes",
  vpmullq: "rV vV mV | EVEX.66.0F38.W1.40 | b8 commutes",
  vpmuludq: "rV vV mV | AVX.66.0F.EW1.F4 | b8 commutes",
  vpdpbusd: "rV vV mV | EVEX.66.0F38.50 | updated b4",
  vpminsb: "rV vV mV | AVX.66.0F38.38 | commutes",
  vpminsw: "rV vV mV | AVX.66.0F.EA | commutes",
  vpminsd: "rV vV mV | AVX.66.0F38.39 | b4 commutes",
  vpminsq: "rV vV mV | EVEX.66.0F38.W1.39 | b8 commutes",
  vpminub: "rV vV mV | AVX.66.0F.DA | commutes",
  vpminuw: "rV vV mV | AVX.66.0F38.3A | commutes",
  vpminud: "rV vV mV | AVX.66.0F38.3B | b4 commutes",
  vpminuq: "rV vV mV | EVEX.66.0F38.W1.3B | b8 commutes",
  vpmaxsb: "rV vV mV | AVX.66.0F38.3C | commutes",
  vpmaxsw: "rV vV mV | AVX.66.0F.EE | commutes",
  vpmaxsd: "rV vV mV | AVX.66.0F38.3D | b4 commutes",
  vpmaxsq: "rV vV mV | EVEX.66.0F38.W1.3D | b8 commutes",
  vpmaxub: "rV vV mV | AVX.66.0F.DE | commutes",
  vpmaxuw: "rV vV mV | AVX.66.0F38.3E | commutes",
  vpmaxud: "rV vV mV | AVX.66.0F38.3F | b4 commutes",
  vpmaxuq: "rV vV mV | EVEX.66.0F38.W1.3F | b8 commutes",
  vpabsb: "rV mV | AVX.66.0F38.1C",
  vpabsw: "rV mV | AVX.66.0F38.1D",
  vpabsd: "rV mV | AVX.66.0F38.1E | b4",
  vpabsq: "rV mV | EVEX.66.0F38.W1.1F | b8",
  vplzcntd: "rV mV | EVEX.66.0F38.44 | b4",
  vplzcntq: "rV mV | EVEX.66.0F38.W1.44 | b8",
  vpsllw_imm: "vV mV | AVX.66.0F.71 /6 ib | registers",
  vpslld_imm: "vV mV | AVX.66.0F.72 /6 ib | registers",
  vpsllq_imm: "vV mV | AVX.66.0F.EW1.73 /6 ib | registers",
  vpsrlw_imm: "vV mV | AVX.66.0F.71 /2 ib | registers",
  vpsrld_imm: "vV mV | AVX.66.0F.72 /2 ib | registers",
  vpsrlq_imm: "vV mV | AVX.66.0F.EW1.73 /2 ib | registers",
  vpsraw_imm: "vV mV | AVX.66.0F.71 /4 ib | registers",
  vpsrad_imm: "vV mV | AVX.66.0F.72 /4 ib | registers",
  vpsraq_imm: "vV mV | EVEX.66.0F.W1.72 /4 ib | b8",
  vpsllvd: "rV vV mV | AVX.66.0F38.47 | b4",
  vpsllvq: "rV vV mV | AVX.66.0F38.W1.47 | b8",
  vpsrlvd: "rV vV mV | AVX.66.0F38.45 | b4",
  vpsrlvq: "rV vV mV | AVX.66.0F38.W1.45 | b8",
  vpsravd: "rV vV mV | AVX.66.0F38.46 | b4",
  vpsravq: "rV vV mV | EVEX.66.0F38.W1.46 | b8",
};

const CONVERSIONS = {
  vpmovsxbw: "rV mV/2 | AVX.66.0F38.20",
  vpmovsxbd: "rV mV/4 | AVX.66.0F38.21",
  vpmovsxbq: "rV mV/8 | AVX.66.0F38.22",
  vpmovsxwd: "rV mV/2 | AVX.66.0F38.23",
  vpmovsxwq: "rV mV/4 | AVX.66.0F38.24",
  vpmovsxdq: "rV mV/2 | AVX.66.0F38.25",
  vpmovzxbw: "rV mV/2 | AVX.66.0F38.30",
  vpmovzxbd: "rV mV/4 | AVX.66.0F38.31",
  vpmovzxbq: "rV mV/8 | AVX.66.0F38.32",
  vpmovzxwd: "rV mV/2 | AVX.66.0F38.33",
  vpmovzxwq: "rV mV/4 | AVX.66.0F38.34",
  vpmovzxdq: "rV mV/2 | AVX.66.0F38.35",
  vpmovwb: "mV/2 rV | EVEX.F3.0F38.30",
  vpmovdb: "mV/4 rV | EVEX.F3.0F38.31",
  vpmovqb: "mV/8 rV | EVEX.F3.0F38.32",
  vpmovdw: "mV/2 rV | EVEX.F3.0F38.33",
  vpmovqw: "mV/4 rV | EVEX.F3.0F38.34",
  vpmovqd: "mV/2 rV | EVEX.F3.0F38.35",
  vcvtps2pd: "rV mV/2 | AVX.0F.5A",
  vcvtpd2ps: "rV/2 mV | AVX.66.0F.EW1.5A",
  vcvtph2ps: "rV mV/2 | AVX.66.0F38.13",
  vcvtps2ph: "mV/2 rV | AVX.66.0F3A.1D ib",
  vcvtdq2ps: "rV mV | AVX.0F.5B | b4",
  vcvtdq2pd: "rV mV/2 | AVX.F3.0F.E6",
  vcvtqq2ps: "rV/2 mV | EVEX.0F.W1.5B",
  vcvtqq2pd: "rV mV | EVEX.F3.0F.W1.E6 | b8",
  vcvttps2dq: "rV mV | AVX.F3.0F.5B | b4",
  vcvttpd2dq: "rV/2 mV | AVX.66.0F.EW1.E6",
  vcvttps2qq: "rV mV/2 | EVEX.66.0F.7A",
  vcvttpd2qq: "rV mV | EVEX.66.0F.W1.7A | b8",
  vcvtsi2ss: "rV16 vV16 mR | AVX.F3.0F.2A",
  vcvtsi2sd: "rV16 vV16 mR | AVX.F2.0F.2A",
  vcvttss2si: "rR mV4 | AVX.F3.0F.2C",
  vcvttsd2si: "rR mV8 | AVX.F2.0F.2C",
};

/** AVX2 keeps a comparison in a vector. */
const VECTOR_MASKS = {
  vcmpps: "rV vV mV | VEX.0F.C2 ib",
  vcmppd: "rV vV mV | VEX.66.0F.C2 ib",
  vpcmpeqb: "rV vV mV | VEX.66.0F.74 | commutes",
  vpcmpeqw: "rV vV mV | VEX.66.0F.75 | commutes",
  vpcmpeqd: "rV vV mV | VEX.66.0F.76 | commutes",
  vpcmpeqq: "rV vV mV | VEX.66.0F38.29 | commutes",
  vpcmpgtb: "rV vV mV | VEX.66.0F.64",
  vpcmpgtw: "rV vV mV | VEX.66.0F.65",
  vpcmpgtd: "rV vV mV | VEX.66.0F.66",
  vpcmpgtq: "rV vV mV | VEX.66.0F38.37",
  vpblendvb: "rV vV mV iV | VEX.66.0F3A.4C ib",
  vpmovmskb: "rR4 mV | VEX.66.0F.D7 | registers",
};

const MASK_REGISTERS = {
  vcmpps_k: "rK vV mV | EVEX.0F.C2 ib | b4",
  vcmppd_k: "rK vV mV | EVEX.66.0F.W1.C2 ib | b8",
  vpcmpb: "rK vV mV | EVEX.66.0F3A.3F ib",
  vpcmpw: "rK vV mV | EVEX.66.0F3A.W1.3F ib",
  vpcmpd: "rK vV mV | EVEX.66.0F3A.1F ib | b4",
  vpcmpq: "rK vV mV | EVEX.66.0F3A.W1.1F ib | b8",
  vpcmpub: "rK vV mV | EVEX.66.0F3A.3E ib",
  vpcmpuw: "rK vV mV | EVEX.66.0F3A.W1.3E ib",
  vpcmpud: "rK vV mV | EVEX.66.0F3A.1E ib | b4",
  vpcmpuq: "rK vV mV | EVEX.66.0F3A.W1.1E ib | b8",
  vpblendmb: "rV vV mV | EVEX.66.0F38.66",
  vpblendmw: "rV vV mV | EVEX.66.0F38.W1.66",
  vpblendmd: "rV vV mV | EVEX.66.0F38.64 | b4",
  vpblendmq: "rV vV mV | EVEX.66.0F38.W1.64 | b8",
  kmovq: "rK mK | VEX.0F.W1.90",
  kmovq_store: "mK rK | VEX.0F.W1.91",
  kmovq_in: "rK mR8 | VEX.F2.0F.W1.92 | registers",
  kmovq_out: "rR8 mK | VEX.F2.0F.W1.93 | registers",
  kandq: "rK vK mK | VEX.L1.0F.W1.41 | registers",
  korq: "rK vK mK | VEX.L1.0F.W1.45 | registers",
  kxorq: "rK vK mK | VEX.L1.0F.W1.47 | registers",
  knotq: "rK mK | VEX.0F.W1.44 | registers",
  kshiftlq: "rK mK | VEX.66.0F3A.W1.33 ib | registers",
  kshiftrq: "rK mK | VEX.66.0F3A.W1.31 ib | registers",
  ktestq: "rK mK | VEX.0F.W1.99 | registers",
};

const ROWS = { ...GENERAL, ...MOVES, ...FLOATS, ...INTEGERS, ...CONVERSIONS, ...VECTOR_MASKS, ...MASK_REGISTERS };

export type FormName = keyof typeof ROWS;

export const FORM_NAMES = Object.keys(ROWS) as FormName[];

const parsed: Partial<Record<FormName, Form>> = {};

export function formOf(name: FormName): Form {
  parsed[name] ??= parseForm(name, ROWS[name]);
  return parsed[name];
}
