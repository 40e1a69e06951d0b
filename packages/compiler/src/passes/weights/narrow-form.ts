/**
 * Decides how weights are kept. Whatever its spelling, the expression for them is cut where its values take the fewest
 * bits: what lies below the cut is stored, and what lies above it is computed as the weights are read.
 */
import { attributesKey, dimensionsOf, dtypeOf, type Instruction, isElementwise, type Opcode } from "@hloom/hlo";
import { bitWidth, byteSize, byteWidth, type DType, elementCount, isFloat } from "@hloom/shape";
import { operationCost } from "../../cost.js";
import { loadExpr } from "../../kernel/graph/expr.js";
import { AtomTable, type Index, plus, times } from "../../kernel/graph/index-expr.js";
import { type Elements, isIndexMap, mapIndex } from "../../kernel/graph/index-maps.js";
import { Profile } from "../../kernel/graph/profile.js";
import { isWideType } from "../../kernel/wide-types.js";
import { getOrCreate } from "../../maps.js";
import { splatSource, splatValue } from "../../queries.js";
import { WORD_BITS } from "./bit-fields.js";
import { integerRangeOf, isWithin, type Range } from "./integer-range.js";
import { MIN_NARROWED_BYTES, type WeightMatrix } from "./weight-matrix.js";

/** An op is done at every read only if its operands take less than this share of its own bits. */
const MAX_KEPT_SHARE = 3 / 4;
/** For each weight, in the units of `operationCost`. */
const MAX_PROLOGUE_COST = 64;
const MAX_SEARCHED_OPS = 48;
const MAX_TABLE_LENGTH = 256;
/** Columns share a value only in runs that no vector crosses. */
const MIN_COLUMN_RUN = 16;

const STATIC_VIEWS = new Set<Opcode>(["broadcast", "reshape", "reverse", "slice", "transpose"]);

/** From the outermost, which has the shape of the weights, to the one that reads the source. */
type Views = readonly Instruction[];

/** How elements are kept. Those of fewer than 8 bits are packed in words, along the depth. */
export type Storage =
  | { readonly kind: "as-is" }
  | { readonly kind: "integers"; readonly bits: number; readonly isSigned: boolean }
  /** The codes of a float that is narrower than a byte. */
  | { readonly kind: "codes"; readonly bits: number };

export interface StoredTerm {
  readonly kind: "stored";
  readonly source: Instruction;
  readonly views: Views;
  /** It is clamped to this before it is stored. */
  readonly limits?: Range;
  readonly storage: Storage;
  /** The neighbours along the depth, and along the columns, that share one value. */
  readonly runs: readonly [depth: number, columns: number];
}

/** One array of the shape of the weights. */
export type Term = { readonly bits: number; readonly cost: number } & (
  | StoredTerm
  | { readonly kind: "splat"; readonly scalar: Instruction }
  | { readonly kind: "computed"; readonly op: Instruction; readonly operands: readonly Term[] }
  | { readonly kind: "looked-up"; readonly table: Instruction; readonly position: Term }
);

function primeFactors(whole: number): number[] {
  const factors: number[] = [];
  let rest = whole;
  for (let factor = 2; factor * factor <= rest; factor++)
    for (; rest % factor === 0; rest /= factor) factors.push(factor);
  return rest > 1 ? [...factors, rest] : factors;
}

/** Whether each run of `length` along the depth (axis 0) or the columns (1) is one element behind `views`. */
function repeats(views: Views, matrix: WeightMatrix, axis: number, length: number): boolean {
  const atoms = new AtomTable();
  const probe = (size: number): Index => atoms.index({ kind: "variable" }, 0, size - 1);
  const inRun = probe(length);
  const [depth, column] = [matrix.depth, matrix.columns].map((size, i) =>
    i === axis ? plus(times(probe(size / length), length), inRun) : probe(size),
  );
  const elements: Elements = {
    atoms,
    at: (op, index) => loadExpr({ buffer: 0, dtype: dtypeOf(op), dimensions: dimensionsOf(op) }, index),
  };
  // One view at a time, since the elementwise ops that stand between them keep the index.
  let element = elements.at(views[0], matrix.indexAt(probe(matrix.batch), depth, column));
  for (const view of views)
    if (isIndexMap(view) && element.kind === "load") element = mapIndex(view, element.index, elements);
  return new Profile([inRun], [element]).dtypesAlong(0).length === 0;
}

function findRuns(views: Views, matrix: WeightMatrix): StoredTerm["runs"] {
  const [depth, columns] = [matrix.depth, matrix.columns].map((size, axis) => {
    if (size === 1 || repeats(views, matrix, axis, size)) return size;
    let [run, refused] = [1, 0];
    for (const factor of primeFactors(size)) {
      if (factor !== refused && repeats(views, matrix, axis, run * factor)) run *= factor;
      else refused = factor;
    }
    return run;
  });
  return [depth, columns === matrix.columns || columns % MIN_COLUMN_RUN === 0 ? columns : 1];
}

/** A model's layers ask the same few questions. */
const knownRuns = new Map<string, StoredTerm["runs"]>();
const MAX_KNOWN_RUNS = 256;

function runsOf(views: Views, matrix: WeightMatrix): StoredTerm["runs"] {
  if (!views.some(({ opcode }) => opcode === "broadcast")) return [1, 1];
  if (knownRuns.size >= MAX_KNOWN_RUNS) knownRuns.clear();
  const steps = views.map((view) => [attributesKey(view, String), dimensionsOf(view), dimensionsOf(view.operands[0])]);
  return getOrCreate(knownRuns, JSON.stringify([matrix, steps]), () => findRuns(views, matrix));
}

function storageFor(dtype: DType, range: Range | undefined, fitsWords: (bits: number) => boolean): Storage {
  const widths = [1, 2, 4, 8, 16].filter((bits) => bits < 8 * byteWidth(dtype) && (bits >= 8 || fitsWords(bits)));
  for (const bits of widths) {
    if (range && isWithin(range, [0, 2 ** bits - 1])) return { kind: "integers", bits, isSigned: false };
    if (range && isWithin(range, [-(2 ** (bits - 1)), 2 ** (bits - 1) - 1]))
      return { kind: "integers", bits, isSigned: true };
    if (isFloat(dtype) && bits === bitWidth(dtype)) return { kind: "codes", bits };
  }
  return { kind: "as-is" };
}

/** The table of a gather that takes single elements from a short list, as a codebook's does. */
function tableOf(op: Instruction): Instruction | undefined {
  if (op.opcode !== "gather" || op.offsetDims.length > 0 || op.startIndexMap.length !== 1) return undefined;
  const [table] = op.operands;
  const sizes = dimensionsOf(table);
  return sizes.length === 1 && sizes[0] <= MAX_TABLE_LENGTH ? table : undefined;
}

class Cutter {
  #opsLeft = MAX_SEARCHED_OPS;

  constructor(private readonly matrix: WeightMatrix) {}

  cut(source: Instruction, views: Views): Term {
    const scalar = splatValue(source) !== undefined && splatSource(source);
    if (scalar) return { kind: "splat", scalar, bits: 0, cost: 0 };
    if (STATIC_VIEWS.has(source.opcode)) return this.cut(source.operands[0], [...views, source]);
    const stored = this.#stored(source, views);
    const deeper = this.#opsLeft-- > 0 ? this.#fromOperands(source, views, stored) : undefined;
    return deeper && deeper.bits < MAX_KEPT_SHARE * stored.bits && deeper.cost <= MAX_PROLOGUE_COST ? deeper : stored;
  }

  #stored(source: Instruction, views: Views, limits?: Range): Term & StoredTerm {
    const runs = runsOf(views, this.matrix);
    const fitsWords = (bits: number) => runs[0] === 1 && this.matrix.innerDepth % (WORD_BITS / bits) === 0;
    const storage = storageFor(dtypeOf(source), limits ?? integerRangeOf(source), fitsWords);
    const bits = (storage.kind === "as-is" ? 8 * byteWidth(dtypeOf(source)) : storage.bits) / elementCount(runs);
    return { kind: "stored", source, views, limits, storage, runs, bits, cost: 1 / runs[0] };
  }

  #fromOperands(op: Instruction, views: Views, { runs }: StoredTerm): Term | undefined {
    const table = tableOf(op);
    if (table) {
      const [, indices] = op.operands;
      const squeezed: Instruction = { ...op, opcode: "reshape", operands: [indices] };
      const limits: Range = [0, dimensionsOf(table)[0] - 1];
      if (bitWidth(dtypeOf(indices)) < 8 || (dtypeOf(indices) === "s8" && limits[1] > 127)) return undefined;
      const position = this.#stored(indices, [...views, squeezed], limits);
      return { kind: "looked-up", table, position, bits: position.bits, cost: position.cost + 1 };
    }
    if (!isElementwise(op) || op.operands.some((operand) => isWideType(dtypeOf(operand)))) return undefined;
    const operands = op.operands.map((operand) => this.cut(operand, views));
    const total = (part: "bits" | "cost"): number => operands.reduce((sum, operand) => sum + operand[part], 0);
    const cost = total("cost") + operationCost(op.opcode, dtypeOf(op)) / runs[0];
    return { kind: "computed", op, operands, bits: total("bits"), cost };
  }
}

export function storedTerms(term: Term): StoredTerm[] {
  if (term.kind === "computed") return term.operands.flatMap(storedTerms);
  if (term.kind === "looked-up") return storedTerms(term.position);
  return term.kind === "stored" ? [term] : [];
}

/** How to keep `weights` in fewer bits than their dtype has, if that can be done and is worth it. */
export function narrowFormOf(weights: Instruction, matrix: WeightMatrix): Term | undefined {
  if (byteSize(weights.shape) < MIN_NARROWED_BYTES) return undefined;
  const term = new Cutter(matrix).cut(weights, []);
  const saves = term.bits < MAX_KEPT_SHARE * 8 * byteWidth(dtypeOf(weights));
  // Without an element for each weight it is a broadcast, which costs nothing as it is.
  return saves && storedTerms(term).some(({ runs }) => elementCount(runs) === 1) ? term : undefined;
}
