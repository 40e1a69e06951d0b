import type { Block, Kernel, Operation, Statement, Value } from "@hloom/compiler/loop";
import { internalError } from "@hloom/status";
import { gridOf, MAX_WORK, MAX_WORKGROUPS, type ShaderKernel } from "../device/kernel-abi.js";
import { foldableValues } from "./foldable.js";
import { libraryFor } from "./library.js";
import { name, ShaderMemory, tableWord } from "./memory.js";
import { CONVERSIONS, OPERATIONS, WGSL_TYPES } from "./operations.js";

const word = (bits: bigint | number): string => `${BigInt.asUintN(32, BigInt(bits))}u`;
const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

function constant({ type }: Value, bits: bigint): string {
  if (type === "bool") return String(bits !== 0n);
  if (type === "i64") return `vec2u(${word(bits)}, ${word(bits >> 32n)})`;
  // WGSL refuses a constant that is not finite, and a driver folds the others by rules that are not IEEE's.
  return type === "f32" ? `bitcast<f32>(${word(bits)} ^ table[0].x)` : word(bits);
}

function expression(
  memory: ShaderMemory,
  operation: Operation,
  result: Value,
  args: readonly Value[],
): string | undefined {
  const [a, b, c] = args.map(name);
  switch (operation.op) {
    case "constant":
      return constant(result, operation.bits);
    case "task":
      return "task";
    case "workgroup":
      return {
        thread: "thread",
        uniform: `agreed(${a}, thread)`,
        subgroupSize: "subgroup_size",
        subgroupAdd: `subgroupAdd(${a})`,
        subgroupExclusiveAdd: `subgroupExclusiveAdd(${a})`,
      }[operation.name];
    case "bufferStart":
      return memory.start(operation.buffer);
    case "scale":
      return `${a} * ${b}`;
    case "advance":
      return `${a} + ${b}`;
    case "copy":
      return a;
    case "bitcast":
      return `bitcast<${WGSL_TYPES[result.type]}>(${a})`;
    case "convert":
    case "convertU":
      return CONVERSIONS[`${args[0].type}>${result.type}`]?.[Number(operation.op === "convertU")](a, b, c);
    case "load":
    case "host":
    case "fromHalf":
    case "toHalf":
    case "dotBytes":
    case "permute":
    case "lane":
    case "splat":
    case "pack":
    case "any":
      return undefined;
    default:
      return OPERATIONS[args[args.length - 1].type]?.[operation.op]?.(a, b, c);
  }
}

/** Each value gets a `let` of its own, which keeps expressions shallow and makes none a constant expression. */
function statementLines(memory: ShaderMemory, hidden: ReadonlySet<Value>, statement: Statement): string[] {
  const nested = (block: Block): string[] => {
    memory.forgetLoads();
    const lines = indented(block.flatMap((inner) => statementLines(memory, hidden, inner)));
    memory.forgetLoads();
    return lines;
  };
  if (statement.kind !== "let") memory.forgetLoads();
  switch (statement.kind) {
    case "let": {
      const { operation, result, args } = statement;
      const hasType = result.lanes === 1 && WGSL_TYPES[result.type];
      if (hasType && operation.op === "load") return memory.load(operation.access, result);
      const text = hasType && expression(memory, operation, result, args);
      if (!text) throw internalError(`WGSL has no ${operation.op} that gives ${result.type}x${result.lanes}`);
      const keyword = memory.addresses.assigned.has(result) ? "var" : "let";
      return [`${keyword} ${name(result)} = ${hidden.has(result) ? `opaque(${text})` : text};`];
    }
    case "assign":
      return [`${name(statement.variable)} = ${name(statement.value)};`];
    case "store":
      return memory.store(statement);
    case "barrier":
      return [...(statement.storage ? ["storageBarrier();"] : []), "workgroupBarrier();"];
    case "atomic": {
      const { access, current, body, next } = statement;
      return memory.update(access, current, nested(body), next);
    }
    case "if": {
      const otherwise = statement.onFalse.length > 0 ? ["} else {", ...nested(statement.onFalse)] : [];
      return [`if (${name(statement.condition)}) {`, ...nested(statement.onTrue), ...otherwise, "}"];
    }
    case "while":
      return [
        "loop {",
        ...nested(statement.header),
        `  if (!${name(statement.condition)}) { break; }`,
        ...nested(statement.body),
        "}",
      ];
    case "for": {
      const [counter, start, end] = [statement.counter, statement.start, statement.end].map(name);
      const inductions = statement.inductions.map(
        ({ value, initial, step }) =>
          `let ${name(value)} = ${name(initial)} + (${counter} - ${start}) * ${word(step)};`,
      );
      return [
        `for (var ${counter} = ${start}; ${counter} < ${end}; ${counter}++) {`,
        ...indented(inductions),
        ...nested(statement.body),
        "}",
      ];
    }
  }
}

export function emitShader(kernel: Kernel): ShaderKernel {
  const memory = new ShaderMemory(kernel);
  const hidden = foldableValues(kernel.body);
  const body = kernel.body.flatMap((statement) => statementLines(memory, hidden, statement));
  const code = body.join("\n");
  const usesSubgroups = code.includes("subgroup");
  const { taskCount, taskWork } = kernel;
  const fitting = Math.ceil(MAX_WORK / (taskWork ?? 0));
  const tasksPerDispatch = taskCount > fitting ? Math.min(fitting, MAX_WORKGROUPS) : undefined;
  const [width, height] = gridOf(tasksPerDispatch ?? taskCount);
  const firstTask = tasksPerDispatch ? ` + ${tableWord((kernel.bindings?.length ?? 0) + 1)}` : "";
  const builtins = ["@builtin(workgroup_id) group: vec3u", "@builtin(local_invocation_index) thread: u32"];
  if (usesSubgroups) builtins.push("@builtin(subgroup_size) subgroup_size: u32");
  const source = [
    ...(usesSubgroups ? ["enable subgroups;"] : []),
    ...memory.declarations(firstTask ? 1 : 0),
    ...(code.includes("agreed(") ? ["var<workgroup> agreement: u32;"] : []),
    ...libraryFor(code),
    `@compute @workgroup_size(${kernel.workgroupSize})`,
    `fn main(${builtins.join(", ")}) {`,
    height > 1
      ? `  let task = group.x + group.y * ${width}u;\n  if (task >= ${taskCount}u) { return; }`
      : `  let task = group.x${firstTask};`,
    ...indented(body),
    "}",
  ];
  return { source: source.join("\n"), bindings: memory.bindings, taskWork, tasksPerDispatch };
}
