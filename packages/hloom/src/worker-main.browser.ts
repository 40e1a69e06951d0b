import { serve } from "./worker-server.js";

const handle = serve((reply, transfer) => postMessage(reply, { transfer }));
addEventListener("message", ({ data }) => handle(data));
postMessage("running");
