import { tensorflow } from "@hloom/proto/tensorflow";
import { withContext } from "@hloom/status";
import type { XlaArgument, XlaCompileOptions } from "@hloom/tf2xla";
import { dumpDirectory, writeDumpFile } from "#dump-files";
import { xlaArgumentToProto } from "./argument-proto.js";
import type { DeviceCompilerOptions } from "./compiler-client.js";
import { encodeDeterministically, hash64 } from "./deterministic.js";

/** The options that are set, by name, such as `alwaysReturnTuple=false useTupleArg=true`. */
export const compileOptionsDebugString = (options: XlaCompileOptions): string =>
  Object.entries(options)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${JSON.stringify(value)}`)
    .sort()
    .join(" ");

/**
 * Writes all that is needed to repeat a compilation, if TF_GRAPH_TO_HLO_COMPILER_DUMP_DIR names a folder: `options.pb`
 * and a file for the call, in a folder for those options. Each is named by its hash. A failure is only a warning.
 */
export async function dumpCompileCall(
  { deviceType, flibDef, graphDefVersion }: DeviceCompilerOptions,
  compileOptions: XlaCompileOptions,
  fn: tensorflow.INameAttrList,
  args: readonly XlaArgument[],
): Promise<void> {
  const root = dumpDirectory();
  if (!root) return;
  try {
    const options = encodeDeterministically(tensorflow.TfGraphToHloCompilerOptions, {
      deviceType,
      flibDef: flibDef?.toProto(),
      graphDefVersion,
    });
    const call = encodeDeterministically(tensorflow.TfGraphToHloCompilerCompileCallArgs, {
      compileOptions: compileOptionsDebugString(compileOptions),
      function: fn,
      xlaArgs: args.map(xlaArgumentToProto),
    });
    const folder = `${hash64(options)}`;
    await writeDumpFile(root, folder, "options.pb", options);
    await writeDumpFile(root, folder, `${hash64(call)}.pb`, call);
  } catch (error) {
    console.warn(`hloom: ${withContext(`Cannot write the debug dump of ${fn.name} to ${root}`, error).message}`);
  }
}
