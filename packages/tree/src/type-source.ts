// The text of `hloom types`. A name from the program appears only as a property's key, and is quoted unless it is plain.
import { storageOf } from "@hloom/shape";
import { type ArraySpec, formatSpec } from "./array-spec.js";
import { elementsOf, inputLayout, type LayoutNode, outputLayout } from "./layout.js";

const keyOf = (name: string): string => (/^[A-Za-z_]\w*$/.test(name) ? name : JSON.stringify(name));

function typeOf(
  node: LayoutNode | undefined,
  leaves: readonly ArraySpec[],
  leaf: (spec: ArraySpec) => string,
  indent = "",
): string {
  if (node === undefined) return "null";
  if (typeof node === "number") return leaf(leaves[node]);
  const inner = `${indent}  `;
  const line = (child: LayoutNode | undefined, start: string, end: string) => {
    const comment = typeof child === "number" ? `${inner}/** ${formatSpec(leaves[child])} */\n` : "";
    return `${comment}${inner}${start}${typeOf(child, leaves, leaf, inner)}${end}\n`;
  };
  if (node.isList) {
    const elements = elementsOf(node).map((child) => line(child, "", ","));
    return elements.length > 0 ? `readonly [\n${elements.join("")}${indent}]` : "readonly []";
  }
  return `{\n${Array.from(node.children, ([key, child]) => line(child, `readonly ${keyOf(key)}: `, ";")).join("")}${indent}}`;
}

export function typeSource(inputs: readonly ArraySpec[], outputs: readonly ArraySpec[]): string {
  const output = ({ dtype }: ArraySpec) => `Output<Place, "${dtype}", ${storageOf(dtype).name}>`;
  return `// Written by \`hloom types\`. Run that again when the program changes.
import type { ArrayInput, CallOptions, CompiledFunction, DeviceArray, DType } from "hloom";

export type Output<Place, T extends DType, Data> = Place extends "device"
  ? DeviceArray & { readonly dtype: T }
  : { readonly dtype: T; readonly shape: readonly number[]; readonly data: Data };

export type Inputs = ${typeOf(inputLayout(inputs).root, inputs, () => "ArrayInput")};

export type Outputs<Place extends "host" | "device" = "host"> = ${typeOf(outputLayout(outputs).root, outputs, output)};

export interface Calls {
  call(inputs: Inputs, options?: CallOptions): Promise<Outputs>;
  callOnDevice(inputs: Inputs, options?: CallOptions): Promise<Outputs<"device">>;
}

/** Gives these types to what \`compile\`, \`load\` or \`compileInWorker\` gave for the program. */
export function typed<Fn extends Pick<CompiledFunction, keyof Calls>>(fn: Fn): Omit<Fn, keyof Calls> & Calls {
  return fn as unknown as Omit<Fn, keyof Calls> & Calls;
}
`;
}
