import { HloomError, nearestName } from "@hloom/status";
import { OPCODES } from "./attributes/table.js";
import type { OpMetadata } from "./ir/instruction.js";

/** The tables by which newer modules give source locations. Each is indexed by its ids, which count from 1. */
export interface StackFrameTables {
  readonly fileNames: ReadonlyMap<number, string>;
  readonly fileLocations: ReadonlyMap<number, { fileNameId: number; line: number; column: number }>;
  /** The id of each frame's location. */
  readonly stackFrames: ReadonlyMap<number, number>;
}

export type RawMetadata = { [F in keyof OpMetadata]?: OpMetadata[F] | null } & { stackFrameId?: number | null };

/** Looks up the innermost stack frame, and drops the fields that are empty. */
export function resolveMetadata(raw: RawMetadata, tables: StackFrameTables): OpMetadata | undefined {
  const location = tables.fileLocations.get(tables.stackFrames.get(raw.stackFrameId ?? 0) ?? 0);
  const sourceFile = raw.sourceFile || (location && tables.fileNames.get(location.fileNameId));
  const sourceLine = raw.sourceLine || location?.line;
  const sourceColumn = raw.sourceColumn || location?.column;
  const metadata: { -readonly [F in keyof OpMetadata]: OpMetadata[F] } = {};
  if (raw.opType) metadata.opType = raw.opType;
  if (raw.opName) metadata.opName = raw.opName;
  if (sourceFile) metadata.sourceFile = sourceFile;
  if (sourceLine) metadata.sourceLine = sourceLine;
  if (sourceColumn) metadata.sourceColumn = sourceColumn;
  return raw.opType || raw.opName || sourceFile || sourceLine || sourceColumn ? metadata : undefined;
}

export interface UnknownOp {
  readonly opcode: string;
  /** The instruction, as `describeInstruction` gives it. */
  readonly place: string;
}

export interface CustomCallSite {
  readonly target: string;
  readonly place: string;
}

/** A frontend's refusal of a program with ops that it does not have. */
export class UnknownOpsError extends HloomError {
  /** Every custom call of the program, so that the caller can report those that it lacks in the same breath. */
  readonly customCalls: readonly CustomCallSite[];

  constructor(message: string, customCalls: readonly CustomCallSite[]) {
    super("UNIMPLEMENTED", message);
    this.customCalls = customCalls;
  }
}

const PLACES_SHOWN = 3;

/** One error for all the opcodes of a program that hloom does not have. */
export function unknownOpsError(ops: readonly UnknownOp[], customCalls: readonly CustomCallSite[]): HloomError {
  const placesOf = new Map<string, string[]>();
  for (const { opcode, place } of ops) {
    const places = placesOf.get(opcode) ?? [];
    places.push(place);
    placesOf.set(opcode, places);
  }
  let fault = "not implemented";
  const lines = Array.from(placesOf, ([opcode, places]) => {
    const more = places.length > PLACES_SHOWN ? ` and ${places.length - PLACES_SHOWN} more` : "";
    const nearest = nearestName(opcode, OPCODES);
    if (nearest) fault = "misspelt or not implemented";
    return `\n  ${opcode}, at ${places.slice(0, PLACES_SHOWN).join(", ")}${more}${nearest ? `. Did you mean ${nearest}?` : ""}`;
  });
  return new UnknownOpsError(`The program uses opcodes that are ${fault}:${lines.join("")}`, customCalls);
}
