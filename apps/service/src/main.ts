import type { AddressInfo } from "node:net";
import { loadPricer } from "./model.js";
import { createService } from "./server.js";

function wholeNumber(name: string, fallback: number): number {
  const text = process.env[name] || String(fallback);
  if (/^\d+$/.test(text)) return Number(text);
  throw new Error(`${name}: expected a whole number, got "${text}".`);
}

const host = process.env.HOST || "127.0.0.1";
const port = wholeNumber("PORT", 8080);
const maxPending = wholeNumber("MAX_PENDING", 32);

const pricer = await loadPricer(process.env.CACHE_DIR || ".cache");
const { server, stop } = createService(pricer, maxPending);
server.listen(port, host, () => {
  console.log(`Listening on http://${host}:${(server.address() as AddressInfo).port}`);
  console.log(`Ready in ${Math.round(performance.now())} ms, with code from the ${pricer.origin}.`);
});

for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, stop);
