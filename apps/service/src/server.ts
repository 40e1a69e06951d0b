import { createServer, type IncomingMessage, type Server } from "node:http";
import type { Pricer } from "./model.js";
import { checkRequest, HttpError, readJson } from "./request.js";

/** How long a client may take to send its request. */
const REQUEST_TIMEOUT_MS = 10_000;
/** How long it may still take once the service is told to stop. */
const STOP_GRACE_MS = 2000;

export interface Service {
  readonly server: Server;
  /** Takes no more connections, answers the requests that have arrived, and drops the clients that have stalled. */
  stop(): void;
}

/** Past `maxPending` unanswered prices it says 503, and does not let the wait and the memory grow. */
export function createService(pricer: Pricer, maxPending: number): Service {
  let pending = 0;

  async function price(request: IncomingMessage, signal: AbortSignal): Promise<object> {
    const fields = checkRequest(await readJson(request));
    if (pending >= maxPending) throw new HttpError(503, "The service is busy. Try again.", { "retry-after": "1" });
    pending++;
    try {
      return await pricer.price(fields, signal);
    } finally {
      pending--;
    }
  }

  async function route(request: IncomingMessage, signal: AbortSignal): Promise<object> {
    const path = request.url?.split("?")[0];
    const allow = (method: string) => {
      if (request.method !== method) throw new HttpError(405, `${path} takes ${method}.`, { allow: method });
    };
    switch (path) {
      case "/price":
        allow("POST");
        return price(request, signal);
      case "/health":
        allow("GET");
        return { origin: pricer.origin, pending };
      default:
        throw new HttpError(404, "Expected POST /price or GET /health.");
    }
  }

  const options = { requestTimeout: REQUEST_TIMEOUT_MS, connectionsCheckingInterval: 1000 };
  const server = createServer(options, async (request, response) => {
    const send = (status: number, body: object, headers = {}) => {
      // Or a busy client would keep a stopped service going, with one request after another.
      if (!server.listening) response.setHeader("connection", "close");
      response.writeHead(status, { "content-type": "application/json", ...headers }).end(`${JSON.stringify(body)}\n`);
    };
    // A client that leaves stops its run.
    const gone = new AbortController();
    response.on("close", () => gone.abort());
    try {
      send(200, await route(request, gone.signal));
    } catch (error) {
      if (error instanceof HttpError) send(error.status, { error: error.message }, error.headers);
      else if (!response.destroyed) {
        console.error(error);
        send(500, { error: "The service failed. Its log says why." });
      }
    }
  });

  function stop(): void {
    server.close();
    // A closed server no longer applies `requestTimeout`, and would wait for a silent client for ever.
    setInterval(() => {
      if (pending === 0) server.closeAllConnections();
    }, STOP_GRACE_MS).unref();
  }

  return { server, stop };
}
