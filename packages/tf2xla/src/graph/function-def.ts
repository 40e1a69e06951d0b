import { HloomError, invalidArgument, withContext } from "@hloom/status";
import { type AttrMap, type AttrValue, entryOf, type NameAttrList, readAttr, readListAttr } from "./attr-value.js";
import { markUnreadResults, unreadResults } from "./calls.js";
import { isTypeName, type TypeName, toDataType } from "./data-types.js";
import { freshName, indexByName, prune } from "./edges.js";
import { type FunctionDef, FunctionLibraryDefinition, signatureOf } from "./function-library.js";
import { Graph } from "./graph.js";
import { type Edge, Node, type NodeDef, nodeDef } from "./node.js";
import type { ArgDef, OpDef } from "./op-def.js";

/** A template's attribute can claim any number of arguments. */
const MAX_LIST_ARGUMENT = 2 ** 16;

const MAY_WRITE = /^(Assign|Resource(Apply|Scatter|Strided)|(StatefulPartitionedCall|If|Case|While)$)/;

/** TensorFlow orders these as if they had an effect, which would keep a lookup that nothing reads. */
const READS_TABLE = /^LookupTable(Find|Size)/;

/** Puts the caller's attributes in the place of those such as `$T`. */
function substitute(attrs: AttrMap | null | undefined, bound: (name: string) => AttrValue): AttrMap {
  const inFunc = (func: NameAttrList): NameAttrList => ({ name: func.name, attr: substitute(func.attr, bound) });
  const entries = Object.entries(attrs ?? {}).map(([name, attr]) => {
    if (attr.placeholder) return [name, bound(attr.placeholder)];
    if (attr.func) return [name, { func: inFunc(attr.func) }];
    return [name, attr.list?.func?.length ? { list: { func: attr.list.func.map(inFunc) } } : attr];
  });
  return Object.fromEntries(entries);
}

function argTypes({ type, numberAttr }: ArgDef, signature: OpDef, bound: (name: string) => AttrValue): TypeName[] {
  const attrDef = signature.attrs.get(type);
  if (attrDef?.isList) return readListAttr(bound(type), "type");
  const element = !attrDef && isTypeName(type) ? type : readAttr(bound(type), "type");
  const count = numberAttr ? readAttr(bound(numberAttr), "int") : 1;
  if (count < 0 || count > MAX_LIST_ARGUMENT)
    throw invalidArgument(`expected attr '${numberAttr}' to be from 0 to ${MAX_LIST_ARGUMENT}, got ${count}`);
  return new Array<TypeName>(count).fill(element);
}

/** A function's body in the form of a GraphDef's nodes, less those that neither a result nor an effect needs. */
function instantiateFunction(fdef: FunctionDef, flibDef: FunctionLibraryDefinition, attrs: AttrMap): NodeDef[] {
  const signature = signatureOf(fdef);
  const bound = (key: string): AttrValue => {
    const attr = entryOf(attrs, key) ?? signature.attrs.get(key)?.defaultValue;
    if (!attr) throw invalidArgument(`the call gives no attr '${key}'`);
    return attr;
  };
  const body = indexByName(
    (fdef.nodeDef ?? []).map((def) =>
      signature.attrs.size > 0
        ? { name: def.name, op: def.op, input: def.input, attr: substitute(def.attr, bound) }
        : def,
    ),
  );
  const taken = new Set(body.keys());
  const added: NodeDef[] = [];
  const add = (wanted: string, op: string, inputs: string[], T: TypeName, index: number) => {
    const unique = freshName(wanted, taken);
    taken.add(unique);
    added.push(nodeDef(unique, op, inputs, { T, index }));
    return unique;
  };
  const args = new Map<string, string[]>();
  for (const arg of signature.inputs) {
    const names = argTypes(arg, signature, bound).map((type, i) =>
      add(i > 0 ? `${arg.name}_${i}` : arg.name, "_Arg", [], type, added.length),
    );
    args.set(arg.name, names);
  }
  const argCount = added.length;

  const outputsOf = outputRanges(body, flibDef);
  const resolve = (edge: string): string[] => {
    if (edge.startsWith("^"))
      return body.has(edge.slice(1)) ? [edge] : [`^${args.get(edge.slice(1))?.[0] ?? edge.slice(1)}`];
    const [source, output, position] = edge.split(":");
    const isArg = args.has(source) && (output === undefined || /^\d+$/.test(output));
    const [all, index] = isArg ? [args.get(source), output] : [outputsOf(source, output, position), position];
    const chosen = index === undefined ? all : all?.slice(Number(index), Number(index) + 1);
    if (!chosen || (index !== undefined && chosen.length === 0)) throw invalidArgument(`input '${edge}' is not found`);
    return chosen;
  };
  const hasEffect = (name: string) => !READS_TABLE.test(body.get(name)?.op ?? "");
  const nodes = Array.from(body.values(), (def): NodeDef => {
    try {
      const input = (def.input ?? []).filter((edge) => edge[0] !== "^" || hasEffect(edge.slice(1))).flatMap(resolve);
      return { name: def.name, op: def.op, attr: def.attr, input };
    } catch (error) {
      throw withContext(`Node '${def.name}' (${def.op})`, error);
    }
  });
  const unread = new Set(unreadResults(attrs));
  const standIn = (dtype: TypeName) => {
    const name = freshName("unread", taken);
    taken.add(name);
    nodes.push(nodeDef(name, "FakeParam", [], { dtype, shape: [] }));
    return name;
  };
  for (const arg of signature.outputs) {
    const edge = entryOf(fdef.ret, arg.name);
    if (edge === undefined) throw invalidArgument(`Return ${arg.name} missing`);
    const [edges, types] = [resolve(edge), argTypes(arg, signature, bound)];
    if (edges.length !== types.length)
      throw invalidArgument(`Return ${arg.name}: expected ${types.length} tensors, got ${edges.length}`);
    for (const [i, type] of types.entries()) {
      const index = added.length - argCount;
      add(`${arg.name}_RetVal`, "_Retval", [unread.has(index) ? standIn(type) : edges[i]], type, index);
    }
  }
  const effects = Object.values(fdef.controlRet ?? {});
  // Functions from before `control_ret` run every node that has an effect.
  const implied = effects.length > 0 ? [] : nodes.filter(({ op }) => MAY_WRITE.test(op ?? ""));
  const roots = [...added, ...implied].map((def) => def.name ?? "").concat(effects.filter(hasEffect));
  return markUnreadResults(prune([...added.slice(0, argCount), ...nodes, ...added.slice(argCount)], roots));
}

/** Finds the tensors of a node's named output. An unknown op has whichever is asked for, and is reported later. */
function outputRanges(body: ReadonlyMap<string, NodeDef>, flibDef: FunctionLibraryDefinition) {
  const known = new Map<string, Map<string, string[]>>();
  return (source: string, output: string | undefined, position: string | undefined): string[] | undefined => {
    const def = body.get(source);
    if (!def) return undefined;
    const opDef = flibDef.lookUpOpDef(def.op ?? "");
    if (!opDef) return new Array<string>(Math.min(Number(position) >>> 0, MAX_LIST_ARGUMENT) + 1).fill(source);
    let outputs = known.get(source);
    if (!outputs) {
      // One edge of a function may stand for a whole list, so the inputs cannot be counted yet.
      const { outputRanges } = new Node({ name: def.name, op: def.op, attr: def.attr }, { ...opDef, inputs: [] });
      const tensors = (start: number, length: number) => Array.from({ length }, (_, i) => `${source}:${start + i}`);
      outputs = new Map(outputRanges.map(({ arg, start, count }) => [arg.name, tensors(start, count)]));
      known.set(source, outputs);
    }
    return outputs.get(output ?? "");
  };
}

/** The function's arguments become `_Arg` nodes and its results `_Retval` nodes. `attrs` instantiate a template. */
export function functionDefToGraph(
  fdef: FunctionDef,
  flibDef: FunctionLibraryDefinition = new FunctionLibraryDefinition(),
  attrs: AttrMap = {},
): Graph {
  try {
    return new Graph(instantiateFunction(fdef, flibDef, attrs), flibDef);
  } catch (error) {
    throw withContext(`Function '${fdef.signature?.name}'`, error, "INVALID_ARGUMENT");
  }
}

export function findFunction(flibDef: FunctionLibraryDefinition, { name }: NameAttrList): FunctionDef {
  const fdef = flibDef.find(name ?? "");
  if (!fdef) throw new HloomError("NOT_FOUND", `Function '${name}' is not defined in the function library`);
  return fdef;
}

/** The graph's `_Arg` nodes become the function's arguments, and its `_Retval` nodes the results. */
export function graphToFunctionDef(graph: Graph, name: string): FunctionDef {
  const body = graph.nodes.filter(({ op }) => op !== "_Arg" && op !== "_Retval");
  const taken = new Set(body.map((node) => node.name));
  const names = new Map<Node, string>();
  const declare = (node: Node) => {
    const unique = freshName(
      node.name
        .toLowerCase()
        .replace(/\W/g, "_")
        .replace(/^[^a-z]+/, "") || "unknown",
      taken,
    );
    taken.add(unique);
    names.set(node, unique);
    return { name: unique, type: toDataType(node.attr("T", "type")) };
  };
  const [inputArg, outputArg] = [graph.args.map(declare), graph.retvals.map(declare)];
  const spell = ({ node, index }: Edge): string => {
    const range = node.outputRanges.find(({ start, count }) => index < start + count);
    if (!range) throw new HloomError("NOT_FOUND", `${node.describe()}: Op type not registered '${node.op}'`);
    return names.get(node) ?? `${node.name}:${range.arg.name}:${index - range.start}`;
  };
  const used = new Set(body.flatMap((node) => node.inputs.map((edge) => edge.node).concat(node.controlInputs)));
  for (const { inputs } of graph.retvals) used.add(inputs[0].node);
  // A node that nothing reads is there for its effect.
  const effects = body.filter((node) => !used.has(node)).map((node) => node.name);
  return {
    signature: { name, inputArg, outputArg, controlOutput: effects },
    nodeDef: body.map((node) => ({
      name: node.name,
      op: node.op,
      attr: node.def.attr,
      input: node.inputs.map(spell).concat(node.controlInputs.map((input) => `^${names.get(input) ?? input.name}`)),
    })),
    ret: Object.fromEntries(graph.retvals.map((node, i) => [outputArg[i].name, spell(node.inputs[0])])),
    controlRet: Object.fromEntries(effects.map((effect) => [effect, effect])),
  };
}
