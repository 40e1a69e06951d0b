import { bindProgram, type Program } from "@hloom/function";
import { openSource, type ProgramSource } from "./frontends.js";
import { CONVERT_OPTIONS, type ConvertOptions, checkOptions } from "./options.js";

/** Writes a program of any format as StableHLO text, which any PJRT client compiles. Bound weights become constants. */
export async function convertToStableHlo(source: ProgramSource | Program, given: ConvertOptions = {}): Promise<string> {
  const options = checkOptions("convertToStableHlo", CONVERT_OPTIONS, given);
  const [{ bakeConstants }, { printStableHlo }] = await Promise.all([
    import("@hloom/function/saved"),
    import("@hloom/stablehlo/print"),
  ]);
  const { inputs, outputNames, constants, toHlo } = await bindProgram(
    await (await openSource(source, options)).read(),
    options,
  );
  const bound = new Map(Object.entries(constants).map(([position, array]) => [Number(position), array]));
  const inputNames = inputs.map(({ name, path }) => path ?? name);
  return printStableHlo(bakeConstants(toHlo(), bound), { inputNames, outputNames });
}
