import { availableParallelism, cpus } from "node:os";
import { hostArray } from "@hloom/shape";
import { HloomError } from "@hloom/status";
import type { Command } from "commander";
import { BACKENDS } from "../backends.js";
import { compile } from "../compile.js";
import { openGpu } from "../gpu.js";
import { formatBytes, formatTable } from "./format.js";

/** WGSL lets a driver assume that there is no NaN or infinity, so whether hloom's remedies hold has to be tried. */
const PROBED_OPS = ["add", "subtract", "multiply", "divide", "maximum", "minimum", "power"];
const PROBED_VALUES = [Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, 0, -2, 1];

/** The ops whose answers on webgpu are not the interpreter's. */
async function probeSpecialValues(): Promise<string[]> {
  const pairs = PROBED_VALUES.flatMap((x) => PROBED_VALUES.map((y) => [x, y]));
  const inputs = [0, 1].map((side) =>
    hostArray(
      "f32",
      [pairs.length],
      pairs.map((pair) => pair[side]),
    ),
  );
  const source = `ENTRY probe {
    x = f32[${pairs.length}] parameter(0)
    y = f32[${pairs.length}] parameter(1)
    ${PROBED_OPS.map((op) => `${op}.xy = ${op}(x, y)`).join("\n")}
    ROOT all = tuple(${PROBED_OPS.map((op) => `${op}.xy`)})
  }`;
  const answers = async (backend: "webgpu" | "interpreter") => {
    const fn = await compile(source, { backend });
    const outputs = await fn.run(inputs).finally(() => fn.dispose());
    return outputs.map(({ data }) => Array.from(data as Float32Array, (value) => value.toPrecision(4)).join());
  };
  const [got, expected] = [await answers("webgpu"), await answers("interpreter")];
  return PROBED_OPS.filter((_, i) => got[i] !== expected[i]);
}

async function describeGpu(): Promise<string[][]> {
  const rows: string[][] = [];
  try {
    const { describeAdapter } = await import("@hloom/backend-webgpu/device");
    const { gpuDevice, target } = await openGpu({});
    const { name, software } = describeAdapter(gpuDevice.adapterInfo);
    rows.push(
      ["adapter", name],
      ["kind", software ? "software: good for tests, and slower than the cpu backend" : "hardware"],
      ["largest array", formatBytes(target.maxBindingBytes)],
      ["storage buffers", `${target.maxStorageBuffers} a kernel`],
      ["subgroups", target.subgroups ? "yes" : "no"],
    );
    const wrong = await probeSpecialValues();
    rows.push(["NaN and infinity", wrong.length > 0 ? `not as HLO says in ${wrong.join(", ")}` : "as HLO says"]);
  } catch (error) {
    if (!(error instanceof HloomError)) throw error;
    rows.push(["unavailable", error.message]);
  }
  return rows;
}

async function devices(): Promise<void> {
  const cpu = [
    ["model", cpus()[0]?.model ?? "unknown"],
    ["cores", availableParallelism()],
  ];
  console.log(`cpu\n${formatTable(cpu)}`);
  console.log(`webgpu\n${formatTable(await describeGpu())}`);
  console.log(`"auto" takes ${(await BACKENDS.auto({})).backend}.`);
}

export function addDevicesCommand(hloom: Command): void {
  hloom.command("devices").description("say which devices were found, or why one was not").action(devices);
}
