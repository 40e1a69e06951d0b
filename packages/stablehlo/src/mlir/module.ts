import { invalidArgument, unimplemented } from "@hloom/status";
import { type Attributes, canonicalName, type Operation, type Region, textOf } from "./ir.js";

export interface MlirModule {
  readonly attributes: Attributes;
  readonly body: Region;
  readonly functions: ReadonlyMap<string, Operation>;
  /** Set when the file comes from a later StableHLO than this one: a sentence that says so. */
  readonly newerVersion?: string;
}

/** The top level of a file is a module, or the functions of one. */
export function toModule(file: Region, newerVersion?: string): MlirModule {
  const [first] = file.operations;
  const isWrapped = file.operations.length === 1 && canonicalName(first.name) === "module" && first.regions.length > 0;
  const body = isWrapped ? first.regions[0] : file;
  const functions = new Map<string, Operation>();
  for (const operation of body.operations) {
    const kind = canonicalName(operation.name);
    if (kind.startsWith("vhlo.func_")) throw unimplemented(`The op ${kind} is not implemented`);
    if (kind !== "func") continue;
    const name = textOf(operation.attributes.get("sym_name"));
    if (name === undefined) throw invalidArgument("Expected each function to have a name, found one without");
    if (functions.has(name)) throw invalidArgument(`Expected one function @${name}, found two`);
    functions.set(name, operation);
  }
  return { attributes: isWrapped ? first.attributes : new Map(), body, functions, newerVersion };
}

/** `@main`, or else the only public function. */
export function entryFunction({ functions, newerVersion }: MlirModule): Operation {
  const visible = [...functions.values()].filter((f) => textOf(f.attributes.get("sym_visibility")) !== "private");
  const entry = functions.get("main") ?? (visible.length === 1 ? visible[0] : undefined);
  if (entry?.regions[0]?.operations.length) return entry;
  const names = [...functions.keys()].slice(0, 10).map((name) => `@${name}`);
  const found = entry ? "only its declaration" : names.join(", ") || "no function";
  throw invalidArgument(
    `Expected a function @main in the module, found ${found}${newerVersion ? `. ${newerVersion}` : ""}`,
  );
}
