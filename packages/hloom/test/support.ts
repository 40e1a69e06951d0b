import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, onTestFinished, vi } from "vitest";
import { main } from "../src/cli.js";
import {
  type CompileOptions,
  compile,
  HloomError,
  type HostArray,
  hostArray,
  type ProgramSource,
  readArrays,
} from "../src/index.js";

export const BACKENDS = ["cpu", "interpreter"] as const;

export const f32 = (...values: number[]): HostArray => hostArray("f32", [values.length], values);

export const SUBTRACT = `HloModule subtract

ENTRY main {
  x.1 = f32[2] parameter(0)
  y.1 = f32[2] parameter(1)
  ROOT difference = f32[2] subtract(x.1, y.1)
}
`;

/** The fixtures were exported by JAX, and `expected.npz` holds what XLA's CPU backend gave. */
export const fixtureUrl = (name: string): URL => new URL(`fixtures/${name}`, import.meta.url);
export const fixturePath = (name: string): string => fileURLToPath(fixtureUrl(name));
export const fixture = (name: string): Uint8Array => new Uint8Array(readFileSync(fixtureUrl(name)));
export const arraysOf = (name: string): HostArray[] => [...readArrays(fixture(name)).values()];

export function expectClose(got: readonly HostArray[], want: readonly HostArray[]): void {
  const spelled = (arrays: readonly HostArray[], each: (value: number) => unknown) =>
    arrays.map(({ dtype, shape, data }) => ({ dtype, shape, data: Array.from(data, (value) => each(Number(value))) }));
  expect(spelled(got, Number)).toEqual(spelled(want, (value) => expect.closeTo(value, 4)));
}

export async function compiled(source: ProgramSource, options?: CompileOptions) {
  const fn = await compile(source, options);
  onTestFinished(() => fn.dispose());
  return fn;
}

/** The code and the message of a rejection, in one string. */
export async function failureOf(work: Promise<unknown>): Promise<string> {
  const error = await work.then(
    () => "no error",
    (reason) => reason,
  );
  expect(error).toBeInstanceOf(HloomError);
  return `${error.code}: ${error.message}`;
}

/** A temporary folder with `files` in it. Gives the path of a name there. */
export function folderWith(files: Record<string, string | Uint8Array> = {}): (name: string) => string {
  const folder = mkdtempSync(join(tmpdir(), "hloom-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
  return (name) => join(folder, name);
}

/** Serves `files` on the loopback address until the test ends. Gives the base URL. */
export async function serve(files: Record<string, string | Uint8Array>): Promise<string> {
  const server = createServer((request, response) => {
    if (request.url === "/hang-up") return void request.socket.destroy();
    const contents = files[request.url?.slice(1) ?? ""];
    response.writeHead(contents ? 200 : 404, { connection: "close" }).end(contents);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export async function hloom(...argv: string[]): Promise<{ status: number; stdout: string; stderr: string }> {
  const spies = (["log", "error"] as const).map((name) => vi.spyOn(console, name).mockImplementation(() => {}));
  try {
    const status = await main(argv);
    const [stdout, stderr] = spies.map(({ mock }) => mock.calls.join("\n"));
    return { status, stdout, stderr };
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}

/** After this turn, since a `WeakRef` keeps its target through the one that made it. */
export async function collectGarbage(): Promise<void> {
  setFlagsFromString("--expose-gc");
  await new Promise(setImmediate);
  runInNewContext("gc")();
}
