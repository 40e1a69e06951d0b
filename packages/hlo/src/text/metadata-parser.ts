import type { RawMetadata, StackFrameTables } from "../source-locations.js";
import type { Scanner } from "./scanner.js";

/** Reads `{a=1 b="c"}`. `field` reads a value and returns true, or leaves it to be skipped. */
function parseFields(scanner: Scanner, field: (name: string) => boolean): void {
  scanner.expect("{");
  while (!scanner.accept("}")) {
    const name = scanner.word('a field or "}"');
    scanner.expect("=");
    if (!field(name)) scanner.skipValue();
    scanner.accept(",");
  }
}

export function parseMetadata(scanner: Scanner): RawMetadata {
  const metadata: { -readonly [F in keyof RawMetadata]: RawMetadata[F] } = {};
  parseFields(scanner, (name) => {
    if (name === "op_name") metadata.opName = scanner.string();
    else if (name === "stack_frame_id") metadata.stackFrameId = scanner.integer();
    else if (name === "op_type") metadata.opType = scanner.string();
    else if (name === "source_file") metadata.sourceFile = scanner.string();
    else if (name === "source_line") metadata.sourceLine = scanner.integer();
    else if (name === "source_column") metadata.sourceColumn = scanner.integer();
    else return false;
    return true;
  });
  return metadata;
}

function parseIntegerFields(scanner: Scanner): (name: string) => number {
  const fields = new Map<string, number>();
  parseFields(scanner, (name) => Boolean(fields.set(name, scanner.integer())));
  return (name) => fields.get(name) ?? 0;
}

/** Reads the tables that may follow the header. */
export function parseStackFrameTables(scanner: Scanner): StackFrameTables {
  const table = <T>(heading: string, row: () => T): Map<number, T> => {
    const rows = new Map<number, T>();
    if (scanner.acceptWord(heading)) while (scanner.atDigit()) rows.set(scanner.integer(), row());
    return rows;
  };
  const fileNames = table("FileNames", () => scanner.string());
  table("FunctionNames", () => scanner.string());
  const fileLocations = table("FileLocations", () => {
    const field = parseIntegerFields(scanner);
    return { fileNameId: field("file_name_id"), line: field("line"), column: field("column") };
  });
  const stackFrames = table("StackFrames", () => parseIntegerFields(scanner)("file_location_id"));
  return { fileNames, fileLocations, stackFrames };
}
