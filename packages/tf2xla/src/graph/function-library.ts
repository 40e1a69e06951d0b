import { encodeMessage } from "@hloom/proto";
import { tensorflow } from "@hloom/proto/tensorflow";
import { invalidArgument, withContext } from "@hloom/status";
import { typeNameOf } from "./data-types.js";
import { type ArgDef, type OpDef, OpRegistry, parseAttrType } from "./op-def.js";

export type FunctionDef = tensorflow.FunctionDef.$Properties;
export type FunctionDefLibrary = tensorflow.FunctionDefLibrary.$Properties;

export function signatureOf({ signature }: FunctionDef): OpDef {
  const name = signature?.name ?? "";
  const toArgDef = (arg: tensorflow.OpDef.ArgDef.$Properties): ArgDef => ({
    name: arg.name ?? "",
    type: arg.typeAttr || arg.typeListAttr || typeNameOf(arg.type),
    numberAttr: arg.numberAttr || undefined,
  });
  try {
    const attrs = (signature?.attr ?? []).map(
      (attr) =>
        [attr.name ?? "", { ...parseAttrType(attr.type ?? ""), defaultValue: attr.defaultValue ?? undefined }] as const,
    );
    return {
      name,
      inputs: (signature?.inputArg ?? []).map(toArgDef),
      outputs: (signature?.outputArg ?? []).map(toArgDef),
      attrs: new Map(attrs),
    };
  } catch (error) {
    throw withContext(`Function '${name}'`, error);
  }
}

function sameFunction(a: FunctionDef, b: FunctionDef): boolean {
  const [first, second] = [a, b].map((fdef) => encodeMessage(tensorflow.FunctionDef, fdef));
  return first.length === second.length && first.every((byte, i) => byte === second[i]);
}

/** Functions by name. A node may use a function's name as its op, so this also looks up ops. */
export class FunctionLibraryDefinition {
  readonly #functions = new Map<string, { fdef: FunctionDef; signature: OpDef }>();

  constructor(
    library?: FunctionDefLibrary | null,
    readonly ops: OpRegistry = new OpRegistry(),
  ) {
    for (const fdef of library?.function ?? []) this.addFunctionDef(fdef);
  }

  /** Adding the same function again does nothing. The library keeps `fdef`, so do not change it afterwards. */
  addFunctionDef(fdef: FunctionDef): void {
    const signature = signatureOf(fdef);
    const { name } = signature;
    const existing = this.find(name);
    if (existing && !sameFunction(existing, fdef))
      throw invalidArgument(
        `Cannot add function '${name}' because a different function with the same name already exists.`,
      );
    if (this.ops.lookUp(name))
      throw invalidArgument(`Cannot add function '${name}' because an op with the same name already exists.`);
    this.#functions.set(name, { fdef, signature });
  }

  find(name: string): FunctionDef | undefined {
    return this.#functions.get(name)?.fdef;
  }

  lookUpOpDef(name: string): OpDef | undefined {
    return this.#functions.get(name)?.signature ?? this.ops.lookUp(name);
  }

  /** The number of functions. */
  get size(): number {
    return this.#functions.size;
  }

  toProto(): FunctionDefLibrary {
    return { function: Array.from(this.#functions.values(), ({ fdef }) => fdef) };
  }
}
