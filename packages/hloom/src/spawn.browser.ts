import { startWorker } from "@hloom/backend-cpu/start-worker";
import type { Spawn } from "@hloom/function/worker";
import { workerSources } from "#worker-sources";

const ADVICE =
  "Allow blob: in the worker-src of the page's Content Security Policy, or serve hloom/dist/worker-main.browser.js and worker.browser.js beside a bundle that is an ES module";

export const spawn: Spawn = (onReply, onFailure) =>
  startWorker(
    workerSources(),
    {
      onReply,
      onFailure,
      onNoStart: (reason) => onFailure(`it could not start (${reason}). ${ADVICE}`),
    },
    { copiesMail: true },
  );
