import { parentPort, workerData } from "node:worker_threads";
import { closeSharedGpus, guardSharedGpus } from "./gpu.js";
import { serve } from "./worker-server.js";
import { CLOSE, claimGpu } from "./worker-shutdown.node.js";

const handle = serve((reply, transfer) => parentPort?.postMessage(reply, transfer));
guardSharedGpus(() => claimGpu(workerData));
parentPort?.on("message", (mail) => {
  if (mail !== CLOSE) return handle(mail);
  void handle({ kind: "abort" });
  closeSharedGpus();
  parentPort?.close();
});
parentPort?.postMessage("running");
