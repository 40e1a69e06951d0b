/** The built service, as a process of its own, over loopback. */
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import cases from "./expected.json";

vi.setConfig({ testTimeout: 60_000, hookTimeout: 120_000 });

const root = fileURLToPath(new URL("..", import.meta.url));
const cache = mkdtempSync(join(tmpdir(), "hloom-service-"));
const children: ChildProcess[] = [];
const [{ request: good, answer: goodAnswer }] = cases;

async function start(settings: Record<string, string> = {}) {
  const env = { ...process.env, HOST: "127.0.0.1", PORT: "0", CACHE_DIR: cache, ...settings };
  const child = spawn(process.execPath, ["dist/main.js"], { cwd: root, env, stdio: ["ignore", "pipe", "inherit"] });
  children.push(child);
  for await (const line of createInterface(child.stdout)) {
    const url = line.replace("Listening on ", "");
    const post = (body: unknown, signal?: AbortSignal) =>
      fetch(`${url}/price`, { method: "POST", body: typeof body === "string" ? body : JSON.stringify(body), signal });
    return { child, url, post, health: async () => (await fetch(`${url}/health`)).json() };
  }
  throw new Error("The service ended before it listened.");
}

const near = (answer: Record<string, number>) =>
  Object.fromEntries(Object.entries(answer).map(([name, value]) => [name, expect.closeTo(value, 3)]));

let service: Awaited<ReturnType<typeof start>>;

beforeAll(async () => {
  await build({ root, logLevel: "error" });
  service = await start({ MAX_PENDING: "1000" });
});

afterAll(() => {
  for (const child of children) child.kill("SIGKILL");
  rmSync(cache, { recursive: true });
});

/** Sends all the cases at once, and again if need be, until /health is answered while several of them wait. */
async function crowd(signal?: AbortSignal): Promise<Promise<Response[]>[]> {
  const rounds: Promise<Response[]>[] = [];
  do rounds.push(Promise.all(cases.map(({ request }) => service.post(request, signal))));
  while ((await service.health()).pending < 2);
  return rounds;
}

test("concurrent requests each get JAX's numbers, and /health answers while they wait", async () => {
  for (const responses of await Promise.all(await crowd())) {
    const answers = await Promise.all(responses.map((response) => response.json()));
    expect(answers).toEqual(cases.map(({ answer }) => near(answer)));
  }
  expect(await service.health()).toEqual({ origin: "compiler", pending: 0 });
});

test.each([
  ["", "The body is not JSON"],
  ["{spot: 1}", "The body is not JSON"],
  ["null", "Expected an object"],
  [[good], "Expected an object"],
  [{ ...good, spot: undefined }, "spot: expected a number from 0.000001 to 1000000, got nothing."],
  [{ ...good, strike: "90" }, 'strike: expected a number from 0 to 1000000, got "90".'],
  [{ ...good, volatility: -1 }, "volatility: expected a number from 0 to 1, got -1."],
  ['{"spot": 1e999}', "got Infinity."],
  [{ ...good, seed: 1.5 }, "seed: expected a whole number, got 1.5."],
  [{ ...good, sede: 1 }, 'Unknown field "sede".'],
])("%j is answered with 400", async (body, message) => {
  const response = await service.post(body);
  expect([response.status, await response.json()]).toEqual([400, { error: expect.stringContaining(message) }]);
});

test("a body may have 4096 bytes and no more, whether or not it declares its length", async () => {
  const padded = (length: number) => JSON.stringify(good).padEnd(length);
  expect((await service.post(padded(4096))).status).toBe(200);
  expect((await service.post(padded(4097))).status).toBe(413);
  const streamed = { method: "POST", body: new Blob([padded(4097)]).stream(), duplex: "half" };
  expect((await fetch(`${service.url}/price`, streamed)).status).toBe(413);
});

test("another path is 404, and another method is 405", async () => {
  expect((await fetch(`${service.url}/`)).status).toBe(404);
  const response = await fetch(`${service.url}/price`);
  expect([response.status, response.headers.get("allow")]).toEqual([405, "POST"]);
});

test("clients that leave hold no place in the queue", async () => {
  const leave = new AbortController();
  const requests = Promise.allSettled(await crowd(leave.signal));
  leave.abort();
  await requests;
  await expect.poll(async () => (await service.health()).pending, { timeout: 30_000 }).toBe(0);
  expect(await (await service.post(good)).json()).toEqual(near(goodAnswer));
});

test("a second start takes its code from the cache, sheds what is over its limit, and ends when told to", async () => {
  const second = await start({ MAX_PENDING: "1" });
  expect(await second.health()).toEqual({ origin: "cache", pending: 0 });
  expect(await (await second.post(good)).json()).toEqual(near(goodAnswer));
  const responses = await Promise.all([...cases, ...cases].map(({ request }) => second.post(request)));
  expect(new Set(responses.map(({ status }) => status))).toEqual(new Set([200, 503]));
  second.child.kill("SIGTERM");
  expect(await once(second.child, "exit")).toEqual([0, null]);
});

test("it ends when told to though clients have stalled, and answers one that finishes its body", async () => {
  const { child, url, health } = await start();
  const body = JSON.stringify(good);
  const head = `POST /price HTTP/1.1\r\nhost: test\r\ncontent-length: ${body.length}\r\n\r\n`;
  const send = async (text: string) => {
    const socket = connect(Number(new URL(url).port), "127.0.0.1");
    await new Promise((sent) => socket.write(text, sent));
    const answer = socket.toArray().then((chunks) => chunks.join(""));
    return { socket, answer };
  };
  const stalled = await Promise.all(["", head.slice(0, 25), head + body.slice(0, 5)].map(send));
  const slow = await send(head + body.slice(0, 5));
  await health();

  const exit = once(child, "exit");
  child.kill("SIGTERM");
  await expect.poll(() => health().catch(() => "closed"), { timeout: 30_000 }).toBe("closed");
  slow.socket.write(body.slice(5));

  expect(await slow.answer).toMatch(/^HTTP\/1.1 200 .*connection: close.*"price"/is);
  expect(await exit).toEqual([0, null]);
  expect(await Promise.all(stalled.map(({ answer }) => answer))).toEqual(["", "", ""]);
});
