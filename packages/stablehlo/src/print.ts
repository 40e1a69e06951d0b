// The entry `@hloom/stablehlo/print`: from HLO to StableHLO text.
import { type Computation, type HloModule, verifyModule } from "@hloom/hlo";
import { leafShapes } from "@hloom/shape";
import { withContext } from "@hloom/status";
import { printString } from "./mlir/print-attribute.js";
import { dictionary, i32, location, typeOf } from "./print/attributes.js";
import { writeInstruction } from "./print/rules.js";
import { FunctionWriter, parameterLeaves, symbol, type Value } from "./print/writer.js";

export interface PrintStableHloOptions {
  /** One for each array that goes in, depth first. By default, the parameters' names. */
  readonly inputNames?: readonly (string | undefined)[];
  /** One for each array that comes out. */
  readonly outputNames?: readonly (string | undefined)[];
}

const declare = ({ name, shape }: Value): string => `${name}: ${typeOf(shape)}`;
const isArray = ({ shape }: Value): boolean => shape.kind === "array";

const functionText = (head: string, args: string[], results: string[], { lines }: FunctionWriter): string =>
  `  func.func ${head}(${args.join(", ")}) -> (${results.join(", ")}) {\n${lines.join("\n")}\n  }\n`;

function printPrivate(computation: Computation, name: string, writer: FunctionWriter): string {
  const args = parameterLeaves(computation).map((shape) => writer.argument(shape));
  const results = writer.inline(computation, args);
  writer.op("func.return", results, []);
  return functionText(
    `private ${symbol(name)}`,
    args.map(declare),
    results.map(({ shape }) => typeOf(shape)),
    writer,
  );
}

/** It takes and gives arrays alone, as `run` does. */
function printMain(
  { entry, inputOutputAlias }: HloModule,
  options: PrintStableHloOptions,
  writer: FunctionWriter,
): string {
  const args = parameterLeaves(entry).map((shape) =>
    shape.kind === "array" ? writer.argument(shape) : writer.op("after_all", [], [shape])[0],
  );
  const results = writer.inline(entry, args).filter(isArray);
  writer.op("func.return", results, []);

  const outputs = leafShapes(entry.root.shape).map(({ index }) => `${index}`);
  const donations = new Map(
    inputOutputAlias.map((alias) => [
      `${alias.parameterNumber}{${alias.parameterIndex}}`,
      outputs.indexOf(`${alias.outputIndex}`),
    ]),
  );
  const inputs = entry.parameters().flatMap(({ name, number, shape }) =>
    leafShapes(shape).map(({ index }) => ({
      name: name + index.map((i) => `[${i}]`).join(""),
      output: donations.get(`${number}{${index}}`),
    })),
  );
  const declared = args.filter(isArray).map((arg, i) => {
    const { name, output } = inputs[i];
    const alias = dictionary({ "tf.aliasing_output": output !== undefined && i32(output) });
    return declare(arg) + alias + location({ opName: options.inputNames?.[i] ?? name });
  });
  const returned = results.map(({ shape }, i) => {
    const name = options.outputNames?.[i];
    return typeOf(shape) + dictionary({ "jax.result_info": name && printString(name) });
  });
  return functionText("public @main", declared, returned, writer);
}

/** StableHLO text that a PJRT client compiles. Tuples are flattened, depth first, and layouts are dropped. */
export function printStableHlo(module: HloModule, options: PrintStableHloOptions = {}): string {
  verifyModule(module);
  const functions = new Map<Computation, string>();
  const functionFor = (computation: Computation): string => {
    const name = functions.get(computation) ?? `${computation.name}_${functions.size}`;
    functions.set(computation, name);
    return name;
  };
  const newWriter = () => new FunctionWriter(writeInstruction, functionFor);
  try {
    const texts = [printMain(module, options, newWriter())];
    // The map grows as each function names those that it calls.
    for (const [computation, name] of functions) texts.push(printPrivate(computation, name, newWriter()));
    return `module ${symbol(module.name)} {\n${texts.join("")}}\n`;
  } catch (error) {
    const isTooLong = error instanceof RangeError || (error as { code?: string }).code === "ERR_STRING_TOO_LONG";
    if (!isTooLong) throw error;
    throw withContext(`${module.name} is too large for text. Leave its weights as inputs`, error, "RESOURCE_EXHAUSTED");
  }
}
