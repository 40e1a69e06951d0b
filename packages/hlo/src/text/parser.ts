import { compatible, formatShape, type Shape } from "@hloom/shape";
import { emptyComputation } from "../empty-computation.js";
import { setEntryLayout } from "../entry-layout.js";
import type { Computation } from "../ir/computation.js";
import type { Instruction } from "../ir/instruction.js";
import { computationsPostOrder, type HloModule, type InputOutputAlias, type ProgramShape } from "../ir/module.js";
import { checkCallGraph, ShapeChecker } from "../limits.js";
import { putOperandsFirst } from "../operand-order.js";
import { inferShape } from "../shape-inference/index.js";
import { unknownOpsError } from "../source-locations.js";
import { atInstruction, verifyModule } from "../verifier.js";
import { parseAliases, parseKeyword } from "./attribute-parser.js";
import {
  type InstructionContext,
  type OperandReference,
  type ParsedInstruction,
  parseInstruction,
} from "./instruction-parser.js";
import { parseStackFrameTables } from "./metadata-parser.js";
import { Scanner } from "./scanner.js";
import { parseProgramShape } from "./shape-parser.js";

/** The header at the start of a line, or after a log line's prefix. Prose that mentions the word does not match. */
const HEADER_IN_LOG = /HloModule(?<=(?:^[ \t]*|[\]:] )HloModule)[ \t]+%?[\w.-]+[ \t]*(?:,[ \t]*\w+=|$)/m;

/** Reads HLO text, as JAX prints it or XLA dumps it, into a verified module. */
export function parseHlo(text: string): HloModule {
  const scanner = new Scanner(text);
  try {
    return parseModule(scanner);
  } catch (error) {
    // Line ends mean nothing, so what is missing at one shows only below it. Without that text, it fails in its place.
    const above = scanner.textBeforeOverrun();
    if (above !== undefined) parseComputations(new Scanner(above, "the end of the line"));
    throw error;
  }
}

function parseComputations(scanner: Scanner) {
  const header = parseHeader(scanner);
  const computations = new ComputationTable(scanner);
  const context: ModuleContext = {
    scanner,
    computation: () => computations.reference(),
    tables: parseStackFrameTables(scanner),
    unknownOps: [],
    customCalls: [],
    shapeless: new Set(),
    deferredChecks: [],
  };

  let marked: Computation | undefined;
  let last: Computation;
  do {
    const start = scanner.skipSpace();
    scanner.statementStart = start;
    const isEntry = scanner.acceptWord("ENTRY");
    if (isEntry && marked) throw scanner.error(`there is already an ENTRY, ${marked.name}`, start);
    last = computations.define();
    parseComputation(context, last);
    if (isEntry) marked = last;
  } while (!scanner.atEnd());
  return { header, computations, context, entry: marked ?? last };
}

function parseModule(scanner: Scanner): HloModule {
  const { header, computations, context, entry } = parseComputations(scanner);
  computations.checkAllDefined();
  if (context.unknownOps.length > 0) throw unknownOpsError(context.unknownOps, context.customCalls);

  if (context.shapeless.size > 0) inferMissingShapes(entry, context.shapeless);
  for (const check of context.deferredChecks) check();
  const module = { name: header.name ?? entry.name, entry, inputOutputAlias: header.aliases };
  verifyModule(module);
  if (header.layout) setEntryLayout(module, header.layout);
  return module;
}

interface ModuleContext extends InstructionContext {
  /** Checks of shapes that were still to be inferred. */
  readonly deferredChecks: (() => void)[];
}

interface Header {
  name?: string;
  aliases: InputOutputAlias[];
  layout?: ProgramShape;
}

function parseHeader(scanner: Scanner): Header {
  const header: Header = { aliases: [] };
  if (!scanner.at("HloModule")) scanner.position = HEADER_IN_LOG.exec(scanner.text)?.index ?? scanner.position;
  scanner.statementStart = scanner.position;
  if (!scanner.acceptWord("HloModule")) return header;
  header.name = scanner.name("the module's name");
  while (scanner.accept(",")) {
    const attribute = scanner.word("an attribute of the module");
    scanner.expect("=");
    if (attribute === "entry_computation_layout") {
      scanner.expect("{");
      header.layout = parseProgramShape(scanner);
      scanner.expect("}");
    } else if (attribute === "input_output_alias") {
      header.aliases = parseAliases(scanner, (outputIndex, parameterNumber, parameterIndex) => {
        const kind = scanner.accept(",") ? parseKeyword(scanner, ["may-alias", "must-alias"]) : "may-alias";
        return { outputIndex, parameterNumber, parameterIndex, kind };
      });
    } else scanner.skipValue();
  }
  return header;
}

/** The computations by name. One may be named before it is defined. */
class ComputationTable {
  private readonly scanner: Scanner;
  private readonly byName = new Map<string, Computation>();
  /** Where each that is not yet defined was first named. */
  private readonly awaited = new Map<Computation, number>();

  constructor(scanner: Scanner) {
    this.scanner = scanner;
  }

  reference(): Computation {
    const position = this.scanner.skipSpace();
    const name = this.scanner.name("a computation's name");
    let computation = this.byName.get(name);
    if (!computation) {
      computation = emptyComputation(name);
      this.byName.set(name, computation);
      this.awaited.set(computation, position);
    }
    return computation;
  }

  define(): Computation {
    const position = this.scanner.skipSpace();
    const computation = this.reference();
    if (this.awaited.delete(computation)) return computation;
    throw this.scanner.error(`there is already a computation named ${computation.name}`, position);
  }

  checkAllDefined(): void {
    for (const [{ name }, position] of this.awaited) {
      throw this.scanner.error(`there is no computation named ${name}`, position);
    }
  }
}

const isFound = (operand: Instruction | undefined) => operand !== undefined;

/** Reads from after the name on, and fills `computation` in. */
function parseComputation(context: ModuleContext, computation: Computation): void {
  const { scanner } = context;
  const start = scanner.skipSpace();
  const signature = scanner.at("(") ? parseProgramShape(scanner) : undefined;
  if (!scanner.accept("{")) throw scanner.expected(`"{" to open the computation ${computation.name}`);

  const byName = new Map<string, Instruction>();
  const unresolved: ParsedInstruction[] = [];
  const find = ({ name, position, shape }: OperandReference) => {
    const operand = byName.get(name);
    if (operand && shape) {
      checkDeclared(context, operand, shape, position, (said, found) => `${name} is ${found}, not ${said}`);
    }
    return operand;
  };
  const resolve = (reference: OperandReference) => {
    const operand = find(reference);
    if (operand) return operand;
    throw scanner.error(`there is no instruction named ${reference.name} in ${computation.name}`, reference.position);
  };

  let root: Instruction | undefined;
  do {
    const position = scanner.skipSpace();
    scanner.statementStart = position;
    const isRoot = scanner.acceptWord("ROOT");
    if (isRoot && root) throw scanner.error(`${computation.name} already has a ROOT, ${root.name}`, position);
    if (scanner.at("}")) throw scanner.expected("an instruction");
    const parsed = parseInstruction(context);
    const { instruction } = parsed;
    const operands = parsed.references.map(find);
    if (operands.every(isFound)) instruction.operands = operands;
    else unresolved.push(parsed);
    byName.set(instruction.name, instruction);
    computation.instructions.push(instruction);
    if (byName.size < computation.instructions.length) {
      throw scanner.error(`there is already an instruction named ${instruction.name}`, position);
    }
    if (isRoot) root = instruction;
  } while (!scanner.accept("}"));
  computation.root = root ?? computation.instructions[computation.instructions.length - 1];

  for (const { instruction, references } of unresolved) instruction.operands = references.map(resolve);
  if (unresolved.length > 0) putOperandsFirst(computation);
  // As in XLA, the signature's parameters are only a comment.
  if (signature) {
    const describe = (said: string, found: string) =>
      `${computation.name} is said to give ${said}, but its root ${computation.root.name} is ${found}`;
    checkDeclared(context, computation.root, signature.result, start, describe);
  }
  while (scanner.accept(",")) {
    scanner.word("an attribute of the computation");
    scanner.expect("=");
    scanner.skipValue();
  }
}

/** Holds an instruction to a shape that the text gives it elsewhere, at `position`. */
function checkDeclared(
  { scanner, shapeless, deferredChecks }: ModuleContext,
  instruction: Instruction,
  declared: Shape,
  position: number,
  describe: (said: string, found: string) => string,
): void {
  const check = () => {
    if (shapeless.has(instruction) || compatible(declared, instruction.shape)) return;
    throw scanner.error(describe(formatShape(declared), formatShape(instruction.shape)), position);
  };
  if (shapeless.has(instruction)) deferredChecks.push(check);
  else check();
}

/** Leaves in `shapeless` only what the entry never reaches. */
function inferMissingShapes(entry: Computation, shapeless: Set<Instruction>): void {
  const computations = computationsPostOrder(entry);
  checkCallGraph(computations);
  const shapes = new ShapeChecker();
  for (const computation of computations) {
    for (const instruction of computation.instructions) {
      if (!shapeless.delete(instruction)) continue;
      const operands = instruction.operands.map((operand) => operand.shape);
      try {
        instruction.shape = inferShape(instruction, operands);
        shapes.check(instruction.shape);
      } catch (error) {
        throw atInstruction(instruction, computation, error);
      }
    }
  }
}
