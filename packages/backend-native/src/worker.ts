// The script of the workers. It is bundled as CommonJS.
import { createRequire } from "node:module";
import { serveParent } from "@hloom/backend-cpu/serve-parent";
import { runnerOf, type Trampoline, trampolineAt, type WorkerContext } from "./device/libc.js";

let call: Trampoline | undefined;

serveParent((entries: readonly number[], { koffiPath, trampoline }: WorkerContext) => {
  if (!call) {
    const koffi = createRequire(koffiPath)(koffiPath);
    // Only with its first library does koffi make the stack that it calls on.
    koffi.load(null);
    call = trampolineAt(koffi, trampoline);
  }
  return runnerOf(call, entries);
});
