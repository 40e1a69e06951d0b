/** The loop IR, for a backend's `emitCode`. */
export type * from "./kernel/loop/ir.js";
