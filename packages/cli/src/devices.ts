import { availableParallelism, cpus } from "node:os";
import type { GpuTarget } from "@hloom/backend-webgpu/device";
import { type CpuCode, programOf } from "@hloom/function";
import { parseHlo } from "@hloom/hlo";
import { hostArray } from "@hloom/shape";
import { HloomError } from "@hloom/status";
import type { Command } from "commander";
import { formatBytes, formatTable } from "./format.js";
import type { FrontDoor } from "./front-door.js";
import { addJson, type JsonFlag, printJson } from "./json.js";
import { addExamples } from "./options.js";
import { withProgress } from "./progress.js";

/** WGSL lets a driver assume that there is no NaN or infinity, so whether hloom's remedies hold has to be tried. */
const PROBED_OPS = ["add", "subtract", "multiply", "divide", "maximum", "minimum", "power"];
const PROBED_VALUES = [Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, 0, -2, 1];

/** The ops whose answers on webgpu are not the interpreter's. */
async function probeSpecialValues(door: FrontDoor): Promise<string[]> {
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
    const fn = await door.compile(programOf(parseHlo(source)), { backend });
    const outputs = await fn.run(inputs).finally(() => fn.dispose());
    return outputs.map(({ data }) => Array.from(data as Float32Array, (value) => value.toPrecision(4)).join());
  };
  const [got, expected] = [await answers("webgpu"), await answers("interpreter")];
  return PROBED_OPS.filter((_, i) => got[i] !== expected[i]);
}

interface GpuFacts {
  adapter?: GpuTarget & { readonly name: string; readonly software: boolean };
  wrongOnSpecialValues?: string[];
  unavailable?: string;
}

const emptyProgram = () => programOf(parseHlo("ENTRY none { ROOT all = () tuple() }"));

async function examineCpu(door: FrontDoor) {
  const fn = await door.compile(emptyProgram(), { backend: "cpu" });
  const { kind, reason } = fn.report().code as CpuCode;
  fn.dispose();
  return { model: cpus()[0]?.model ?? "unknown", cores: availableParallelism(), code: kind, reason };
}

async function examineGpu(door: FrontDoor): Promise<GpuFacts> {
  const facts: GpuFacts = {};
  try {
    const { describeAdapter, WebGpuDevice } = await import("@hloom/backend-webgpu/device");
    const fn = await door.compile(emptyProgram(), { backend: "webgpu" });
    const { gpuDevice, target } = WebGpuDevice.of(fn.gpuDevice as GPUDevice);
    fn.dispose();
    const { name, software } = describeAdapter(gpuDevice.adapterInfo);
    facts.adapter = { name, software, ...target };
    facts.wrongOnSpecialValues = await probeSpecialValues(door);
  } catch (error) {
    if (!(error instanceof HloomError)) throw error;
    facts.unavailable = error.message;
  }
  return facts;
}

function gpuRows({ adapter, wrongOnSpecialValues: wrong, unavailable }: GpuFacts): string[][] {
  const rows: string[][] = [];
  if (adapter) {
    rows.push(
      ["adapter", adapter.name],
      ["kind", adapter.software ? "software: good for tests, and slower than the cpu backend" : "hardware"],
      ["largest array", formatBytes(adapter.maxBindingBytes)],
      ["storage buffers", `${adapter.maxStorageBuffers} a kernel`],
      ["subgroups", adapter.subgroups ? "yes" : "no"],
    );
  }
  if (wrong)
    rows.push(["NaN and infinity", wrong.length > 0 ? `not as HLO says in ${wrong.join(", ")}` : "as HLO says"]);
  if (unavailable) rows.push(["unavailable", unavailable]);
  return rows;
}

async function devices(door: FrontDoor, { json }: JsonFlag): Promise<void> {
  const cpu = await examineCpu(door);
  const webgpu = await withProgress("Looking for a GPU", () => examineGpu(door));
  const auto = webgpu.adapter?.software === false ? "webgpu" : "cpu";
  if (json) return printJson({ cpu, webgpu, auto });
  console.log(`cpu\n${formatTable(Object.entries(cpu))}`);
  console.log(`webgpu\n${formatTable(gpuRows(webgpu))}`);
  console.log(
    `"auto" takes ${auto}${auto === "cpu" ? "" : " for a program that should run much faster there, and otherwise cpu"}.`,
  );
}

export function addDevicesCommand(hloom: Command, door: FrontDoor): void {
  const command = hloom.command("devices").description("say which devices were found, or why one was not");
  addExamples(
    addJson(command).action((flags) => devices(door, flags)),
    "hloom devices --json",
  );
}
