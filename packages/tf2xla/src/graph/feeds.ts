import { HloomError, invalidArgument } from "@hloom/status";
import type { PartialShape } from "../kernels/context.js";
import { entryOf, readListAttr } from "./attr-value.js";
import { markUnreadResults } from "./calls.js";
import type { TypeName } from "./data-types.js";
import { CONTROL, formatTensorName, freshName, indexByName, parseTensorName, prune, type TensorId } from "./edges.js";
import type { FunctionLibraryDefinition } from "./function-library.js";
import { Graph, type GraphDef } from "./graph.js";
import { Node, type NodeDef, nodeDef } from "./node.js";
import { listNames } from "./order.js";
import { partialShapeOf } from "./tensor-proto.js";

/** Up to this version of GraphDef, a placeholder's shape of `[]` meant any shape. */
const LAST_SHAPELESS_VERSION = 21;

export interface Feed {
  readonly id: TensorId;
  readonly type: TypeName;
}

export const isPlaceholder = ({ op }: NodeDef): boolean => op === "Placeholder" || op === "PlaceholderV2";
const quoted = (defs: readonly NodeDef[]) => listNames(defs.map(({ name }) => `'${name}'`));

/** A GraphDef's nodes by name, of which only those that a request reaches are ever checked. */
export class GraphSource {
  readonly #byName: ReadonlyMap<string, NodeDef>;
  readonly defs: readonly NodeDef[];

  constructor(
    private readonly graphDef: GraphDef,
    readonly flibDef: FunctionLibraryDefinition,
  ) {
    this.defs = graphDef.node ?? [];
    this.#byName = indexByName(this.defs);
  }

  #check = (def: NodeDef): Node => new Node(def, this.flibDef.lookUpOpDef(def.op ?? ""));

  /** `role` is "feed", "fetch" or "variable". */
  nodeOf(id: TensorId, role: string): Node {
    const def = this.#byName.get(id.node);
    if (!def) {
      const likely = role === "feed" ? this.defs.filter(isPlaceholder) : role === "fetch" ? this.#sinks() : [];
      const hint =
        likely.length > 0 ? ` Its ${role === "feed" ? "placeholders" : "last nodes"} are ${quoted(likely)}.` : "";
      throw new HloomError("NOT_FOUND", `The ${role} '${id.node}' is not a node of the graph.${hint}`);
    }
    const node = this.#check(def);
    if (id.index < 0 || (node.opDef && id.index >= node.outputTypes.length)) {
      throw invalidArgument(
        `The ${role} '${formatTensorName(id)}' is not a tensor: ${node.describe()} has ${node.outputTypes.length} outputs.`,
      );
    }
    return node;
  }

  /** The output of an unknown op, such as an image decoder, has the type that its readers take. */
  feedType(id: TensorId): TypeName {
    const declared = this.nodeOf(id, "feed").outputTypes[id.index];
    if (declared) return declared;
    const name = formatTensorName(id);
    let isRead = false;
    for (const def of this.defs) {
      const position = def.input?.findIndex((edge) => formatTensorName(parseTensorName(edge)) === name) ?? -1;
      const type = position >= 0 && this.#check(def).inputTypes[position];
      if (type) return type;
      isRead ||= position >= 0;
    }
    // Its readers are unknown too, and are reported with the others before its type could matter.
    if (isRead) return "f32";
    throw invalidArgument(`The feed '${name}' has no known type: its op is unknown, and nothing reads it.`);
  }

  feedShape(id: TensorId): PartialShape {
    const node = this.nodeOf(id, "feed");
    if (node.op === "Const") return partialShapeOf(node.attr("value", "tensor").tensorShape);
    if (!node.op.startsWith("Placeholder") || !node.opDef) {
      const hint = entryOf(node.def.attr, "_output_shapes");
      return (hint && readListAttr(hint, "shape")[id.index]) ?? null;
    }
    const shape = node.attr("shape", "shape");
    const isOld = (this.graphDef.versions?.producer || Infinity) <= LAST_SHAPELESS_VERSION || !this.graphDef.versions;
    return isOld && node.op === "Placeholder" && shape?.length === 0 ? null : shape;
  }

  /** The nodes that compute something which nothing reads. */
  #sinks(): NodeDef[] {
    const read = new Set(this.defs.flatMap((def) => (def.input ?? []).map((edge) => parseTensorName(edge).node)));
    return this.defs.filter(
      (def) =>
        !read.has(def.name ?? "") &&
        !/^(Const$|Placeholder|Assign|Variable|Var[A-Z])/.test(def.op ?? "") &&
        this.flibDef.lookUpOpDef(def.op ?? "")?.outputs.length !== 0,
    );
  }

  /** The results of a frozen `tf.function`, or else the graph's only end. */
  defaultFetches(): string[] {
    const sinks = this.#sinks();
    const names = sinks.map(({ name }) => name ?? "");
    const results = names.filter((name) => /^Identity(_\d+)?$/.test(name));
    if (results.length > 0) return results.sort((a, b) => Number(a.slice(9)) - Number(b.slice(9)));
    if (names.length === 1) return names;
    const hint = sinks.length > 0 ? `Nothing reads these nodes: ${quoted(sinks)}.` : "The graph computes nothing.";
    throw invalidArgument(`A GraphDef does not say which tensors are its results: give fetches. ${hint}`);
  }

  /** The placeholders that the fetches need, in the file's order. */
  defaultFeeds(fetches: readonly TensorId[]): string[] {
    const needed = prune(
      this.defs,
      fetches.map(({ node }) => node),
    );
    return needed.filter(isPlaceholder).map(({ name }) => name ?? "");
  }

  /** What lies between the feeds, which become its arguments, and the fetches, which become its results. */
  cut(feeds: readonly Feed[], fetches: readonly TensorId[]): Graph {
    const replacements = new Map<string, string>();
    const fresh = (wanted: string) => freshName(wanted, this.#byName);
    const args = feeds.map(({ id, type }, index) => {
      const [tensor, name] = [formatTensorName(id), fresh(`_arg${index}_${id.node}`)];
      if (replacements.has(tensor)) throw invalidArgument(`The tensor '${tensor}' is fed twice.`);
      replacements.set(tensor, name);
      if (isPlaceholder(this.nodeOf(id, "feed").def) || type === "resource")
        replacements.set(formatTensorName({ ...id, index: CONTROL }), `^${name}`);
      return nodeDef(name, "_Arg", [], { T: type, index });
    });
    const reroute = (edge: string) => replacements.get(formatTensorName(parseTensorName(edge))) ?? edge;
    const retvals = fetches.map((id, index) => {
      const fed = feeds.find((feed) => formatTensorName(feed.id) === formatTensorName(id));
      // An unknown op is reported with the others, before its type could matter.
      const T = fed?.type ?? this.nodeOf(id, "fetch").outputTypes[id.index] ?? "f32";
      return nodeDef(fresh(`_retval${index}_${id.node}`), "_Retval", [reroute(formatTensorName(id))], { T, index });
    });
    const body = this.defs.map(
      ({ name, op, attr, input }): NodeDef => ({ name, op, attr, input: input?.map(reroute) }),
    );
    const roots = args.concat(retvals).map(({ name }) => name ?? "");
    const kept = prune([...args, ...body, ...retvals], roots);
    const unfed = kept.filter(isPlaceholder);
    if (unfed.length > 0)
      throw invalidArgument(
        `The fetches depend on placeholders that are not fed: ${quoted(unfed)}. Add them to the feeds.`,
      );
    return new Graph(markUnreadResults(kept), this.flibDef);
  }
}
