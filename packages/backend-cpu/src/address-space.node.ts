import { readFileSync } from "node:fs";

/** The bytes that `ulimit -v` leaves the process to reserve. Deno would ask the user for leave to look. */
export function freeAddressSpace(): number {
  if ("deno" in process.versions) return Number.POSITIVE_INFINITY;
  try {
    const [, limit] = /^Max address space +(\d+)/m.exec(readFileSync("/proc/self/limits", "utf8")) ?? [];
    const [, usedKib] = /^VmSize:\s+(\d+)/m.exec(readFileSync("/proc/self/status", "utf8")) ?? [];
    return limit ? Number(limit) - 1024 * Number(usedKib) : Number.POSITIVE_INFINITY;
  } catch {
    // Only Linux has these files.
    return Number.POSITIVE_INFINITY;
  }
}
