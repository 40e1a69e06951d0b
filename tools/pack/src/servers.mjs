// Servers on the loopback address. Each runs for as long as `use` does, which is given its URL.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { env } from "./shell.mjs";

export const ISOLATION = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};
export const CSP = {
  "Content-Security-Policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src data:",
};

export async function withHandler(handler, use) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    return await use(`http://127.0.0.1:${server.address().port}/`);
  } finally {
    server.close();
    server.closeAllConnections();
  }
}

/** Serves a page and its scripts as they are. */
export const withFolder = (folder, headers, use) =>
  withHandler(async ({ url }, response) => {
    const { pathname } = new URL(url, "http://127.0.0.1");
    const body = await readFile(join(folder, pathname === "/" ? "index.html" : pathname)).catch(() => undefined);
    const type = pathname.endsWith(".js") ? "text/javascript" : "text/html";
    response.writeHead(body ? 200 : 404, { ...headers, "Content-Type": type }).end(body);
  }, use);

async function addressOf(server) {
  let output = "";
  for await (const chunk of server.stdout.iterator({ destroyOnReturn: false })) {
    output += chunk;
    const [address] = /http:\/\/127\.0\.0\.1:\d+/.exec(output) ?? [];
    if (address) return `${address}/`;
  }
  throw new Error(`The server ended before it served.\n${output}`);
}

/** Runs a Node script that serves, and prints its address. */
export async function withServer(cwd, args, use) {
  const server = spawn(process.execPath, args, { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(server, "exit");
  try {
    return await use(await addressOf(server));
  } finally {
    server.kill();
    await ended;
  }
}
