import { describe, expect, test } from "vitest";
import { Random } from "../../../tools/fuzz/src/generator/random.js";
import { type Address, Assembler, CODE_START, type Physical, RSP } from "../src/x86/assembler.js";
import { type Form, type FormOperand, operandBytes } from "../src/x86/form.js";
import { FORM_NAMES, formOf } from "../src/x86/forms.js";
import { disassemble } from "./helpers.js";

const SAMPLES = 24;
const LOW_NAMES = ["ax", "cx", "dx", "bx", "sp", "bp", "si", "di"];
const MEMORY_NAMES = { 1: "BYTE", 2: "WORD", 4: "DWORD", 8: "QWORD", 16: "XMMWORD", 32: "YMMWORD", 64: "ZMMWORD" };
/** Around the edges of a short displacement, plain and in each unit of EVEX. */
const OFFSETS = [0, 1, -1, 4, 64, -64, 127, 128, -128, -129, 508, 512, 2032, 8128, 8192, -8192, 2 ** 31 - 1];

function generalName(number: number, bytes: number): string {
  if (number >= 8) return `r${number}${{ 1: "b", 2: "w", 4: "d", 8: "" }[bytes]}`;
  const name = LOW_NAMES[number];
  return bytes === 1 ? `${name.replace("x", "")}l` : `${{ 2: "", 4: "e", 8: "r" }[bytes]}${name}`;
}

function registerName(form: Form, { bank }: FormOperand, number: number, bytes: number): string {
  if (bank === "mask") return `k${number}`;
  if (bank === "vector") return `${bytes === 64 ? "z" : bytes === 32 ? "y" : "x"}mm${number}`;
  // These read or write a byte or a word of memory, but a whole register.
  return generalName(number, /^vp(ins|ext)r/.test(form.mnemonic) ? Math.max(bytes, 4) : bytes);
}

function memoryName(form: Form, { base, index, offset, broadcast }: Address, bytes: number): string {
  const registers = [base, index].flatMap((number) => (number === undefined ? [] : [generalName(number, 8)]));
  const sum = registers.join("+") + (offset ? `${offset < 0 ? "-" : "+"}0x${Math.abs(offset).toString(16)}` : "");
  if (form.mnemonic === "lea") return `[${sum}]`;
  return `${broadcast ? `${MEMORY_NAMES[form.broadcast]} BCST` : `${MEMORY_NAMES[bytes]} PTR`} [${sum}]`;
}

function sizesOf(form: Form): number[] {
  if (form.w === "size") return [4, 8];
  if (form.length !== undefined) return [form.length];
  return form.scheme === "VEX" ? [16, 32] : [16, 32, 64];
}

/** Emits the form with random operands, and gives the text that it should read as. */
function sample(assembler: Assembler, form: Form, size: number, random: Random): string {
  const hasEvex = form.scheme === "EVEX" || form.scheme === "AVX";
  const counts = { gpr: 16, mask: 8, vector: hasEvex && random.chance(0.5) ? 32 : 16 };
  const upTo = (count: number) => random.int(0, count - 1);
  const needsMemory = ["lea", "prefetcht0"].includes(form.mnemonic) || form === formOf("kmovq_store");
  const operands = form.operands.map((operand): Physical => {
    if (operand.field !== "rm" || !form.takesMemory || !(needsMemory || random.chance(0.5)))
      return upTo(counts[operand.bank]);
    const index = random.pick([undefined, undefined, upTo(16)]);
    const broadcast = form.broadcast > 0 && random.chance(0.3);
    return { base: upTo(16), index: index === RSP ? undefined : index, offset: random.pick(OFFSETS), broadcast };
  });
  const isMasked = /^(vpblendm|vmovdqu8)/.test(form.mnemonic);
  const masking = isMasked
    ? { mask: 1 + upTo(7), zeroes: typeof operands[0] === "number" && random.chance(0.5) }
    : undefined;
  // Past 31 the immediate of a comparison has no name of its own.
  const immediate = form.immediateBytes === 4 ? 0x12345 : 0x2b;
  assembler.emit(form, size, operands, immediate, masking);

  const texts = operands.map((operand, i) => {
    const bytes = operandBytes(form.operands[i], size);
    return typeof operand === "number"
      ? registerName(form, form.operands[i], operand, bytes)
      : memoryName(form, operand, bytes);
  });
  if (masking) texts[0] += `{k${masking.mask}}${masking.zeroes ? "{z}" : ""}`;
  if (form.immediateBytes > 0 && !form.operands.some(({ field }) => field === "is4"))
    texts.push(`0x${immediate.toString(16)}`);
  return `${form.mnemonic === "cdq" && size === 8 ? "cqo" : form.mnemonic} ${texts}`.trim();
}

/** EVEX gives a few instructions another name. The rest is how objdump spells what is the same. */
const plain = (text: string): string =>
  text
    .replace("vrndscale", "vround")
    .replace(/f32x4 (ymm|.*,ymm)/, "f128 $1")
    .replace(/\*1|\+0x0(?=])|\{1to\d+}/g, "");

describe("objdump reads what was meant", () => {
  test("in every form, at every size, on random operands", () => {
    const [assembler, random] = [new Assembler(), new Random(1)];
    const meant = FORM_NAMES.map(formOf).flatMap((form) =>
      sizesOf(form).flatMap((size) => Array.from({ length: SAMPLES }, () => sample(assembler, form, size, random))),
    );
    const read = disassemble(assembler.finish()).map(({ text }) => plain(text));
    const wrong = meant.flatMap((text, i) => (text === read[i] ? [] : [{ meant: text, read: read[i] }]));
    expect(wrong.slice(0, 10)).toEqual([]);
    expect(read).toHaveLength(meant.length);
    expect(meant.length).toBeGreaterThan(10_000);
  });

  test("in jumps, padding and the address of a constant", () => {
    const assembler = new Assembler();
    const forward = assembler.jump("l");
    assembler.jumpBack(0, "ne", false);
    assembler.op("vcmpps", 32, [1, 2, { base: CODE_START, offset: 0x400 }], 1);
    assembler.align(256);
    assembler.land(forward);
    assembler.jumpBack(6);
    const lines = disassemble(assembler.finish());
    expect(lines.map(({ text }) => text).filter((text) => !/^(nop|xchg ax,ax)/.test(text))).toEqual([
      "jl 0x100",
      "je 0x0",
      "vcmpltps ymm1,ymm2,YMMWORD PTR [rip+0x3ef] # 0x400",
      "jmp 0x6",
    ]);
    expect(lines.at(-1)?.address).toBe(0x100);
  });
});

test("what VEX cannot say is refused for a form that has no EVEX", () => {
  expect(() => new Assembler().op("vpblendvb", 32, [16, 1, 2, 3])).toThrow("vpblendvb has no EVEX form");
});
