import { startWorker } from "#start-worker";
import type { Spawn } from "./worker/protocol.js";

export const spawn: Spawn = (onReply, onFailure) => {
  const worker = startWorker();
  worker.onmessage = ({ data }) => onReply(data);
  worker.onerror = ({ message }) => onFailure(message ?? "its script did not load");
  return { post: (mail) => worker.postMessage(mail), hold() {}, stop: () => worker.terminate() };
};
