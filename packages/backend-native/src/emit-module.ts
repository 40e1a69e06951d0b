import type { Kernel } from "@hloom/compiler/loop";
import type { CodeModule } from "./code-module.js";
import type { InstructionSet } from "./cpu-features.js";
import { MachineBuilder } from "./select/machine-builder.js";
import { selectKernel } from "./select/select-kernel.js";
import { POINTER_BYTES, STACK_ALIGNMENT } from "./x86/abi.js";
import { Assembler, RSP } from "./x86/assembler.js";
import { ConstantPool } from "./x86/constant-pool.js";
import { allocateAndEmit } from "./x86/linear-scan.js";

const PAGE_BYTES = 4096;

/** Returns its entry, which comes last, since only then is the size of its frame known. */
function emitKernel(kernel: Kernel, assembler: Assembler, pool: ConstantPool, hasAvx512: boolean): number {
  const body = assembler.length;
  const selected = selectKernel(kernel, new MachineBuilder(hasAvx512, pool));
  const frame = allocateAndEmit(selected, assembler, hasAvx512 ? 32 : 16) + STACK_ALIGNMENT - POINTER_BYTES;
  assembler.op("add_imm", 8, [RSP], frame);
  assembler.op("ret", 8);
  const entry = assembler.length;
  // Each page is touched in turn, so that a large frame cannot reach over the stack's guard page.
  for (let depth = PAGE_BYTES; depth < frame; depth += PAGE_BYTES)
    assembler.op("cmp_imm", 4, [{ base: RSP, offset: -depth }], 0);
  assembler.op("sub_imm", 8, [RSP], frame);
  assembler.jumpBack(body);
  return entry;
}

export function emitModule(kernels: readonly Kernel[], requires: readonly InstructionSet[]): CodeModule {
  const [assembler, pool] = [new Assembler(), new ConstantPool()];
  const entries = kernels.map((kernel) => emitKernel(kernel, assembler, pool, requires.includes("avx512")));
  const [constants, instructions] = [pool.finish(), assembler.finish()];
  const image = new Uint8Array(constants.length + instructions.length);
  image.set(constants);
  image.set(instructions, constants.length);
  return { requires, entries: entries.map((entry) => constants.length + entry), image };
}
