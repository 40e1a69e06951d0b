import { arrayShape, DTYPES, isDType, type Layout, type Shape, TOKEN_SHAPE, tupleShape } from "@hloom/shape";
import type { ProgramShape } from "../ir/module.js";
import type { Scanner } from "./scanner.js";

const MAX_TUPLE_DEPTH = 100; // Code over shapes is recursive.

/** Whether a shape stands at the cursor, where a name or an opcode could too. */
export const atShape = (scanner: Scanner): boolean => scanner.text[scanner.wordEnd()] === "[" || scanner.at("(");

export function parseShape(scanner: Scanner, depth = 0): Shape {
  const start = scanner.skipSpace();
  if (scanner.at("(")) {
    if (depth === MAX_TUPLE_DEPTH) throw scanner.error(`tuples nest more than ${MAX_TUPLE_DEPTH} deep`, start);
    return tupleShape(scanner.list("(", ")", () => parseShape(scanner, depth + 1)));
  }
  const dtype = scanner.word("a shape");
  if (!scanner.at("[")) throw scanner.expected("a shape, such as f32[2,3]", start);
  const dimensions = scanner.list("[", "]", () => parseDimension(scanner));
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
