import type { Block, Kernel, Statement, Value } from "@hloom/compiler/loop";
import { internalError } from "@hloom/status";
import { MAX_PAGES } from "../device/heap.js";
import { HOST_FUNCTION_NAMES, HOST_FUNCTIONS } from "../device/host-functions.js";
import { ByteWriter } from "./byte-writer.js";
import { emitLet, type Features } from "./emit-operation.js";
import { FunctionBody } from "./function-body.js";
import { emitStore } from "./memory-access.js";
import { OP, TYPE } from "./opcodes.js";

const SECTION = { custom: 0, type: 1, import: 2, function: 3, export: 7, code: 10 } as const;
const EXTERNAL = { function: 0, memory: 2 } as const;
const SHARED_WITH_MAXIMUM = 3;
const FUNCTION_NAMES = 1;
const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

/** The test is at the bottom. When nothing reads the counter, an induction does its job. */
function emitFor(
  f: FunctionBody,
  { counter, start, end, counterUsed, inductions, body }: Extract<Statement, { kind: "for" }>,
  features: Features,
): void {
  const steps =
    counterUsed || inductions.length === 0 ? [...inductions, { value: counter, initial: start, step: 1 }] : inductions;
  const last = steps[steps.length - 1];
  const limit: Value = { ...counter };
  f.op(OP.block).op(TYPE.none).get(start).get(end).op(OP.i32GeS).indexed(OP.brIf, 0);
  f.get(end)
    .get(start)
    .op(OP.i32Sub)
    .constant("i32", last.step)
    .op(OP.i32Mul)
    .get(last.initial)
    .op(OP.i32Add)
    .set(limit);
  for (const { value, initial } of steps) f.get(initial).set(value);
  f.op(OP.loop).op(TYPE.none);
  emitBlock(f, body, features);
  for (const { value, step } of steps) f.get(value).constant("i32", step).op(OP.i32Add).set(value);
  f.get(last.value).get(limit).op(OP.i32Ne).indexed(OP.brIf, 0).op(OP.end).op(OP.end);
}

function emitBlock(f: FunctionBody, block: Block, features: Features): void {
  const nested = (inner: Block): void => f.scoped(() => emitBlock(f, inner, features));
  for (const statement of block) {
    switch (statement.kind) {
      case "let":
        emitLet(f, statement.operation, statement.result, statement.args, features);
        break;
      case "assign":
        emitLet(f, { op: "copy" }, statement.variable, [statement.value], features);
        break;
      case "store":
        emitStore(f, statement.access, statement.value);
        break;
      case "if":
        f.get(statement.condition).op(OP.if).op(TYPE.none);
        nested(statement.onTrue);
        f.op(OP.else);
        nested(statement.onFalse);
        f.op(OP.end);
        break;
      case "while":
        f.op(OP.block).op(TYPE.none).op(OP.loop).op(TYPE.none);
        nested(statement.header);
        f.get(statement.condition).op(OP.i32Eqz).indexed(OP.brIf, 1);
        nested(statement.body);
        f.indexed(OP.br, 0).op(OP.end).op(OP.end);
        break;
      case "for":
        f.scoped(() => emitFor(f, statement, features));
        break;
      default:
        throw internalError(`The CPU has no ${statement.kind}`);
    }
  }
}

/** One module that imports the device's memory and the host functions, and exports each kernel under its number. */
export function emitModule(kernels: readonly Kernel[], features: Features): Uint8Array<ArrayBuffer> {
  const module = new ByteWriter().bytes(HEADER);
  const section = (id: number, write: (out: ByteWriter) => void): void => {
    const out = new ByteWriter();
    write(out);
    module.byte(id).sized(out.finish());
  };
  // A host function's type has the number of its arguments.
  const types = [
    [[TYPE.i32, TYPE.i32, TYPE.i32], []],
    [[TYPE.f64], [TYPE.f64]],
    [[TYPE.f64, TYPE.f64], [TYPE.f64]],
  ];
  const firstKernel = HOST_FUNCTION_NAMES.length;

  section(SECTION.type, (out) =>
    out.list(types, ([parameters, results]) =>
      out.byte(TYPE.function).sized(Uint8Array.from(parameters)).sized(Uint8Array.from(results)),
    ),
  );
  section(SECTION.import, (out) => {
    out.unsigned(firstKernel + 1);
    out.name("device").name("memory").byte(EXTERNAL.memory).byte(SHARED_WITH_MAXIMUM).unsigned(0).unsigned(MAX_PAGES);
    for (const name of HOST_FUNCTION_NAMES)
      out.name("host").name(name).byte(EXTERNAL.function).unsigned(HOST_FUNCTIONS[name].length);
  });
  section(SECTION.function, (out) => out.list(kernels, () => out.unsigned(0)));
  section(SECTION.export, (out) =>
    out.list(kernels, (_, i) =>
      out
        .name(String(i))
        .byte(EXTERNAL.function)
        .unsigned(firstKernel + i),
    ),
  );
  section(SECTION.code, (out) =>
    out.list(kernels, ({ body }) => {
      const f = new FunctionBody();
      emitBlock(f, body, features);
      out.sized(f.finish());
    }),
  );
  // So that a profiler shows the kernels by name.
  section(SECTION.custom, (out) => {
    const names = new ByteWriter();
    names.list(kernels, ({ name }, i) => names.unsigned(firstKernel + i).name(name));
    out.name("name").byte(FUNCTION_NAMES).sized(names.finish());
  });
  return module.finish();
}
