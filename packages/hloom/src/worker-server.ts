import { type Reply, serve as serveWith } from "@hloom/function/worker";
import { compile } from "./compile.js";

/** Gives the listener for the worker's messages. */
export const serve = (post: (reply: Reply, transfer: ArrayBuffer[]) => void) => serveWith(compile, post);
