/** Packs weights in their narrow form. All is plain HLO: a `fusion` packs, up to a barrier, and a `call` reads from those. */
import {
  type Computation,
  ComputationBuilder,
  cloneInstruction,
  dimensionsOf,
  dtypeOf,
  type Instruction,
} from "@hloom/hlo";
import { MAX_READ_ELEMENTS } from "@hloom/runtime";
import { arrayShape, type DType, elementCount, FLOAT_FORMATS, formatShape, isFloat } from "@hloom/shape";
import type { Decoding } from "../../kernel/plan.js";
import { getOrCreate } from "../../maps.js";
import { Fingerprints } from "../../queries.js";
import type { Target } from "../../target.js";
import { eliminateDeadCode } from "../dce.js";
import { barrier } from "../laid-out.js";
import { simplifyAlgebra } from "../simplifier/index.js";
import { integerRangeOf, integersBehind, type OffsetIntegers } from "./integer-range.js";
import { type StoredTerm, storedTerms, type Term, WORD_BITS } from "./narrow-form.js";
import { fromPanels, toPanels, type WeightMatrix } from "./weight-matrix.js";

const HALF_BITS = WORD_BITS / 2;
const MANTISSA_BITS = FLOAT_FORMATS.f32.mantissaBits;
/** The exponent of an f32 whose last bit is worth 1. */
const WHOLE_EXPONENT = 127 + MANTISSA_BITS;

/** How fields of under a byte are kept and read. */
interface FieldFormat {
  /** Whether a signed one is stored with its sign bit flipped. It is the same for all that may share a packing. */
  readonly isBiased: boolean;
  /** Whether biased ones are read by `fieldsAsFloats`. */
  readonly isMasked: boolean;
}

const integerType = (bits: number, isSigned: boolean): DType => `${isSigned ? "s" : "u"}${bits}` as DType;

/** How many of its elements share a word; 1 for those of a byte or more. */
const perWord = ({ storage }: StoredTerm): number =>
  storage.kind !== "as-is" && storage.bits < 8 ? WORD_BITS / storage.bits : 1;

/** Flips the sign bit of each signed field, which makes it its value plus a bias. */
function withSignsFlipped(builder: ComputationBuilder, words: Instruction, term: StoredTerm): Instruction {
  const { storage } = term;
  if (storage.kind !== "integers" || !storage.isSigned) return words;
  const signs = Array.from({ length: perWord(term) }, (_, i) => 1 << ((i + 1) * storage.bits - 1));
  return builder.binary(
    "xor",
    words,
    builder.splatLike(
      words,
      signs.reduce((all, sign) => all | sign),
    ),
  );
}

/** `op` on other operands, with their dtype or their dimensions. */
const reapplied = (
  builder: ComputationBuilder,
  op: Instruction,
  operands: Instruction[],
  dtype: DType,
  sizes: readonly number[],
) => builder.append({ ...cloneInstruction(op, operands), shape: arrayShape(dtype, sizes) });

function bitwiseOr(): Computation {
  const builder = new ComputationBuilder();
  const [x, y] = [0, 1].map((number) => builder.parameter(number, arrayShape("s32", [])));
  return builder.build("or", builder.binary("or", x, y));
}

/** Each element's `position * step + first`, by its position in a word. */
function shiftCounts(
  builder: ComputationBuilder,
  sizes: readonly number[],
  axis: number,
  first: number,
  step: number,
): Instruction {
  const scaled = builder.binary("multiply", builder.iota("s32", sizes, axis), builder.splat("s32", sizes, step));
  return builder.binary("add", scaled, builder.splat("s32", sizes, first));
}

/** The elements of a term, once each, as `[batch, depth, columns]`. */
function distinctElements(builder: ComputationBuilder, term: StoredTerm, matrix: WeightMatrix): Instruction {
  const { source, views, limits, runs } = term;
  const viewed = views.reduceRight(
    (inner, view) => reapplied(builder, view, [inner], dtypeOf(source), dimensionsOf(view)),
    source,
  );
  const distinct = builder.slice(matrix.arrange(builder, viewed), [0, 0, 0], matrix.sizes, [1, ...runs]);
  if (!limits) return distinct;
  const [least, greatest] = limits.map((limit) => builder.splatLike(distinct, limit));
  return builder.binary("minimum", builder.binary("maximum", distinct, least), greatest);
}

/** The widths of a term's panels: one whose columns share values has too few for more than one. */
const panelWidth = ({ runs }: StoredTerm, matrix: WeightMatrix, width: number): number =>
  runs[1] > 1 ? matrix.columns / runs[1] : width;

/** What a term's packing reads. */
const inputOf = ({ source, storage }: StoredTerm): OffsetIntegers =>
  storage.kind === "integers" ? integersBehind(source) : { array: source, offset: 0 };

function plusOffset(builder: ComputationBuilder, integers: Instruction, offset: number): Instruction {
  const words = builder.convert(integers, "s32");
  return builder.binary("add", words, builder.splatLike(words, offset));
}

function pack(
  builder: ComputationBuilder,
  term: StoredTerm,
  matrix: WeightMatrix,
  width: number,
  group: number,
  { isBiased }: FieldFormat,
): Instruction {
  const { storage } = term;
  const inPanels = (elements: Instruction) => toPanels(builder, elements, panelWidth(term, matrix, width));
  const distinct = distinctElements(builder, term, matrix);
  if (storage.kind === "as-is") return inPanels(distinct);
  const { bits } = storage;
  if (storage.kind === "integers" && bits >= 8)
    return inPanels(builder.convert(distinct, integerType(bits, storage.isSigned)));
  const codes = storage.kind === "codes" ? builder.bitcastConvert(distinct, integerType(bits, false)) : distinct;
  // Whole words go into panels, which is far less to move. Most formats keep a column's weights together.
  const wide = builder.transpose(builder.convert(codes, "s32"), [0, 2, 1]);
  const [batch, columns, depth] = dimensionsOf(wide);
  // A format's layout repeats with each group, so with a loop over those, each loop within reads at a constant stride.
  const run = group % perWord(term) === 0 ? group : depth;
  const sizes = [batch, columns, depth / run, run / perWord(term), perWord(term)];
  const masked = builder.binary("and", builder.reshape(wide, sizes), builder.splat("s32", sizes, 2 ** bits - 1));
  const shifted = builder.binary("shift-left", masked, shiftCounts(builder, sizes, 4, 0, bits));
  const zero = builder.splat("s32", [], 0);
  const joined = builder.add({ opcode: "reduce", dimensions: [4], toApply: bitwiseOr() }, [shifted, zero]);
  const words = isBiased ? withSignsFlipped(builder, joined, term) : joined;
  return inPanels(builder.transpose(builder.reshape(words, [batch, columns, depth / perWord(term)]), [0, 2, 1]));
}

/**
 * The fields of words as f32, with a mask and a subtraction each where two shifts and a conversion would queue for the
 * same units. Half a word is put under an exponent of all ones. A mask keeps one field, and as much of that exponent as
 * makes the field's last bit worth 1.
 */
function fieldsAsFloats(
  builder: ComputationBuilder,
  packed: Instruction,
  bits: number,
  isSigned: boolean,
): Instruction {
  const [batch, count, words, width] = dimensionsOf(packed);
  const offsets = Array.from({ length: HALF_BITS / bits }, (_, i) => i * bits);
  const sizes = [batch, count, words, 2, offsets.length, width];
  const apply = (opcode: "or" | "shift-right-logical", x: Instruction, y: number): Instruction =>
    builder.binary(opcode, x, builder.splatLike(x, y));
  const atEachField = (field: number): Instruction =>
    builder.concatenate(
      offsets.map((at) =>
        builder.splat("s32", sizes.with(4, 1), ((WHOLE_EXPONENT - at) << MANTISSA_BITS) | (field << at)),
      ),
      4,
    );
  const word = builder.broadcast(packed, sizes.with(3, 1), [0, 1, 2, 5]);
  const halves = [word, apply("shift-right-logical", word, HALF_BITS)];
  const bias = isSigned ? 2 ** (bits - 1) : 0;
  const marked = apply("or", builder.concatenate(halves, 3), 0xff << MANTISSA_BITS);
  const fields = builder.binary("and", marked, atEachField(2 ** bits - 1));
  const [biased, zero] = [fields, atEachField(bias)].map((codes) => builder.bitcastConvert(codes, "f32"));
  return builder.reshape(builder.binary("subtract", biased, zero), [batch, count, words * 2 * offsets.length, width]);
}

/** The inverse of `pack`. */
function unpack(
  builder: ComputationBuilder,
  term: StoredTerm,
  matrix: WeightMatrix,
  packed: Instruction,
  { isBiased, isMasked }: FieldFormat,
): Instruction {
  const { storage, runs, source } = term;
  let panels = packed;
  if (isMasked && storage.kind === "integers" && storage.bits < 8 && isFloat(dtypeOf(source)))
    panels = fieldsAsFloats(builder, packed, storage.bits, storage.isSigned);
  else if (storage.kind !== "as-is" && storage.bits < 8) {
    const [batch, count, words, width] = dimensionsOf(packed);
    const sizes = [batch, count, words, perWord(term), width];
    const spare = WORD_BITS - storage.bits;
    const counts = shiftCounts(builder, sizes, 3, spare, -storage.bits);
    const plain = isBiased ? withSignsFlipped(builder, packed, term) : packed;
    const atTop = builder.binary("shift-left", builder.broadcast(plain, sizes, [0, 1, 2, 4]), counts);
    const down = storage.kind === "integers" && storage.isSigned ? "shift-right-arithmetic" : "shift-right-logical";
    const codes = builder.binary(down, atTop, builder.splatLike(atTop, spare));
    panels = builder.reshape(codes, [batch, count, words * perWord(term), width]);
  }
  const values =
    storage.kind === "codes"
      ? builder.bitcastConvert(builder.convert(panels, integerType(storage.bits, false)), dtypeOf(source))
      : builder.convert(panels, dtypeOf(source));
  const distinct = fromPanels(builder, values, matrix.columns / runs[1]);
  if (runs[0] * runs[1] === 1) return distinct;
  const [batch, depth, columns] = dimensionsOf(distinct);
  return builder.reshape(
    builder.broadcast(distinct, [batch, depth, runs[0], columns, runs[1]], [0, 1, 3]),
    matrix.sizes,
  );
}

const LOOK_UP = {
  opcode: "gather",
  offsetDims: [],
  collapsedSliceDims: [0],
  operandBatchingDims: [],
  startIndicesBatchingDims: [],
  startIndexMap: [0],
  indexVectorDim: 3,
  sliceSizes: [1],
} as const;

function isWhole(term: Term): boolean {
  if (term.kind === "computed")
    return ["convert", "add", "subtract"].includes(term.op.opcode) && term.operands.every(isWhole);
  return term.kind !== "looked-up" && integerRangeOf(term.kind === "splat" ? term.scalar : term.source) !== undefined;
}

const variesWithDepth = (term: Term): boolean => storedTerms(term).some(({ runs }) => runs[0] === 1);

/** What a kernel has to know of a narrow form. */
export function decodingOf(form: Term, { innerDepth }: WeightMatrix): Decoding {
  const terms = storedTerms(form);
  const word = Math.max(...terms.map(perWord));
  const runs = [word];
  for (const run of terms.map((term) => term.runs[0]).sort((a, b) => a - b))
    if (run > runs[0] && run % runs[0] === 0 && run < innerDepth && innerDepth % run === 0) runs.unshift(run);
  const factors = form.kind === "computed" && form.op.opcode === "multiply" ? form.operands : [];
  const isScaledWhole = factors.some((factor) => isWhole(factor) && variesWithDepth(factor));
  return { groups: runs.slice(0, -1), perWord: word, bits: form.bits, ...(isScaledWhole && { isScaledWhole }) };
}

/** The arrays that a form reads, in the order of its prologue's parameters. */
function sourcesOf(term: Term): Instruction[] {
  if (term.kind === "computed") return term.operands.flatMap(sourcesOf);
  if (term.kind === "looked-up") return [term.table, ...sourcesOf(term.position)];
  return term.kind === "stored" ? [inputOf(term).array] : [];
}

/** One `fusion` until `inlinePackings`, so that a model's equal layers add little for the passes between to look at. */
function packedBy(builder: ComputationBuilder, packing: Computation, source: Instruction): Instruction {
  const mayFold = elementCount(dimensionsOf(source)) <= MAX_READ_ELEMENTS;
  // The constant itself then serves, with no prepared copy.
  const movesNothing = packing.instructions.every(({ opcode }) => opcode === "parameter" || opcode === "reshape");
  return mayFold || movesNothing
    ? builder.inline(packing, [source])
    : builder.add({ opcode: "fusion", kind: "kLoop", calls: packing }, [source]);
}

interface Format {
  /** For each source, what is kept of it. */
  readonly packings: readonly Computation[];
  readonly prologue: Computation;
}

export class NarrowPacker {
  readonly #fingerprints = new Fingerprints();
  /** Equal layers share one, so that it is built once and later passes see its prologue once. */
  readonly #formats = new Map<string, Format>();

  readonly #fields: FieldFormat;

  /** Masks pay for vectors that read every field of a word in turn, on a target that needs no registers for them. */
  constructor({ features }: Target, { readsAllFields = false } = {}) {
    const isBiased = features.memoryOperands ?? false;
    this.#fields = { isBiased, isMasked: isBiased && readsAllFields };
  }

  /** The weights again, decoded as they are read from panels of `width` columns. */
  pack(builder: ComputationBuilder, form: Term, matrix: WeightMatrix, width: number): Instruction {
    const key = JSON.stringify([width, matrix, this.#describe(form)]);
    const { packings, prologue } = getOrCreate(this.#formats, key, () => this.#format(form, matrix, width));
    const operands = sourcesOf(form).map((source, i) => barrier(builder, packedBy(builder, packings[i], source)));
    return builder.add({ opcode: "call", toApply: prologue }, operands);
  }

  /** All of a term but which arrays it reads. */
  #describe(term: Term): unknown {
    const operation = (op: Instruction): string => this.#fingerprints.ofOperation(op);
    switch (term.kind) {
      case "splat":
        return operation(term.scalar);
      case "stored": {
        const { source, views, limits, storage, runs } = term;
        const { array, offset } = inputOf(term);
        return [formatShape(source.shape), dtypeOf(array), offset, views.map(operation), limits, storage, runs];
      }
      case "looked-up":
        return [formatShape(term.table.shape), this.#describe(term.position)];
      case "computed":
        return [operation(term.op), term.operands.map((operand) => this.#describe(operand))];
    }
  }

  #format(form: Term, matrix: WeightMatrix, width: number): Format {
    const group = decodingOf(form, matrix).groups.at(-1) ?? matrix.depth;
    const inner = new ComputationBuilder();
    const packings: Computation[] = [];
    const read = (array: Instruction, keep: (builder: ComputationBuilder, source: Instruction) => Instruction) => {
      const builder = new ComputationBuilder();
      const packing = builder.build("packing", keep(builder, builder.parameter(0, array.shape)));
      simplifyAlgebra(packing);
      eliminateDeadCode(packing);
      return inner.parameter(packings.push(packing) - 1, packing.root.shape);
    };
    const decode = (term: Term): Instruction => {
      switch (term.kind) {
        case "splat":
          return inner.broadcast(inner.append(cloneInstruction(term.scalar, [])), matrix.sizes, []);
        case "stored": {
          const { array, offset } = inputOf(term);
          const packed = read(array, (builder, input) => {
            const source = offset === 0 ? input : plusOffset(builder, input, offset);
            return pack(builder, { ...term, source }, matrix, width, group, this.#fields);
          });
          return unpack(inner, term, matrix, packed, this.#fields);
        }
        case "looked-up":
          return inner.add(LOOK_UP, [read(term.table, (_, table) => table), decode(term.position)]);
        case "computed":
          return reapplied(inner, term.op, term.operands.map(decode), dtypeOf(term.op), matrix.sizes);
      }
    };
    return { packings, prologue: inner.build(`prologue.${this.#formats.size}`, matrix.restore(inner, decode(form))) };
  }
}
