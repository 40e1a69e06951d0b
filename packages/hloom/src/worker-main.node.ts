import { parentPort, workerData } from "node:worker_threads";
import { destroySharedGpus, guardSharedGpus } from "./gpu.js";
import { serve } from "./worker-server.js";
import { CLOSE, GpuClaims } from "./worker-shutdown.node.js";

const handle = serve((reply, transfer) => parentPort?.postMessage(reply, transfer));
const claims = new GpuClaims(workerData);
guardSharedGpus(claims);
parentPort?.on("message", (mail) => {
  if (mail !== CLOSE) return handle(mail);
  claims.close();
  void handle({ kind: "abort" });
  destroySharedGpus();
  parentPort?.close();
});
parentPort?.postMessage("running");
