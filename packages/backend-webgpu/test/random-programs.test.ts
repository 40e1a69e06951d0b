/** For a long run: HLOOM_FUZZ_SEED=1000 HLOOM_FUZZ_COUNT=200 vitest run backend-webgpu/test/random-programs */
import { describe, expect, onTestFinished, test } from "vitest";
import { needsAdapter } from "../../../tools/config/gpu-test.mjs";
import { differences } from "../../backend-cpu/test/random-programs/differences.js";
import { randomProgram, THEMES, type Theme } from "../../backend-cpu/test/random-programs/program.js";
import { range } from "../../backend-cpu/test/random-programs/random.js";
import { requestGpuDevice, WebGpuDevice, webgpuBackend } from "../src/index.js";

const FIRST_SEED = Number(process.env.HLOOM_FUZZ_SEED ?? 1);
const COUNT = Number(process.env.HLOOM_FUZZ_COUNT ?? 4);

needsAdapter();

describe.each(Object.keys(THEMES) as Theme[])("a random program of %s", (theme) => {
  test.each(range(COUNT).map((i) => FIRST_SEED + i))("computes what the interpreter does, seed %i", async (seed) => {
    const gpuDevice = await requestGpuDevice({ limits: "default" });
    onTestFinished(() => gpuDevice.destroy());
    const device = new WebGpuDevice(gpuDevice);
    const backend = webgpuBackend({ ...device.target, subgroups: device.target.subgroups && seed % 2 === 0 });

    expect(await differences(randomProgram(theme, seed, true), device, backend)).toEqual([]);
  });
});
