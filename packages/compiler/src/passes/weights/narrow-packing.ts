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
import { arrayShape, type DType, elementCount, formatShape, isFloat } from "@hloom/shape";
import type { Decoding } from "../../kernel/plan.js";
import { getOrCreate } from "../../maps.js";
import { Fingerprints } from "../../queries.js";
import type { Target } from "../../target.js";
import { eliminateDeadCode } from "../dce.js";
import { barrier } from "../laid-out.js";
import { simplifyAlgebra } from "../simplifier/index.js";
import { type Fields, fieldsAsFloats, fieldsAsIntegers, toWords, WORD_BITS } from "./bit-fields.js";
import { integerRangeOf, integersBehind, type OffsetIntegers } from "./integer-range.js";
import { type StoredTerm, storedTerms, type Term } from "./narrow-form.js";
import { fromPanels, toPanels, type WeightMatrix } from "./weight-matrix.js";

const integerType = (bits: number, isSigned: boolean): DType => `${isSigned ? "s" : "u"}${bits}` as DType;

/** How many of its elements share a word; 1 for those of a byte or more. */
const perWord = ({ storage }: StoredTerm): number =>
  storage.kind !== "as-is" && storage.bits < 8 ? WORD_BITS / storage.bits : 1;

/** For elements that share words. All on one target agree, so that a table and a product can share a packing. */
function fieldsOf({ storage }: StoredTerm, { features }: Target): Fields | undefined {
  if (storage.kind === "as-is" || storage.bits >= 8) return undefined;
  const isSigned = storage.kind === "integers" && storage.isSigned;
  return { bits: storage.bits, encoding: !isSigned ? "unsigned" : features.memoryOperands ? "biased" : "signed" };
}

/** `op` on other operands, with their dtype or their dimensions. */
const reapplied = (
  builder: ComputationBuilder,
  op: Instruction,
  operands: Instruction[],
  dtype: DType,
  sizes: readonly number[],
) => builder.append({ ...cloneInstruction(op, operands), shape: arrayShape(dtype, sizes) });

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
  if (offset === 0) return integers;
  const words = builder.convert(integers, "s32");
  return builder.binary("add", words, builder.splatLike(words, offset));
}

function pack(
  builder: ComputationBuilder,
  term: StoredTerm,
  matrix: WeightMatrix,
  width: number,
  group: number,
  fields: Fields | undefined,
): Instruction {
  const { storage } = term;
  const inPanels = (elements: Instruction) => toPanels(builder, elements, panelWidth(term, matrix, width));
  const distinct = distinctElements(builder, term, matrix);
  if (storage.kind === "as-is") return inPanels(distinct);
  const { bits } = storage;
  if (storage.kind === "integers" && !fields)
    return inPanels(builder.convert(distinct, integerType(bits, storage.isSigned)));
  const codes = storage.kind === "codes" ? builder.bitcastConvert(distinct, integerType(bits, false)) : distinct;
  // Whole words go into panels, which is far less to move.
  return inPanels(fields ? toWords(builder, codes, fields, group) : codes);
}

/** The inverse of `pack`. */
function unpack(
  builder: ComputationBuilder,
  { storage, runs, source }: StoredTerm,
  matrix: WeightMatrix,
  packed: Instruction,
  fields: Fields | undefined,
  masksFields: boolean,
): Instruction {
  const isMasked = masksFields && storage.kind === "integers" && isFloat(dtypeOf(source));
  const panels = fields ? (isMasked ? fieldsAsFloats : fieldsAsIntegers)(builder, packed, fields) : packed;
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

type Reader = Extract<Term, { kind: "stored" | "looked-up" }>;

/** The terms that read an array, which are the parameters of the form's prologue. */
function readersIn(term: Term): Reader[] {
  if (term.kind === "computed") return term.operands.flatMap(readersIn);
  if (term.kind === "looked-up") return [term, ...readersIn(term.position)];
  return term.kind === "stored" ? [term] : [];
}

const arrayOf = (reader: Reader): Instruction => (reader.kind === "stored" ? inputOf(reader).array : reader.table);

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
  /** For each reader, what is kept of its array. */
  readonly packings: readonly Computation[];
  readonly prologue: Computation;
}

export class NarrowPacker {
  readonly #fingerprints = new Fingerprints();
  /** Equal layers share one, so that it is built once and later passes see its prologue once. */
  readonly #formats = new Map<string, Format>();

  readonly #masksFields: boolean;

  /** Masks pay for vectors that read every field of a word in turn, on a target that needs no registers for them. */
  constructor(
    private readonly target: Target,
    { readsAllFields = false } = {},
  ) {
    this.#masksFields = readsAllFields && target.features.memoryOperands === true;
  }

  /** The weights again, decoded as they are read from panels of `width` columns. */
  pack(builder: ComputationBuilder, form: Term, matrix: WeightMatrix, width: number): Instruction {
    const key = JSON.stringify([width, matrix, this.#describe(form)]);
    const { packings, prologue } = getOrCreate(this.#formats, key, () => this.#format(form, matrix, width));
    const operands = readersIn(form).map((reader, i) =>
      barrier(builder, packedBy(builder, packings[i], arrayOf(reader))),
    );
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

  #packing(reader: Reader, matrix: WeightMatrix, width: number, group: number): Computation {
    const builder = new ComputationBuilder();
    let kept: Instruction = builder.parameter(0, arrayOf(reader).shape);
    if (reader.kind === "stored") {
      const source = plusOffset(builder, kept, inputOf(reader).offset);
      kept = pack(builder, { ...reader, source }, matrix, width, group, fieldsOf(reader, this.target));
    }
    const packing = builder.build("packing", kept);
    simplifyAlgebra(packing);
    eliminateDeadCode(packing);
    return packing;
  }

  #format(form: Term, matrix: WeightMatrix, width: number): Format {
    const group = decodingOf(form, matrix).groups.at(-1) ?? matrix.depth;
    const readers = readersIn(form);
    const packings = readers.map((reader) => this.#packing(reader, matrix, width, group));
    const inner = new ComputationBuilder();
    const read = (reader: Reader): Instruction => {
      const number = readers.indexOf(reader);
      return inner.parameter(number, packings[number].root.shape);
    };
    const decode = (term: Term): Instruction => {
      switch (term.kind) {
        case "splat":
          return inner.broadcast(inner.append(cloneInstruction(term.scalar, [])), matrix.sizes, []);
        case "stored":
          return unpack(inner, term, matrix, read(term), fieldsOf(term, this.target), this.#masksFields);
        case "looked-up":
          return inner.add(LOOK_UP, [read(term), decode(term.position)]);
        case "computed":
          return reapplied(inner, term.op, term.operands.map(decode), dtypeOf(term.op), matrix.sizes);
      }
    };
    return { packings, prologue: inner.build(`prologue.${this.#formats.size}`, matrix.restore(inner, decode(form))) };
  }
}
