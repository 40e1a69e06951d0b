import { elementCount, flattenLiteral, formatShape, type Literal } from "@hloom/shape";
import { attributesOf, attributeValue, isDefault } from "../attributes/table.js";
import { entryLayout, formatProgramShape } from "../entry-layout.js";
import type { Instruction, OpMetadata } from "../ir/instruction.js";
import { computationsPostOrder, type HloModule } from "../ir/module.js";
import { legalName, type NameOf, uniqueNames } from "../unique-names.js";
import { formatAttribute } from "./attribute-printer.js";
import { quoteString } from "./strings.js";

export interface PrintOptions {
  /** Prints `{...}` for a constant of more elements than this. Such text is for reading, and cannot be parsed. */
  readonly elideConstantsAbove?: number;
}

/** The module as HLO text that `parseHlo` and XLA read. Names that repeat, or that XLA would refuse, are changed. */
export function printHlo(module: HloModule, options: PrintOptions = {}): string {
  const computations = computationsPostOrder(module.entry);
  const uniqueName = uniqueNames(computations);
  // The sigil keeps XLA from taking a name such as `inf` or `true` for a keyword.
  const nameOf: NameOf = (item) => `%${uniqueName(item)}`;
  const lines = [formatHeader(module)];
  for (const computation of computations) {
    lines.push("", `${computation === module.entry ? "ENTRY " : ""}${nameOf(computation)} {`);
    for (const instruction of computation.instructions) {
      lines.push(
        `  ${instruction === computation.root ? "ROOT " : ""}${formatInstruction(instruction, nameOf, options)}`,
      );
    }
    lines.push("}");
  }
  return `${lines.join("\n")}\n`;
}

function formatHeader(module: HloModule): string {
  const name = legalName(module.name);
  const isKeyword = /^(true|false|inf|nan|maximal|replicated|manual|unreduced|unknown)$/.test(name);
  const fields = [`HloModule ${isKeyword ? "%" : ""}${name}`];
  const aliases = module.inputOutputAlias.map(
    (alias) => `{${alias.outputIndex}}: (${alias.parameterNumber}, {${alias.parameterIndex}}, ${alias.kind})`,
  );
  if (aliases.length > 0) fields.push(`input_output_alias={ ${aliases.join(", ")} }`);
  fields.push(`entry_computation_layout={${formatProgramShape(entryLayout(module), true)}}`);
  return fields.join(", ");
}

const literalSize = (literal: Literal): number =>
  flattenLiteral(literal).reduce((sum, array) => sum + elementCount(array.shape), 0);

function formatInstruction(instruction: Instruction, nameOf: NameOf, options: PrintOptions): string {
  const { opcode, shape, operands, metadata, backendConfig, plan } = instruction;
  const { elideConstantsAbove = Number.POSITIVE_INFINITY } = options;
  let inParentheses = operands.map(nameOf).join(", ");
  let attributes = "";
  if (opcode === "constant" && literalSize(instruction.literal) > elideConstantsAbove) inParentheses = "{...}";
  else if (opcode === "conditional" && operands[0].shape.kind === "array" && operands[0].shape.dtype === "pred") {
    const [onTrue, onFalse] = instruction.branchComputations.map(nameOf);
    attributes = `, true_computation=${onTrue}, false_computation=${onFalse}`;
  } else {
    for (const attribute of attributesOf(opcode)) {
      const value = attributeValue(instruction, attribute);
      if (value === undefined || (!attribute.alwaysPrinted && isDefault(attribute, value))) continue;
      const text = formatAttribute(attribute, value, nameOf);
      if (attribute.inParentheses) inParentheses = text;
      else attributes += `, ${attribute.text}=${text}`;
    }
  }
  const fields = metadata && formatMetadata(metadata);
  if (fields) attributes += `, metadata={${fields}}`;
  if (backendConfig) attributes += `, backend_config=${formatBackendConfig(backendConfig)}`;
  if (plan) attributes += ` /*plan=${JSON.stringify(plan)}*/`;
  return `${nameOf(instruction)} = ${formatShape(shape, { layouts: true })} ${opcode}(${inParentheses})${attributes}`;
}

function formatMetadata({ opType, opName, sourceFile, sourceLine, sourceColumn }: OpMetadata): string {
  const fields = [
    opType && `op_type=${quoteString(opType)}`,
    opName && `op_name=${quoteString(opName)}`,
    sourceFile && `source_file=${quoteString(sourceFile)}`,
    sourceLine && `source_line=${sourceLine}`,
    sourceColumn && `source_column=${sourceColumn}`,
  ];
  return fields.filter(Boolean).join(" ");
}

/** A dictionary on one line is printed bare, as XLA does. Anything else is quoted. */
function formatBackendConfig(config: string): string {
  let depth = 0;
  let inString = false;
  for (let i = 0; i < config.length && config[0] === "{" && config[i] >= " "; i++) {
    if (inString && config[i] === "\\") i++;
    else if (config[i] === '"') inString = !inString;
    else if (!inString && config[i] === "{") depth++;
    else if (!inString && config[i] === "}" && --depth === 0)
      return i === config.length - 1 ? config : quoteString(config);
  }
  return quoteString(config);
}
