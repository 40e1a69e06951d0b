// Which variables a graph may write to, by following their handles back from the ops that write.
import { entryOf, textOf } from "./attr-value.js";
import type { FunctionLibraryDefinition } from "./function-library.js";
import type { NodeDef } from "./node.js";
import { postOrder } from "./order.js";

/** The name under which eager TensorFlow makes a variable that no other node shares. */
const ANONYMOUS = "cd2c89b7-88b7-44c8-ad83-06c2a9158347";

const WRITES_FIRST = /^(Assign|Resource(Scatter|Strided)|Scatter(Update|Add|Sub)$|RngReadAndSkip$)/;
/** An optimizer writes its slots too. */
const WRITES_ANY = /^(Resource)?(Sparse)?Apply/;
const PASSES_ON = /^(Ref)?(Identity|Enter|Exit|Switch|Merge|NextIteration)$|^(Assign(Add|Sub)?|(Stateless)?(If|Case))$/;
const PASSES_ON_IN_ORDER = /^(IdentityN|(Stateless)?While)$/;

export const isVariableOp = (op: string | null | undefined): boolean =>
  op === "VarHandleOp" || op === "VariableV2" || op === "Variable";

export const isTableOp = (op: string | null | undefined): boolean =>
  op === "HashTableV2" || op === "MutableHashTableV2";

/** Nodes with the same `shared_name` are one variable, or one table. */
export function variableName({ name, attr }: NodeDef): string {
  const shared = textOf(entryOf(attr, "shared_name")?.s ?? new Uint8Array());
  return shared && shared !== ANONYMOUS ? shared : (name ?? "");
}

/** The functions that a node calls, each of which takes the node's last inputs. */
export function calleeNames({ op, attr }: NodeDef): string[] {
  const funcs = Object.values(attr ?? {}).flatMap(({ func, list }) => (func ? [func] : (list?.func ?? [])));
  return [op ?? "", ...funcs.map(({ name }) => name ?? "")];
}

const dataInputs = (def: NodeDef | undefined): string[] => def?.input?.filter((edge) => edge[0] !== "^") ?? [];
const nodeOf = (edge: string): string => edge.split(":")[0];

/** By `variableName`. The nodes need not have been checked, and it errs towards a write. */
export function writtenVariables(defs: readonly NodeDef[], flibDef: FunctionLibraryDefinition): Set<string> {
  const variables = new Set<string>();
  /** By function, whether each argument is written. Filled in before its callers, or else it is recursive. */
  const writtenArgs = new Map<string, boolean[]>();
  const targetsOf = (def: NodeDef): string[] => {
    const inputs = dataInputs(def);
    if (WRITES_FIRST.test(def.op ?? "")) return inputs.slice(0, 1);
    if (WRITES_ANY.test(def.op ?? "")) return inputs;
    return calleeNames(def).flatMap((name) => {
      const flags = writtenArgs.get(name) ?? [];
      return inputs.filter((_, i) => flags[i - inputs.length + flags.length]);
    });
  };
  const writtenIn = (body: readonly NodeDef[]): Set<string> => {
    const byName = new Map(body.map((def) => [def.name ?? "", def]));
    const edges = postOrder(body.flatMap(targetsOf), (edge) => {
      const def = byName.get(nodeOf(edge));
      if (PASSES_ON.test(def?.op ?? "")) return dataInputs(def);
      const index = Number(/:(\d+)$/.exec(edge)?.[1] ?? 0);
      return PASSES_ON_IN_ORDER.test(def?.op ?? "") ? dataInputs(def).slice(index, index + 1) : [];
    });
    const names = new Set(edges.map(nodeOf));
    for (const def of body) if (isVariableOp(def.op) && names.has(def.name ?? "")) variables.add(variableName(def));
    return names;
  };
  const calledBy = (body: readonly NodeDef[]) => body.flatMap(calleeNames).filter((name) => flibDef.find(name));
  for (const name of postOrder(calledBy(defs), (caller) => calledBy(flibDef.find(caller)?.nodeDef ?? []))) {
    const fdef = flibDef.find(name);
    const written = writtenIn(fdef?.nodeDef ?? []);
    writtenArgs.set(name, fdef?.signature?.inputArg?.map((arg) => written.has(arg.name ?? "")) ?? []);
  }
  writtenIn(defs);
  return variables;
}
