/** Lays out a product of 8-bit integers for a target that multiplies and sums four at once, unsigned by signed. */
import { ComputationBuilder, dimensionsOf, dtypeOf, type Instruction, type Opcode } from "@hloom/hlo";
import { arrayShape, elementCount, flattenLiteral } from "@hloom/shape";
import { addition } from "../expanders/addition.js";
import { BYTES_IN_WORD } from "../kernel/lower/byte-words.js";
import { freeDimensions } from "../kernel/templates/contraction.js";
import { barrier } from "./laid-out.js";
import { inversePermutation } from "./layout-normalization.js";
import { fromPanels, toPanels, WeightMatrix } from "./weights/weight-matrix.js";

type Product = Instruction<"dot" | "convolution">;
type ByteType = "s8" | "u8";

const MOVES = new Set<Opcode>(["broadcast", "dynamic-slice", "reshape", "reverse", "slice", "transpose"]);
const OPPOSITE = { s8: "u8", u8: "s8" } as const;
/** Moves a value into the other type's range. */
const SHIFTS = { s8: 128, u8: -128 } as const;

const isZero = (op: Instruction): boolean =>
  op.opcode === "constant" && Number(flattenLiteral(op.literal)[0].data[0]) === 0;

/** The type that `operand` was widened from, if it is one of bytes. */
function byteTypeOf(operand: Instruction): ByteType | undefined {
  let source = operand;
  while (MOVES.has(source.opcode) || (source.opcode === "pad" && isZero(source.operands[1])))
    [source] = source.operands;
  const dtype = source.opcode === "convert" ? dtypeOf(source.operands[0]) : undefined;
  return dtype === "s8" || dtype === "u8" ? dtype : undefined;
}

export const isByteProduct = (op: Product): boolean =>
  dtypeOf(op) === "s32" && WeightMatrix.of(op).innerDepth % BYTES_IN_WORD === 0 && op.operands.every(byteTypeOf);

/** What `view` makes of `bytes`, widened. It is a `call`, so that the product's kernel reads the bytes themselves. */
function widenedInKernel(
  builder: ComputationBuilder,
  bytes: Instruction,
  name: string,
  view: (inner: ComputationBuilder, stored: Instruction) => Instruction,
): Instruction {
  const inner = new ComputationBuilder();
  const root = inner.convert(view(inner, inner.parameter(0, bytes.shape)), "s32");
  return builder.add({ opcode: "call", toApply: inner.build(name, root) }, [barrier(builder, bytes)]);
}

/** The sum of each column of the rhs, in the shape of the product. */
function columnSums(builder: ComputationBuilder, op: Product, arranged: Instruction, factor: number): Instruction {
  const [batch, , columns] = dimensionsOf(arranged);
  const sums = builder.add({ opcode: "reduce", dimensions: [1], toApply: addition("s32") }, [
    arranged,
    builder.splat("s32", [], 0),
  ]);
  const scaled = builder.binary("multiply", sums, builder.splatLike(sums, factor));
  const rows = elementCount(dimensionsOf(op)) / (batch * columns);
  // A convolution's groups are among its features.
  const spread =
    op.opcode === "dot"
      ? builder.broadcast(scaled, [batch, rows, columns], [0, 2])
      : builder.broadcast(scaled, [rows, batch, columns], [1, 2]);
  return builder.reshape(spread, dimensionsOf(op));
}

/**
 * The lhs runs along the depth, and each word of a panel of `width` columns holds four steps of one column. Where both
 * have one signedness the lhs is shifted into the other, and what that adds to the sums is taken off again.
 */
export function packByteProduct(builder: ComputationBuilder, op: Product, width: number): Instruction {
  const [lhs, rhs] = op.operands;
  const [lhsType, rhsType] = op.operands.map(byteTypeOf) as ByteType[];
  const shift = lhsType === rhsType ? SHIFTS[lhsType] : 0;

  const rank = dimensionsOf(lhs).length;
  const order =
    op.opcode === "dot"
      ? [...op.lhsBatchDims, ...freeDimensions(rank, op.lhsBatchDims, op.lhsContractingDims), ...op.lhsContractingDims]
      : freeDimensions(rank);
  const shifted = shift ? builder.binary("add", lhs, builder.splatLike(lhs, shift)) : lhs;
  const rows = builder.convert(builder.transpose(shifted, order), OPPOSITE[rhsType]);

  const matrix = WeightMatrix.of(op);
  const arranged = matrix.arrange(builder, rhs);
  const panels = toPanels(builder, builder.convert(arranged, rhsType), width);
  const [batch, count, depth] = dimensionsOf(panels);
  const swap = [0, 1, 2, 4, 3];
  const words = builder.transpose(
    builder.reshape(panels, [batch, count, depth / BYTES_IN_WORD, BYTES_IN_WORD, width]),
    swap,
  );

  const operands = [
    widenedInKernel(builder, rows, `${op.name}.rows`, (inner, stored) =>
      inner.transpose(stored, inversePermutation(order)),
    ),
    widenedInKernel(builder, words, `${op.name}.words`, (inner, stored) => {
      const restored = inner.reshape(inner.transpose(stored, swap), dimensionsOf(panels));
      return matrix.restore(inner, fromPanels(inner, restored, matrix.columns));
    }),
  ];
  const product = builder.append({ ...op, operands, shape: arrayShape("s32", dimensionsOf(op)) });
  return shift ? builder.binary("subtract", product, columnSums(builder, op, arranged, shift)) : product;
}
