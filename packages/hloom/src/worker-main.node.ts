import { parentPort } from "node:worker_threads";
import { serve } from "./worker-server.js";

parentPort?.on(
  "message",
  serve((reply, transfer) => parentPort?.postMessage(reply, transfer)),
);
parentPort?.postMessage("running");
