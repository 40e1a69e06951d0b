import { type Attribute, integerAttribute, type Location, type Type } from "../mlir/ir.js";
import { tupleType } from "../mlir/types.js";
import type { EntryReader } from "./entry-reader.js";

/** By the code with which a dialect starts the encoding of an attribute or a type. */
export type Decoders<T> = Readonly<Record<number, ((reader: EntryReader) => T) | undefined>>;

type AttributeDecoder = (reader: EntryReader) => Attribute;

const enumeration =
  (...cases: string[]): AttributeDecoder =>
  (reader) =>
    reader.enumeration(cases);

const comparisonDirection = enumeration("EQ", "NE", "GE", "GT", "LE", "LT");
const comparisonType = enumeration("NOTYPE", "FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED");
const fftType = enumeration("FFT", "IFFT", "RFFT", "IRFFT");
const precision = enumeration("DEFAULT", "HIGH", "HIGHEST");
const rngAlgorithm = enumeration("DEFAULT", "THREE_FRY", "PHILOX");
const rngDistribution = enumeration("INVALID", "UNIFORM", "NORMAL");
const transpose = enumeration("TRANSPOSE_INVALID", "NO_TRANSPOSE", "TRANSPOSE", "ADJOINT");

/** Fields in order, between spaces. A plural is a list of integers, a `_type` is a type, and the rest are integers. */
const struct =
  (fields: string): AttributeDecoder =>
  (reader) => {
    const read = (field: string): Attribute => {
      if (/(?:dims|dimensions|indices|map)$/.test(field)) return reader.integers();
      return field.endsWith("_type")
        ? { kind: "type", type: reader.type() }
        : integerAttribute(reader.data.signedVarint());
    };
    return { kind: "dictionary", entries: new Map(fields.split(" ").map((field) => [field, read(field)])) };
  };

const outputOperandAlias = struct("output_tuple_indices operand_index operand_tuple_indices");
const string: AttributeDecoder = (reader) => ({ kind: "string", value: reader.string() });
const type: AttributeDecoder = (reader) => ({ kind: "type", type: reader.type() });

const location =
  (read: (reader: EntryReader) => Location): AttributeDecoder =>
  (reader) => ({ kind: "location", location: read(reader) });

const fusedLocation = location((reader) => ({ parts: reader.data.list(() => reader.location()) }));

const BUILTIN_ATTRIBUTES: Decoders<Attribute> = {
  0: (reader) => reader.array(),
  1: (reader) => reader.dictionary(),
  2: string,
  3: string,
  4: (reader) => ({ kind: "symbol", value: reader.text() }),
  6: type,
  7: () => ({ kind: "unit" }),
  8: (reader) => reader.number(),
  9: (reader) => reader.number(),
  10: location((reader) => ({ parts: [reader.location(), reader.location()] })),
  11: location((reader) => ({
    file: reader.text(),
    line: reader.data.varint(),
    column: reader.data.varint(),
    parts: [],
  })),
  12: fusedLocation,
  13: fusedLocation,
  14: location((reader) => ({ name: reader.text(), parts: [reader.location()] })),
  15: location(() => ({ parts: [] })),
  16: (reader) => reader.denseResource(),
  17: (reader) => reader.denseArray(),
  18: (reader) => reader.denseElements(),
  22: location((reader) => {
    const file = reader.text();
    const [line, column] = reader.data.list(() => reader.data.varint());
    return { file, line, column, parts: [] };
  }),
};

const VHLO_ATTRIBUTES: Decoders<Attribute> = {
  1: (reader) => reader.array(),
  2: (reader) => ({ kind: "bool", value: reader.data.varint() !== 0 }),
  3: comparisonDirection,
  4: comparisonType,
  5: (reader) => integerAttribute(reader.data.varint()),
  6: (reader) => reader.dictionary(),
  7: fftType,
  8: (reader) => reader.number(),
  9: (reader) => reader.number(),
  10: outputOperandAlias,
  11: precision,
  12: rngAlgorithm,
  13: rngDistribution,
  14: string,
  15: (reader) => reader.denseElements(),
  16: transpose,
  17: type,
};

const STABLEHLO_ATTRIBUTES: Decoders<Attribute> = {
  1: struct("handle type"),
  2: comparisonDirection,
  3: comparisonType,
  4: struct(
    "input_batch_dimension input_feature_dimension input_spatial_dimensions " +
      "kernel_input_feature_dimension kernel_output_feature_dimension kernel_spatial_dimensions " +
      "output_batch_dimension output_feature_dimension output_spatial_dimensions",
  ),
  5: struct("lhs_batching_dimensions rhs_batching_dimensions lhs_contracting_dimensions rhs_contracting_dimensions"),
  6: fftType,
  7: struct(
    "offset_dims collapsed_slice_dims operand_batching_dims start_indices_batching_dims start_index_map index_vector_dim",
  ),
  8: precision,
  9: rngAlgorithm,
  10: rngDistribution,
  11: struct(
    "update_window_dims inserted_window_dims input_batching_dims scatter_indices_batching_dims " +
      "scatter_dims_to_operand_dims index_vector_dim",
  ),
  12: transpose,
  14: outputOperandAlias,
  15: struct(
    "lhs_precision_type rhs_precision_type accumulation_type lhs_component_count rhs_component_count " +
      "num_primitive_operations",
  ),
};

export const ATTRIBUTE_DECODERS: ReadonlyMap<string, Decoders<Attribute>> = new Map([
  ["builtin", BUILTIN_ATTRIBUTES],
  ["chlo", { 0: comparisonDirection, 1: comparisonType }],
  ["stablehlo", STABLEHLO_ATTRIBUTES],
  ["vhlo", VHLO_ATTRIBUTES],
]);

/** Types that have no fields, by their codes. */
const named = (codes: Record<string, number>): Decoders<Type> =>
  Object.fromEntries(Object.entries(codes).map(([name, code]) => [code, () => ({ kind: "named", name })]));

const complex = (reader: EntryReader): Type => ({ kind: "named", name: `complex<${reader.elementType()}>` });
const func = (reader: EntryReader): Type => ({ kind: "function", inputs: reader.types(), results: reader.types() });
const tuple = (reader: EntryReader): Type => tupleType(reader.types());
const token = (): Type => ({ kind: "token" });
const unrankedTensor = (reader: EntryReader): Type => ({ kind: "tensor", element: reader.elementType() });

function tensorWithEncoding(reader: EntryReader): Type {
  reader.attribute();
  return reader.tensor();
}

const BUILTIN_TYPES: Decoders<Type> = {
  ...named({ index: 1, bf16: 3, f16: 4, f32: 5, f64: 6, none: 12, tf32: 21, f8E5M2: 22, f8E4M3: 23, f8E4M3FN: 24 }),
  ...named({ f8E5M2FNUZ: 25, f8E4M3FNUZ: 26, f8E4M3B11FNUZ: 27, f8E3M4: 28, f4E2M1FN: 29, f8E8M0FNU: 32 }),
  ...named({ f6E2M3FN: 30, f6E3M2FN: 31 }),
  0: ({ data }) => {
    const widthAndSign = data.varint();
    return { kind: "named", name: `${data.entry(["i", "si", "ui"], "signs", widthAndSign & 3)}${widthAndSign >> 2}` };
  },
  2: func,
  9: complex,
  13: (reader) => reader.tensor(),
  14: tensorWithEncoding,
  15: tuple,
  18: unrankedTensor,
};

const VHLO_TYPES: Decoders<Type> = {
  ...named({ i1: 0, i2: 31, i4: 10, i8: 11, i16: 12, i32: 13, i64: 14, index: 9, none: 33 }),
  ...named({ ui2: 32, ui4: 15, ui8: 16, ui16: 17, ui32: 18, ui64: 19 }),
  ...named({ bf16: 2, f16: 3, f32: 4, f64: 5, tf32: 34, f8E4M3FN: 6, f8E5M2: 7, f8E4M3FNUZ: 27, f8E5M2FNUZ: 28 }),
  ...named({ f8E4M3B11FNUZ: 29, f8E4M3: 35, f8E3M4: 36, f4E2M1FN: 37, f6E2M3FN: 38, f6E3M2FN: 39, f8E8M0FNU: 40 }),
  ...named({ "!quant.uniform": 24, "!quant.uniform (per axis)": 30, memref: 41, "!stablehlo.future": 42 }),
  1: complex,
  8: func,
  20: (reader) => reader.tensor(),
  21: tensorWithEncoding,
  22: token,
  23: tuple,
  25: unrankedTensor,
};

export const TYPE_DECODERS: ReadonlyMap<string, Decoders<Type>> = new Map([
  ["builtin", BUILTIN_TYPES],
  ["stablehlo", { 0: token }],
  ["vhlo", VHLO_TYPES],
]);
