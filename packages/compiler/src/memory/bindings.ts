import type { BufferAllocation, BufferSlice } from "@hloom/runtime";
import type { Kernel } from "../kernel/loop/ir.js";

const isReadOnly = (allocation: BufferAllocation): boolean =>
  allocation.kind === "parameter"
    ? !allocation.donated
    : allocation.kind === "constant" || allocation.kind === "prepared";

export const bindingsOf = (
  args: readonly BufferSlice[],
  allocations: readonly BufferAllocation[],
): Kernel["bindings"] =>
  args.map(({ allocation }) => ({
    shares: args.findIndex((other) => other.allocation === allocation),
    readOnly: isReadOnly(allocations[allocation]),
    wholeQuads: allocations[allocation].size % 16 === 0,
  }));
