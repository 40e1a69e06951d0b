import { mailHandler } from "./device/worker-protocol.js";

const handle = mailHandler((reply) => postMessage(reply));
addEventListener("message", ({ data }) => handle(data));
