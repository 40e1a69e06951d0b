import type { Block, Kernel, MemoryAccess, Operation, Value } from "./ir.js";
import { TYPE_BITS } from "./type-bits.js";

const name = ({ id }: Value): string => `%${id}`;
const place = ({ buffer, element, address, offset }: MemoryAccess): string =>
  `${buffer === "scratch" ? buffer : `arg${buffer}`}.${element}[${name(address)}${offset ? ` + ${offset}` : ""}]`;

function formatConstant({ type }: Value, bits: bigint): string {
  const view = new DataView(new ArrayBuffer(8));
  view.setBigUint64(0, bits);
  if (type === "f32") return String(Number(view.getFloat32(4).toPrecision(9)));
  return String(type === "f64" ? view.getFloat64(0) : BigInt.asIntN(TYPE_BITS[type], bits));
}

function formatOperation(result: Value, operation: Operation, args: readonly Value[]): string {
  switch (operation.op) {
    case "constant":
      return formatConstant(result, operation.bits);
    case "load":
      return `${operation.splat ? "splat " : ""}${place(operation.access)}`;
    case "lane":
      return `${name(args[0])}[${operation.lane}]`;
    case "bufferStart":
      return `start(${operation.buffer})`;
    default:
      return `${"name" in operation ? `${operation.op}.${operation.name}` : operation.op}(${args.map(name).join(", ")})`;
  }
}

function formatBlock(block: Block, indent: string): string[] {
  const inner = (nested: Block): string[] => formatBlock(nested, `${indent}  `);
  return block.flatMap((statement) => {
    switch (statement.kind) {
      case "let": {
        const { result, operation, args } = statement;
        const type = result.lanes > 1 ? `${result.type}x${result.lanes}` : result.type;
        return `${indent}${name(result)}: ${type} = ${formatOperation(result, operation, args)}`;
      }
      case "assign":
        return `${indent}${name(statement.variable)} = ${name(statement.value)}`;
      case "store":
        return `${indent}${place(statement.access)} = ${name(statement.value)}`;
      case "barrier":
        return `${indent}barrier`;
      case "atomic":
        return [
          `${indent}atomically with ${name(statement.current)} = ${place(statement.access)}:`,
          ...inner(statement.body),
          `${indent}  store ${name(statement.next)}`,
        ];
      case "if": {
        const otherwise = statement.onFalse.length ? [`${indent}else:`, ...inner(statement.onFalse)] : [];
        return [`${indent}if ${name(statement.condition)}:`, ...inner(statement.onTrue), ...otherwise];
      }
      case "while":
        return [
          `${indent}loop:`,
          ...inner(statement.header),
          `${indent}  exit unless ${name(statement.condition)}`,
          ...inner(statement.body),
        ];
      default: {
        const { counter, start, end, inductions, body } = statement;
        const steps = inductions.map(({ value, initial, step }) => `, ${name(value)} from ${name(initial)} by ${step}`);
        return [`${indent}for ${name(counter)} in ${name(start)}..${name(end)}${steps.join("")}:`, ...inner(body)];
      }
    }
  });
}

export function printKernel({ name, body, taskCount, scratchBytes }: Kernel): string {
  return [`kernel ${name} (tasks=${taskCount}, scratch=${scratchBytes}):`, ...formatBlock(body, "  ")].join("\n");
}
