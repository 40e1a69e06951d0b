import {
  type Attribute,
  integerAttribute,
  integersAttribute,
  type Operation,
  type Region,
  type Value,
} from "../mlir/ir.js";
import type { Argument, OperationParts, Parser } from "./parser.js";

type Form = (parser: Parser, parts: OperationParts) => void;

/** The attribute that a keyword of the common form stands for, by op. */
const KEYWORDS: Readonly<Record<string, string>> = {
  "broadcast sizes": "broadcast_sizes",
  "broadcast_in_dim dims": "broadcast_dimensions",
  "concatenate dim": "dimension",
  "dot precision": "precision_config",
  "dot_general precision": "precision_config",
  "dynamic_broadcast_in_dim dims": "broadcast_dimensions",
  "dynamic_iota dim": "iota_dimension",
  "dynamic_slice sizes": "slice_sizes",
  "einsum config": "einsum_config",
  "fft length": "fft_length",
  "fft type": "fft_type",
  "get_dimension_size dim": "dimension",
  "iota dim": "iota_dimension",
  "pad high": "edge_padding_high",
  "pad interior": "interior_padding",
  "pad low": "edge_padding_low",
  "reverse dims": "dimensions",
  "rng distribution": "rng_distribution",
  "rng_bit_generator algorithm": "rng_algorithm",
  "set_dimension_size dim": "dimension",
  "transpose dims": "permutation",
  "unary_einsum config": "einsum_config",
};

const WINDOW_KEYWORDS: Readonly<Record<string, string>> = {
  stride: "window_strides",
  pad: "padding",
  lhs_dilate: "lhs_dilation",
  rhs_dilate: "rhs_dilation",
  reverse: "window_reversal",
};

/** Reads what follows the name of an op that is not in generic form. */
export function parsePrettyForm(parser: Parser, name: string, parts: OperationParts): void {
  const form = FORMS_BY_NAME.get(name);
  if (form) form(parser, parts);
  else if (name.startsWith("sdy.")) shardingAnnotation(parser, parts);
  else {
    const item = () => commonItem(parser, name, parts);
    if (parser.accept("(")) parser.listUntil(")", item);
    else if (parser.peek() !== ":" && parser.peek() !== "{") parser.separated(item);
    types(parser, parts);
  }
}

/** Most ops are a list of operands and of `keyword = value`. */
function commonItem(parser: Parser, name: string, { operands, attributes }: OperationParts): void {
  if (parser.peek() === "%") {
    operands.push(parser.operand());
    return;
  }
  const keyword = parser.identifier("an operand or a keyword");
  if (name === "compare") {
    attributes.set(operands.length === 0 ? "comparison_direction" : "compare_type", { kind: "enum", value: keyword });
    return;
  }
  parser.expect("=");
  if (keyword === "format") {
    const [exponent, mantissa] = parser
      .require(/e\d{1,9}m\d{1,9}/y, "a format such as e5m10")
      .slice(1)
      .split("m");
    attributes.set("exponent_bits", integerAttribute(Number(exponent)));
    attributes.set("mantissa_bits", integerAttribute(Number(mantissa)));
  } else if (keyword === "batching_dims" || keyword === "contracting_dims") {
    const role = keyword.replace("_dims", "_dimensions");
    attributes.set(`lhs_${role}`, parser.bareAttribute());
    parser.expect("x");
    attributes.set(`rhs_${role}`, parser.bareAttribute());
  } else attributes.set(KEYWORDS[`${name} ${keyword}`] ?? keyword, parser.bareAttribute());
}

/** A function type; or `a, b -> c`; or a list whose last type is the result's. */
function types(parser: Parser, parts: OperationParts): void {
  parser.optionalDictionary(parts.attributes);
  const start = parser.position;
  parser.expect(":");
  if (parser.peek() === "(") {
    parser.position = start;
    parser.signature(parts);
  } else {
    const listed = parser.separated(() => parser.type());
    parts.resultTypes = parser.accept("->") ? parser.resultTypes() : listed.slice(-1);
  }
}

const bareOperands = (parser: Parser): Value[] =>
  parser.peek() === "%" ? parser.separated(() => parser.operand()) : [];

function keywordAttributes(parser: Parser, parts: OperationParts): void {
  if (parser.acceptKeyword("attributes")) parser.dictionary(parts.attributes);
}

const callTo =
  (attribute: string): Form =>
  (parser, parts) => {
    parts.attributes.set(attribute, { kind: "symbol", value: parser.symbol() });
    parts.operands = parser.operands();
    parser.signature(parts);
  };

function module(parser: Parser, parts: OperationParts): void {
  if (parser.peek() === "@") parts.attributes.set("sym_name", { kind: "string", value: parser.symbol() });
  keywordAttributes(parser, parts);
  parts.regions.push(parser.region());
}

function func(parser: Parser, parts: OperationParts): void {
  const { attributes } = parts;
  const dictionaries = (all: readonly (Map<string, Attribute> | undefined)[]): Attribute => ({
    kind: "array",
    elements: all.map((entries) => ({ kind: "dictionary", entries: entries ?? new Map() })),
  });
  const visibility = parser.match(/(?:public|private|nested)\b/y);
  if (visibility) attributes.set("sym_visibility", { kind: "string", value: visibility });
  attributes.set("sym_name", { kind: "string", value: parser.symbol() });
  const args = parser.list("(", ")", (): Argument => {
    if (parser.peek() === "%") return parser.argument();
    return { name: "", value: { type: parser.type() }, attributes: parser.optionalDictionary() };
  });
  attributes.set("arg_attrs", dictionaries(args.map((argument) => argument.attributes)));
  const results = !parser.accept("->")
    ? []
    : parser.accept("(")
      ? parser.listUntil(")", () => ({ type: parser.type(), entries: parser.optionalDictionary() }))
      : [{ type: parser.type(), entries: undefined }];
  attributes.set("res_attrs", dictionaries(results.map(({ entries }) => entries)));
  attributes.set("function_type", {
    kind: "type",
    type: { kind: "function", inputs: args.map(({ value }) => value.type), results: results.map(({ type }) => type) },
  });
  keywordAttributes(parser, parts);
  // An op that follows would otherwise be read as if it stood after a declaration.
  if (parser.peek() === "{" || parser.atOpOfBody()) parts.regions.push(parser.region(args));
}

function terminator(parser: Parser, parts: OperationParts): void {
  parser.optionalDictionary(parts.attributes);
  parts.operands = bareOperands(parser);
  parser.optionalDictionary(parts.attributes);
  if (parts.operands.length === 0) return;
  parser.expect(":");
  const start = parser.start();
  const types = parser.separated(() => parser.type());
  parser.checkOperandTypes(parts.operands, types, start);
}

function constant(parser: Parser, parts: OperationParts): void {
  if (parser.accept("(")) {
    parser.expect(")");
    if (parser.accept("<")) {
      parser.dictionary(parts.attributes);
      parser.expect(">");
    }
    parser.signature(parts);
    return;
  }
  parser.optionalDictionary(parts.attributes);
  const start = parser.start();
  const value = parser.attribute();
  if (value.kind !== "elements") throw parser.error("Expected the elements of a tensor, such as dense<1.0>", start);
  parts.attributes.set("value", value);
  parts.resultTypes = [value.type];
}

function slice(parser: Parser, parts: OperationParts): void {
  parts.operands = [parser.operand()];
  const ranges = parser.list("[", "]", () => {
    const start = parser.integer();
    parser.expect(":");
    return [start, parser.integer(), parser.accept(":") ? parser.integer() : 1];
  });
  for (const [i, name] of ["start_indices", "limit_indices", "strides"].entries()) {
    parts.attributes.set(name, integersAttribute(ranges.map((range) => range[i])));
  }
  types(parser, parts);
}

function convolution(parser: Parser, parts: OperationParts): void {
  parts.operands = parser.operands();
  parser.expectKeyword("dim_numbers");
  parser.expect("=");
  parts.attributes.set("dimension_numbers", parser.convolutionLabels());
  parser.expect(",");
  parser.expectKeyword("window");
  parser.expect("=");
  parser.list("{", "}", () => {
    const keyword = parser.require(/(?:stride|pad|lhs_dilate|rhs_dilate|reverse)\b/y, "a field of a window");
    parser.expect("=");
    parts.attributes.set(WINDOW_KEYWORDS[keyword], parser.bareAttribute());
  });
  parser.signature(parts);
}

function reduce(parser: Parser, parts: OperationParts): void {
  const pairs = parser.separated(() => {
    parser.expect("(");
    const input = parser.operand();
    parser.expectKeyword("init");
    parser.expect(":");
    const init = parser.operand();
    parser.expect(")");
    return { input, init };
  });
  parts.operands = [...pairs.map(({ input }) => input), ...pairs.map(({ init }) => init)];
  const line = parser.currentLine();
  const applied = parser.acceptKeyword("applies") ? parser.identifier("an op") : undefined;
  parser.expectKeyword("across");
  parser.expectKeyword("dimensions");
  parser.expect("=");
  parts.attributes.set("dimensions", parser.bareAttribute());
  parser.signature(parts);
  if (applied) {
    parts.regions.push(binaryRegion(applied, pairs[0].init, line));
    return;
  }
  parser.expectKeyword("reducer");
  const declared = pairs.map(() => {
    parser.expect("(");
    const accumulator = parser.argument();
    parser.expect(",");
    const element = parser.argument();
    parser.expect(")");
    return { accumulator, element };
  });
  parts.regions.push(parser.region([...declared.map((d) => d.accumulator), ...declared.map((d) => d.element)]));
}

/** The region that `applies stablehlo.add` stands for. */
function binaryRegion(name: string, { type }: Value, line: number): Region {
  const operands = [{ type }, { type }];
  const apply: Operation = { name, operands, results: [{ type }], attributes: new Map(), regions: [], line };
  return {
    arguments: operands,
    operations: [apply, { ...apply, name: "stablehlo.return", operands: apply.results, results: [] }],
  };
}

function whileLoop(parser: Parser, parts: OperationParts): void {
  const start = parser.start();
  const names = parser.list("(", ")", () => {
    const name = parser.valueName();
    parser.expect("=");
    parts.operands.push(parser.operand());
    return name;
  });
  parts.resultTypes = parser.accept(":") ? parser.separated(() => parser.type()) : [];
  if (parts.resultTypes.length !== names.length) {
    throw parser.error(`Expected the types of ${names.length} operands, found ${parts.resultTypes.length}`, start);
  }
  keywordAttributes(parser, parts);
  for (const keyword of ["cond", "do"]) {
    parser.expectKeyword(keyword);
    parts.regions.push(parser.region(names.map((name, i) => ({ name, value: { type: parts.resultTypes[i] } }))));
  }
}

function scan(parser: Parser, parts: OperationParts): void {
  const inputs = parser.operands();
  parser.expectKeyword("inits");
  parts.operands = [...inputs, ...parser.operands()];
  parser.expectKeyword("dimension");
  parser.expect("=");
  parts.attributes.set("dimension", integerAttribute(parser.integer()));
  keywordAttributes(parser, parts);
  parts.regions.push(parser.region());
  parser.signature(parts);
}

function optimizationBarrier(parser: Parser, parts: OperationParts): void {
  parser.optionalDictionary(parts.attributes);
  if (parser.accept("()")) return;
  parts.operands = bareOperands(parser);
  parser.expect(":");
  parts.resultTypes = parser.separated(() => parser.type());
}

/** Shardings say nothing on one device: `sdy.reshard %x <@mesh, [{"a"}]> : type`. */
function shardingAnnotation(parser: Parser, parts: OperationParts): void {
  while (!parser.accept(":")) {
    if (parser.peek() === "%") parts.operands.push(parser.operand());
    else parser.skipGroup();
  }
  const type = parser.type();
  parts.resultTypes = parts.name === "sdy.sharding_group" ? [] : [type];
}

/** `sdy.manual_computation(%x) in_shardings=[...] manual_axes={...} (%y: type) {...} : signature`. */
function shardedComputation(parser: Parser, parts: OperationParts): void {
  if (parser.peek() === "<") parser.skipGroup();
  parts.operands = parser.operands();
  while (parser.match(/\w+\s*=/y)) parser.skipGroup();
  parts.regions.push(parser.region(parser.list("(", ")", () => parser.argument())));
  parser.signature(parts);
}

const FORMS: Readonly<Record<string, Form>> = {
  module,
  func,
  return: terminator,
  call: callTo("callee"),
  custom_call: callTo("call_target_name"),
  constant,
  "arith.constant": constant,
  "chlo.constant": constant,
  "sdy.constant": constant,
  slice,
  convolution,
  reduce,
  while: whileLoop,
  scan,
  "chlo.scan": scan,
  optimization_barrier: optimizationBarrier,
  "sdy.manual_computation": shardedComputation,
  "sdy.named_computation": shardedComputation,
  "sdy.mesh": (parser) => {
    parser.symbol();
    parser.expect("=");
    parser.skipGroup();
    parser.optionalDictionary();
  },
  composite: (parser, parts) => {
    parts.attributes.set("name", { kind: "string", value: parser.string() });
    parts.operands = bareOperands(parser);
    if (parser.accept("(")) parser.listUntil(")", () => parts.regions.push(parser.region()));
    parser.signature(parts);
  },
  get_tuple_element: (parser, parts) => {
    parts.operands = [parser.operand()];
    parser.expect("[");
    parts.attributes.set("index", integerAttribute(parser.integer()));
    parser.expect("]");
    types(parser, parts);
  },
  "tensor.cast": cast,
  "builtin.unrealized_conversion_cast": cast,
};

const FORMS_BY_NAME = new Map(Object.entries(FORMS));

function cast(parser: Parser, parts: OperationParts): void {
  parts.operands = bareOperands(parser);
  parser.expect(":");
  parser.separated(() => parser.type());
  parser.expectKeyword("to");
  parts.resultTypes = parser.separated(() => parser.type());
}
