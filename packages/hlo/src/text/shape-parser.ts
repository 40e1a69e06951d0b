import { arrayShape, DTYPES, isDType, type Layout, LIMITS, type Shape, TOKEN_SHAPE, tupleShape } from "@hloom/shape";
import type { ProgramShape } from "../ir/module.js";
import type { Scanner } from "./scanner.js";

/** An array's shape as printers spell it. Without a layout, nothing may follow that could turn out to be one. */
const PLAIN_ARRAY = /[a-z]\w*\[[\d,]*\](?:\{[\d,]*\}|(?!\s*[{/]))/y;

/** Whether a shape stands at the cursor, where a name or an opcode could too. */
const atShape = (scanner: Scanner): boolean => scanner.text[scanner.wordEnd()] === "[" || scanner.at("(");

/** A program spells few distinct shapes, each many times. */
function parsePlainArray(scanner: Scanner): Shape | undefined {
  const start = scanner.skipSpace();
  PLAIN_ARRAY.lastIndex = start;
  if (!PLAIN_ARRAY.test(scanner.text)) return undefined;
  const end = PLAIN_ARRAY.lastIndex;
  const spelling = scanner.text.slice(start, end);
  const known = scanner.shapes.get(spelling);
  if (known) {
    scanner.position = end;
    return known;
  }
  const shape = parseArray(scanner);
  if (scanner.position === end) scanner.shapes.set(spelling, shape);
  return shape;
}

export const parseOptionalShape = (scanner: Scanner): Shape | undefined =>
  parsePlainArray(scanner) ?? (atShape(scanner) ? parseShape(scanner) : undefined);

export function parseShape(scanner: Scanner, depth = 0): Shape {
  if (!scanner.at("(")) return parsePlainArray(scanner) ?? parseArray(scanner);
  if (depth === LIMITS.tupleDepth) throw scanner.error(`tuples nest more than ${depth} deep`, scanner.position);
  return tupleShape(scanner.list("(", ")", () => parseShape(scanner, depth + 1)));
}

function parseArray(scanner: Scanner): Shape {
  const start = scanner.skipSpace();
  const dtype = scanner.word("a shape");
  if (!scanner.at("[")) throw scanner.expected("a shape, such as f32[2,3]", start);
  const dimensions = scanner.list("[", "]", () => parseDimension(scanner));
  if (dimensions.length > LIMITS.rank) {
    throw scanner.error(`expected an array of rank at most ${LIMITS.rank}, found rank ${dimensions.length}`, start);
  }
  if (dtype === "token" && dimensions.length === 0) return TOKEN_SHAPE;
  if (!isDType(dtype)) {
    const message = `the element type ${dtype} is not implemented. Those that are: ${DTYPES.join(", ")}`;
    throw scanner.error(message, start, "UNIMPLEMENTED");
  }
  const layout = parseLayout(scanner);
  return arrayShape(dtype, dimensions, dimensions.length > 0 || layout?.minorToMajor.length ? layout : undefined);
}

function parseDimension(scanner: Scanner): number {
  if (scanner.atDigit()) return scanner.integer();
  if (!scanner.at("<=") && !scanner.at("?")) throw scanner.expected("the size of a dimension");
  const message = "dynamic dimensions are not implemented. Export the program with static shapes";
  throw scanner.error(message, scanner.position, "UNIMPLEMENTED");
}

/** Reads the order of the dimensions, and passes over tiles, memory spaces and the like. */
function parseLayout(scanner: Scanner): Layout | undefined {
  const start = scanner.position;
  if (!scanner.accept("{")) return undefined;
  // After a signature or in a tuple literal, a brace opens something else.
  const touchesShape = scanner.position === start + 1;
  if (!scanner.atDigit() && !scanner.at(":") && !(touchesShape && scanner.at("}"))) {
    scanner.position = start;
    return undefined;
  }
  const minorToMajor: number[] = [];
  if (scanner.atDigit()) {
    do minorToMajor.push(scanner.integer());
    while (scanner.accept(","));
  }
  if (scanner.at(":")) {
    scanner.position = start;
    scanner.bracketed("{", "}");
  } else scanner.expect("}");
  return { minorToMajor };
}

/** `(f32[2], s32[]) -> f32[2]`, in which a parameter may have a name. */
export function parseProgramShape(scanner: Scanner): ProgramShape {
  const parameters = scanner.list("(", ")", () => {
    if (!atShape(scanner)) {
      scanner.name("a parameter");
      scanner.expect(":");
    }
    return parseShape(scanner);
  });
  scanner.expect("->");
  return { parameters, result: parseShape(scanner) };
}
