import { type Shape, TOKEN_SHAPE } from "@hloom/shape";
import { assembleOp, attributesOf, findOpcode } from "../attributes/table.js";
import { describeInstruction, type Instruction } from "../ir/instruction.js";
import { newInstruction } from "../ir/new-instruction.js";
import type { Opcode } from "../ir/opcodes.js";
import { type CustomCallSite, resolveMetadata, type StackFrameTables, type UnknownOp } from "../source-locations.js";
import { type AttributeContext, parseAttribute } from "./attribute-parser.js";
import { parseMetadata } from "./metadata-parser.js";
import type { Scanner } from "./scanner.js";
import { parseOptionalShape } from "./shape-parser.js";

export interface InstructionContext extends AttributeContext {
  readonly tables: StackFrameTables;
  readonly unknownOps: UnknownOp[];
  readonly customCalls: CustomCallSite[];
  /** The instructions whose text gives no shape, so that it has to be inferred. */
  readonly shapeless: Set<Instruction>;
}

export interface OperandReference {
  readonly name: string;
  readonly position: number;
  readonly shape: Shape | undefined;
}

export interface ParsedInstruction {
  readonly instruction: Instruction;
  readonly references: readonly OperandReference[];
}

/** Attributes that do not change what a program computes on one device. Any other that is unknown is an error. */
const IGNORED_ATTRIBUTES = new Set([
  "constrain_layout",
  "control-predecessors",
  "frontend_attributes",
  "inferred_dimension",
  "is_composite",
  "operand_precision",
  "origin",
  "output_to_operand_aliasing",
  "parameter_replication",
  "result_accuracy",
  "schedule",
  "sharding",
  "statistics",
]);

const PRED_BRANCHES = ["true_computation", "false_computation"];

/** Reads from the name on. The operands come back as names, since their instructions may be yet to come. */
export function parseInstruction(context: InstructionContext): ParsedInstruction {
  const { scanner } = context;
  const name = scanner.name('an instruction or "}"');
  scanner.expect("=");
  const shape = parseOptionalShape(scanner);
  const start = scanner.skipSpace();
  const spelled = scanner.word("an opcode");
  const opcode = findOpcode(spelled);
  if (!shape && !scanner.at("(")) throw scanner.expected("a shape, such as f32[2,3]", start);

  const values = new Map<string, unknown>();
  let operands: OperandReference[] = [];
  const first = opcode && attributesOf(opcode)[0];
  if (!opcode) scanner.bracketed("(", ")");
  else if (first?.inParentheses) {
    scanner.expect("(");
    values.set(first.text, parseAttribute(context, first, shape));
    scanner.expect(")");
  } else operands = scanner.list("(", ")", () => parseOperand(scanner));
  const { metadata, backendConfig } = parseAttributes(context, opcode, shape, values);

  // An empty tuple stands in for an unknown op, so that the rest can be read and all such ops reported together.
  const op = assembleOp(opcode ?? "tuple", (attribute) => {
    const value = values.get(attribute.text);
    if (value !== undefined || attribute.optional || attribute.default !== undefined) return value;
    throw scanner.error(`${spelled} needs the attribute ${attribute.text}`, start);
  });
  const instruction = newInstruction(op, name, shape ?? TOKEN_SHAPE, []);
  if (metadata) instruction.metadata = metadata;
  if (backendConfig) instruction.backendConfig = backendConfig;
  if (!shape) context.shapeless.add(instruction);
  if (!opcode) context.unknownOps.push({ opcode: spelled, place: describeInstruction(instruction) });
  if (instruction.opcode === "custom-call") {
    context.customCalls.push({ target: instruction.customCallTarget, place: describeInstruction(instruction) });
  }
  return { instruction, references: operands };
}

function parseOperand(scanner: Scanner): OperandReference {
  const shape = parseOptionalShape(scanner);
  const position = scanner.skipSpace();
  return { name: scanner.name("an operand's name"), position, shape };
}

/** Puts the opcode's own attributes in `values`, and returns those that any instruction may have. */
function parseAttributes(
  context: InstructionContext,
  opcode: Opcode | undefined,
  shape: Shape | undefined,
  values: Map<string, unknown>,
): Pick<Instruction, "metadata" | "backendConfig"> {
  const { scanner } = context;
  const attributes = opcode ? attributesOf(opcode) : [];
  let metadata: Instruction["metadata"];
  let backendConfig: string | undefined;
  while (scanner.accept(",")) {
    const start = scanner.skipSpace();
    const name = scanner.word("an attribute's name");
    scanner.expect("=");
    if (values.has(name)) throw scanner.error(`the attribute ${name} is given twice`, start);
    const attribute = attributes.find(({ text }) => text === name);
    if (attribute) values.set(name, parseAttribute(context, attribute, shape));
    else if (name === "metadata") metadata = resolveMetadata(parseMetadata(scanner), context.tables);
    else if (name === "backend_config")
      backendConfig = scanner.at("{") ? scanner.bracketed("{", "}") : scanner.string();
    else if (opcode === "conditional" && PRED_BRANCHES.includes(name)) values.set(name, context.computation());
    // A library's custom call may carry the attributes of the op that it stands for, such as a window.
    else if (!opcode || opcode === "custom-call" || IGNORED_ATTRIBUTES.has(name)) scanner.skipValue();
    else {
      const known = attributes.filter((other) => !other.inParentheses).map(({ text }) => text);
      throw scanner.expected(`an attribute of ${opcode} (${[...known, "metadata"].join(", ")})`, start);
    }
  }
  if (opcode === "conditional" && PRED_BRANCHES.every((name) => values.has(name))) {
    const branches = PRED_BRANCHES.map((name) => values.get(name));
    values.set("branch_computations", branches);
  }
  return { metadata, backendConfig };
}
