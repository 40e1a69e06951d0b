/** A form is one encoding of one instruction. `forms.ts` lists them, in the notation that is read here. */

export const BANKS = ["gpr", "vector", "mask"] as const;
export type Bank = (typeof BANKS)[number];

export interface FormOperand {
  /** Where its number is encoded. Only `rm` can be memory. */
  readonly field: "reg" | "vvvv" | "rm" | "is4";
  readonly bank: Bank;
  /** Its own size, or 0 if that is the instruction's size over `divisor`. */
  readonly bytes: number;
  readonly divisor: number;
}

export interface Form {
  readonly mnemonic: string;
  /** In Intel's order. */
  readonly operands: readonly FormOperand[];
  /** `AVX` is VEX where that can say it, and otherwise EVEX. */
  readonly scheme: "legacy" | "VEX" | "EVEX" | "AVX";
  /** As VEX numbers them: none, 66, F3, F2. */
  readonly prefix: number;
  /** The same: none, 0F, 0F38, 0F3A. */
  readonly map: number;
  readonly opcode: number;
  /** What stands in the `reg` field in place of an operand. */
  readonly digit: number | undefined;
  readonly immediateBytes: number;
  /** The W bit. `size` sets it for operands of 8 bytes, and `EW1` in EVEX alone. */
  readonly w: "W0" | "W1" | "EW1" | "size";
  /** The vector length, where it is not the instruction's size. */
  readonly length: number | undefined;
  /** The size of an element that EVEX can broadcast from memory, or 0. */
  readonly broadcast: number;
  /** Whether it both reads and writes its first operand. */
  readonly updates: boolean;
  /** Whether the last two operands may change places. */
  readonly commutes: boolean;
  readonly takesMemory: boolean;
}

const FIELDS = { r: "reg", v: "vvvv", m: "rm", i: "is4" } as const;
const BANK_LETTERS = { V: "vector", R: "gpr", K: "mask" } as const;
const PREFIXES = ["", "66", "F3", "F2"];
const MAPS = ["", "0F", "0F38", "0F3A"];

/** A field, a bank and perhaps a size: `mV` is a whole vector in `rm`, `mV/2` half of one, and `mV4` four bytes. */
function parseOperand(text: string): FormOperand {
  const isPart = text[2] === "/";
  const bank = BANK_LETTERS[text[1] as keyof typeof BANK_LETTERS];
  return {
    field: FIELDS[text[0] as keyof typeof FIELDS],
    bank,
    bytes: bank === "mask" ? 8 : isPart ? 0 : Number(text.slice(2)),
    divisor: isPart ? Number(text.slice(3)) : 1,
  };
}

/** `row` is "operands | encoding | flags". The encoding is as in Intel's manual, with dots up to the opcode. */
export function parseForm(name: string, row: string): Form {
  const [operandTexts, [code, ...suffixes], flags = []] = row
    .split("|")
    .map((part): string[] => part.match(/\S+/g) ?? []);
  const operands = operandTexts.map(parseOperand);
  const path = code.split(".");
  const opcode = Number.parseInt(path.pop() as string, 16);
  const position = (names: readonly string[]): number => Math.max(0, ...path.map((part) => names.indexOf(part)));
  const isSized = operands.some(({ bank, bytes }) => bank === "gpr" && bytes === 0) || path.includes("size");
  const isWhole = operands.some(({ bank, bytes }) => bank === "vector" && bytes === 0);
  const digit = suffixes.find((suffix) => suffix.startsWith("/"));
  return {
    mnemonic: name.split("_")[0],
    operands,
    scheme: (["VEX", "EVEX", "AVX"] as const).find((scheme) => path[0] === scheme) ?? "legacy",
    prefix: position(PREFIXES),
    map: position(MAPS),
    opcode,
    digit: digit === undefined ? undefined : Number(digit.slice(1)),
    immediateBytes: suffixes.includes("id") ? 4 : Number(suffixes.includes("ib")),
    w: (["W1", "EW1"] as const).find((w) => path.includes(w)) ?? (isSized ? "size" : "W0"),
    length: path.includes("L1") ? 32 : path.includes("L2") ? 64 : isWhole ? undefined : 16,
    broadcast: flags.includes("b4") ? 4 : flags.includes("b8") ? 8 : 0,
    updates: flags.includes("updated"),
    commutes: flags.includes("commutes"),
    takesMemory: !flags.includes("registers"),
  };
}

export const operandBytes = ({ bytes, divisor }: FormOperand, size: number): number => bytes || size / divisor;
