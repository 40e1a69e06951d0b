import { compileModule } from "@hloom/compiler";
import { parseHlo } from "@hloom/hlo";
import { LoadedExecutable, plannedMemory } from "@hloom/runtime";
import { expect, onTestFinished, test } from "vitest";
import { needsAdapter } from "../../../tools/config/gpu-test.mjs";
import { interpret, valuesOf } from "../../backend-cpu/test/helpers.js";
import { programWith, spellings, tiedTable, uses } from "../../compiler/test/narrow-weight-cases.js";
import { requestGpuDevice, WebGpuDevice, webgpuBackend } from "../src/index.js";

needsAdapter();

// The last panel is not full.
const [DEPTH, COLUMNS] = [128, 61];
const USES = uses(DEPTH, COLUMNS);

// Each spelling in one use, since a software adapter is slow to compile.
const CASES = spellings(DEPTH, COLUMNS).map((spelling, i) => {
  const [place, x, use] = USES[i % USES.length];
  return { ...spelling, place, x, use };
});

/** Checks the result, and gives the plan of its memory. */
async function run({ text, args, constants }) {
  const gpuDevice = await requestGpuDevice({ limits: "default" });
  onTestFinished(() => gpuDevice.destroy());
  const device = new WebGpuDevice(gpuDevice);
  const executable = await compileModule(parseHlo(text), webgpuBackend(device.target), { constants });

  const [y] = await (await LoadedExecutable.load(executable, device)).run([args[0]]);

  expect(valuesOf(y)).toEqual(valuesOf(interpret(text, args)[0]));
  return plannedMemory(executable);
}

test("rows that are gathered and then decoded share a product's copy of its weights", async () => {
  const program = tiedTable();

  const { constant, prepared } = await run(program);

  expect(constant + prepared).toBeLessThan(1.1 * program.packedBytes);
});

test.each(CASES)("$name stays narrow in $place", async ({ x, use, ...spelling }) => {
  const { constant, prepared, temp } = await run(programWith(spelling, x, use));

  expect(constant + prepared).toBeLessThan((1.1 * spelling.bits * DEPTH * COLUMNS) / 8);
  expect(temp).toBeLessThan(DEPTH * COLUMNS);
});
