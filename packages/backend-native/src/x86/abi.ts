/**
 * How kernels are called. JavaScript calls one trampoline, which keeps the C convention, and runs a range of tasks. A
 * kernel may change any register but rbx and rsp.
 */
import type { HostFunction } from "@hloom/compiler/loop";
import {
  type Address,
  Assembler,
  R8,
  R12,
  R13,
  R14,
  R15,
  RAX,
  RBP,
  RBX,
  RCX,
  RDI,
  RDX,
  RSI,
  RSP,
} from "./assembler.js";
import type { Convention } from "./machine-ir.js";

/** Holds the address of the table of a kernel's arguments, all the time. */
export const ARGUMENTS_REGISTER = RBX;
export const TASK_REGISTER = RDI;
export const SCRATCH_REGISTER = RSI;
export const POINTER_BYTES = 8;
/** Of rsp, as a kernel is called. */
export const STACK_ALIGNMENT = 64;

/** Their addresses in the C library lie before the arguments, the first one last. */
export const HOST_FUNCTIONS = Object.keys({
  exp: true,
  expm1: true,
  log: true,
  log1p: true,
  sin: true,
  cos: true,
  tan: true,
  tanh: true,
  cbrt: true,
  erf: true,
  pow: true,
  atan2: true,
  fmod: true,
} satisfies Record<HostFunction, true>);

export const argumentAddress = (number: number): Address => ({ base: RBX, offset: POINTER_BYTES * number });

export const hostCall = (name: HostFunction, count: number): Convention => ({
  inputs: [0, 1].slice(0, count),
  output: 0,
  clobbers: "caller-saved",
  emit(assembler) {
    // The library may use SSE, which is slow while the upper halves are in use.
    assembler.op("vzeroupper", 16);
    assembler.op("call", 8, [argumentAddress(-1 - HOST_FUNCTIONS.indexOf(name))]);
  },
});

const CALLEE_SAVED = [RBX, RBP, R12, R13, R14, R15];

/** `void run(void *kernel, int32_t firstTask, int32_t endTask, void **args, void *scratch)` */
export function trampolineCode(): Uint8Array {
  const a = new Assembler();
  const [kernel, task, end, scratch, stack] = [0, 8, 16, 24, 32].map((offset) => ({ base: RSP, offset }));
  for (const register of CALLEE_SAVED) a.op("push", 8, [register]);
  a.op("mov", 8, [RAX, RSP]);
  a.op("and_imm", 8, [RSP], -STACK_ALIGNMENT);
  a.op("sub_imm", 8, [RSP], STACK_ALIGNMENT);
  for (const operands of [
    [stack, RAX],
    [kernel, RDI],
    [task, RSI],
    [end, RDX],
    [scratch, R8],
  ])
    a.op("mov_store", 8, operands);
  a.op("mov", 8, [ARGUMENTS_REGISTER, RCX]);

  const top = a.length;
  a.op("mov", 4, [TASK_REGISTER, task]);
  a.op("cmp", 4, [TASK_REGISTER, end]);
  const toEnd = a.jump("ge");
  a.op("add_imm", 4, [task], 1);
  a.op("mov", 8, [SCRATCH_REGISTER, scratch]);
  a.op("call", 8, [kernel]);
  a.jumpBack(top);
  a.land(toEnd);

  a.op("vzeroupper", 16);
  a.op("mov", 8, [RSP, stack]);
  for (const register of CALLEE_SAVED.toReversed()) a.op("pop", 8, [register]);
  a.op("ret", 8);
  return a.finish();
}

/** `void query(uint32_t leaf, uint32_t subleaf, uint32_t out[4])`, which gives eax, ebx, ecx and edx. */
export function queryCode(instruction: "cpuid" | "xgetbv"): Uint8Array {
  const a = new Assembler();
  a.op("push", 8, [RBX]);
  a.op("mov", 8, [R8, RDX]);
  a.op("mov", 4, [RAX, RDI]);
  a.op("mov", 4, [RCX, RSI]);
  a.op(instruction, 4);
  for (const [i, register] of [RAX, RBX, RCX, RDX].entries())
    a.op("mov_store", 4, [{ base: R8, offset: 4 * i }, register]);
  a.op("pop", 8, [RBX]);
  a.op("ret", 8);
  return a.finish();
}

/** `void unmap(void *start)`. It jumps to the library's `munmap`, and so may lie in what it unmaps. */
export function unmapCode(size: number, munmap: number): Uint8Array {
  const a = new Assembler();
  for (const [register, value] of [
    [RSI, size],
    [RAX, munmap],
  ]) {
    a.op("mov_imm", 4, [register], Math.floor(value / 2 ** 32));
    a.op("shl_imm", 8, [register], 32);
    a.op("mov_imm", 4, [RCX], value % 2 ** 32);
    a.op("or", 8, [register, RCX]);
  }
  a.op("jmp", 8, [RAX]);
  return a.finish();
}
