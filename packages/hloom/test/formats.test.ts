import { parseHlo } from "@hloom/hlo";
import { encodeHloSnapshot } from "@hloom/hlo/proto";
import { describe, expect, test } from "vitest";
import { compile } from "../src/index.js";
import {
  arraysOf,
  BACKENDS,
  compiled,
  expectClose,
  f32,
  failureOf,
  fixture,
  fixtureUrl,
  SUBTRACT,
  serve,
} from "./support.js";

const PROGRAMS = [
  ["mlp", "program.hlo"],
  ["mlp", "program.mlir"],
  ["mlp", "program.pb"],
  ["optimized-layouts", "program.hlo"],
  ["export-bytecode-cnn", "program.mlirbc"],
  ["export-platforms", "program.jaxexport"],
  ["poly-mlp", "program.mlir"],
];

describe.each(BACKENDS)("on %s", (backend) => {
  test.each(PROGRAMS)("the bytes of %s/%s give XLA's answer", async (folder, file) => {
    const fn = await compiled(fixture(`${folder}/${file}`), { backend });
    expectClose(await fn.run(arraysOf(`${folder}/inputs.npz`)), arraysOf(`${folder}/expected.npz`));
  });
});

async function expectMlp(source: Parameters<typeof compile>[0]): Promise<void> {
  const fn = await compiled(source);
  expectClose(await fn.run(arraysOf("mlp/inputs.npz")), arraysOf("mlp/expected.npz"));
}

test("an HloSnapshot runs as its module", async () => {
  const fn = await compiled(encodeHloSnapshot({ module: parseHlo(SUBTRACT), arguments: [] }));
  expect(await fn.run([f32(5, 7), f32(1, 2)])).toEqual([f32(4, 5)]);
});

test("bytes may be an ArrayBuffer, or a view into a larger one", async () => {
  const bytes = fixture("mlp/program.pb");
  await expectMlp(bytes.slice().buffer);
  await expectMlp(Uint8Array.from([9, ...bytes, 9]).subarray(1, -1));
});

test.each(["program.hlo", "program.mlir"])("%s may have a byte-order mark, CRLF and a comment", async (file) => {
  const text = `\ufeff// exported\n\n${new TextDecoder().decode(fixture(`mlp/${file}`))}`.replaceAll("\n", "\r\n");
  await expectMlp(text);
  await expectMlp(new TextEncoder().encode(text));
});

test("a program is read from a file: or http: URL, whatever its name says", async () => {
  const base = await serve({ "model.hlo": fixture("mlp/program.pb") });
  await expectMlp(new URL(`${base}/model.hlo`));
  await expectMlp(fixtureUrl("mlp/program.mlir"));
});

test("a URL that gives no program is named with the reason", async () => {
  const base = await serve({});
  expect(await failureOf(compile(new URL(`${base}/gone`)))).toBe(
    `NOT_FOUND: Cannot fetch ${base}/gone: the server answered 404`,
  );
  expect(await failureOf(compile(new URL(`${base}/hang-up`)))).toMatch(/^UNAVAILABLE: Cannot fetch .*hang-up: /);
  expect(await failureOf(compile(fixtureUrl("gone.hlo")))).toMatch(
    /^NOT_FOUND: Cannot read .*gone.hlo: there is no such/,
  );
  expect(await failureOf(compile(fixtureUrl("mlp")))).toMatch(/^INVALID_ARGUMENT: .*expected a file, found a folder/);
});
