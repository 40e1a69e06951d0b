import { cpuBackend } from "@hloom/backend-cpu";
import { webgpuBackend } from "@hloom/backend-webgpu";
import { compileModule } from "@hloom/compiler";
import { computationsPostOrder, type HloModule, parseHlo } from "@hloom/hlo";
import { expect, test } from "vitest";

const PROGRAM = `
  sum { a = f32[] parameter(0)  b = f32[] parameter(1)  ROOT c = f32[] add(a, b) }
  ENTRY main {
    x = f32[64,64] parameter(0)
    zero = f32[] constant(0)
    product = f32[64,64] dot(x, x), lhs_contracting_dims={1}, rhs_contracting_dims={0}
    squashed = f32[64,64] tanh(product)
    ROOT sums = f32[64] reduce(squashed, zero), dimensions={1}, to_apply=sum
  }`;

/** A proto may give any name at all. */
function named(name: string): HloModule {
  const module = { ...parseHlo(PROGRAM), name };
  for (const computation of computationsPostOrder(module.entry)) {
    computation.name = name;
    for (const instruction of computation.instructions) {
      Object.assign(instruction, { name, metadata: { opName: name, opType: name, sourceFile: name } });
    }
  }
  return module;
}

const HOSTILE = '*/\n} @compute fn injected() {} /* "\0 \ud800';

test("names have no part in WGSL", async () => {
  const backend = webgpuBackend({ maxStorageBuffers: 8, maxBindingBytes: 2 ** 27, subgroups: false });
  const [plain, hostile] = await Promise.all(["a", HOSTILE].map((name) => compileModule(named(name), backend)));
  expect(new TextDecoder().decode(hostile.code.bytes)).toContain("@workgroup_size");
  expect(hostile.code.bytes).toEqual(plain.code.bytes);
});

test("names have no part in WebAssembly but in its section of names, for profilers", async () => {
  const codeOf = async (name: string) => {
    const bytes = new Uint8Array((await compileModule(named(name), cpuBackend())).code.bytes);
    const [names] = WebAssembly.Module.customSections(new WebAssembly.Module(bytes), "name");
    // Before the section's contents stand its own name, its length and its id, 0.
    return bytes.subarray(0, bytes.lastIndexOf(0, bytes.length - names.byteLength - 1));
  };
  expect(await codeOf(HOSTILE)).toEqual(await codeOf("a"));
});
