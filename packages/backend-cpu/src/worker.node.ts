import { parentPort } from "node:worker_threads";
import { mailHandler } from "./device/worker-protocol.js";

parentPort?.on(
  "message",
  mailHandler((reply) => parentPort?.postMessage(reply)),
);
