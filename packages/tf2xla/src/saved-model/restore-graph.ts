import { tableParts } from "../compiler/ops/tables.js";
import { entryOf, textOf } from "../graph/attr-value.js";
import type { FunctionLibraryDefinition } from "../graph/function-library.js";
import type { NodeDef } from "../graph/node.js";
import { postOrder } from "../graph/order.js";
import { isTableOp, isVariableOp, variableName } from "../graph/writes.js";

/** Where a variable's value is in the checkpoint. */
export interface CheckpointKey {
  readonly key: string;
  /** Which part, for one partition of a larger variable. */
  readonly spec: string;
}

interface Scope {
  readonly nodes: ReadonlyMap<string, NodeDef>;
  /** The variable that each of a function's arguments is. */
  readonly args: ReadonlyMap<string, string | undefined>;
}

const byName = (defs: readonly NodeDef[]) => new Map(defs.map((def) => [def.name ?? "", def]));
const nodeOf = (edge: string) => edge.replace(/^\^/, "").split(":")[0];

/** The edge that a chain of `Identity` nodes begins with. */
function origin({ nodes }: Scope, edge: string | undefined): string {
  let current = edge ?? "";
  for (let steps = 0; steps < nodes.size; steps++) {
    const def = nodes.get(nodeOf(current));
    if (def?.op !== "Identity") break;
    current = def.input?.[0] ?? "";
  }
  return current;
}

function variableAt(scope: Scope, edge: string | undefined): string | undefined {
  const name = nodeOf(origin(scope, edge));
  const def = scope.nodes.get(name);
  return def && (isVariableOp(def.op) || isTableOp(def.op)) ? variableName(def) : scope.args.get(name);
}

function keyAt(scope: Scope, edge: string | undefined): CheckpointKey | undefined {
  const source = origin(scope, edge);
  const restore = scope.nodes.get(nodeOf(source));
  if (restore?.op !== "RestoreV2") return undefined;
  const index = Number(/:(\d+)$/.exec(source)?.[1] ?? 0);
  const [key, spec] = [1, 2].map((operand) => {
    const constant = scope.nodes.get(nodeOf(origin(scope, restore.input?.[operand])));
    const strings = entryOf(constant?.attr, "value")?.tensor?.stringVal;
    return textOf(strings?.[index] ?? strings?.at(-1) ?? new Uint8Array());
  });
  return key ? { key, spec } : undefined;
}

/**
 * Follows each assignment of the graph's own restore op back to `RestoreV2`. Every version of TensorFlow writes that
 * op, and its loader in C++ knows no other way from a variable to its key. The result is by `variableName`, and
 * for a table by `tableParts`.
 */
export function checkpointKeys(
  defs: readonly NodeDef[],
  flibDef: FunctionLibraryDefinition,
  restoreOp: string,
): Map<string, CheckpointKey> {
  const all = byName(defs);
  const reached = postOrder([nodeOf(restoreOp)], (name) => all.get(name)?.input?.map(nodeOf) ?? []);
  const scopes: Scope[] = [{ nodes: byName(reached.flatMap((name) => all.get(name) ?? [])), args: new Map() }];
  const called = new Set<string>();
  const keys = new Map<string, CheckpointKey>();
  for (const scope of scopes) {
    for (const { op, input, attr } of scope.nodes.values()) {
      const isImport = op === "LookupTableImportV2";
      const target =
        isImport || op === "Assign" || op === "AssignVariableOp" ? variableAt(scope, input?.[0]) : undefined;
      for (const [i, part] of (target === undefined ? [] : isImport ? tableParts(target) : [target]).entries()) {
        const key = keyAt(scope, input?.[i + 1]);
        if (key) keys.set(part, key);
      }
      const name = entryOf(attr, "f")?.func?.name ?? op ?? "";
      const fdef = called.has(name) ? undefined : flibDef.find(name);
      if (!fdef) continue;
      called.add(name);
      const args = fdef.signature?.inputArg?.map((arg, i) => [arg.name ?? "", variableAt(scope, input?.[i])] as const);
      scopes.push({ nodes: byName(fdef.nodeDef ?? []), args: new Map(args) });
    }
  }
  return keys;
}
