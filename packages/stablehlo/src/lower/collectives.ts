import { type Collective, type Instruction, ONE_DEVICE_ADVICE } from "@hloom/hlo";
import { arrayShape, compatible, formatShape } from "@hloom/shape";
import { type HloomError, invalidArgument, unimplemented } from "@hloom/status";
import { formatType, isDynamic, toShape } from "../mlir/types.js";
import { AttributeReader } from "./attribute-reader.js";
import { identity } from "./data-movement.js";
import { checkLength, type OpContext, type Rule, type Rules } from "./op-context.js";
import { promote } from "./reduction.js";

export const severalDevices = (found: string): HloomError =>
  unimplemented(`Only programs for one device are run, and ${found}. ${ONE_DEVICE_ADVICE}`);

function checkOneDevice(ids: readonly (readonly number[])[]): void {
  if (ids.flat().some((id) => id > 0)) throw severalDevices(`this op spans devices {${ids.join("},{")}}`);
}

/** A program for several devices still runs on one, until an op tells them apart. */
function checkDeviceCount({ scope }: OpContext): void {
  const attributes = new AttributeReader(scope.module.source.attributes);
  const count = attributes.integer("mhlo.num_partitions", 1) * attributes.integer("mhlo.num_replicas", 1);
  if (count > 1) throw severalDevices(`this one is for ${count}`);
}

function channel({ attributes }: OpContext): { channelId?: number } {
  const channelId = attributes.integer("channel_id", attributes.integer("handle", 0));
  return channelId > 0 ? { channelId } : {};
}

function collective(op: OpContext): Collective {
  checkDeviceCount(op);
  // Groups may also be given as axes of a mesh, which on one device can only be the one group.
  const replicaGroups =
    op.attributes.find("replica_groups")?.kind === "opaque" ? [[0]] : op.attributes.rows("replica_groups");
  checkOneDevice(replicaGroups);
  const useGlobalDeviceIds = op.attributes.boolean("use_global_device_ids", false);
  return { replicaGroups, ...channel(op), ...(useGlobalDeviceIds && { useGlobalDeviceIds }) };
}

function allReduce(op: OpContext, operands: readonly Instruction[]): Instruction[] {
  const toApply = op.scalarComputation();
  return operands.map((x) =>
    op.builder.add({ opcode: "all-reduce", ...collective(op), toApply }, promote(op, [x], toApply)),
  );
}

/** The last operand may name a root device for each of the others. In a group of one there is no choice. */
function withoutRoots({ attributes, operands }: OpContext): readonly Instruction[] {
  if (!attributes.boolean("has_dynamic_root", false)) return operands;
  const [data, roots] = [operands.slice(0, -1), operands.at(-1)];
  if (roots && compatible(roots.shape, arrayShape("s32", [data.length]))) return data;
  throw invalidArgument(
    `Expected the roots to be s32[${data.length}], found ${roots ? formatShape(roots.shape) : "none"}`,
  );
}

const deviceId =
  (opcode: "partition-id" | "replica-id"): Rule =>
  (op) => {
    checkDeviceCount(op);
    return op.builder.add({ opcode }, op.operands);
  };

/** Between a value and its shard, which on one device is all of it. */
export function wholeShards(op: OpContext, shards = op.operation.results): readonly Instruction[] {
  for (const [i, { type }] of checkLength("the shards", shards, op.operands.length).entries()) {
    const { shape } = op.operands[i];
    if (isDynamic(type) || compatible(shape, toShape(type))) continue;
    throw severalDevices(`this op relates ${formatShape(shape)} to shards of ${formatType(type)}`);
  }
  return op.operands;
}

const inlineRegion: Rule = (op) => op.scope.lowerRegion(op.region(), wholeShards(op, op.region().arguments));

/** Shardy's annotations and collectives move data between devices, and leave the value as it is. */
const SHARDY_IDENTITIES = [
  "all_gather",
  "all_slice",
  "all_to_all",
  "collective_permute",
  "data_flow_edge",
  "func_data_flow_edge",
  "propagation_barrier",
  "reshard",
  "sharding_constraint",
];

/** These sum partial results, of which one device has one. */
const SHARDY_SUMS = ["all_reduce", "reduce_scatter", "replicated_to_unreduced", "sharded_to_unreduced"];

const soleShard: Rule = (op) => {
  checkDeviceCount(op);
  return op.operands;
};

export const collectiveRules: Rules = {
  ...Object.fromEntries(SHARDY_IDENTITIES.map((name) => [`sdy.${name}`, identity])),
  ...Object.fromEntries(SHARDY_SUMS.map((name) => [`sdy.${name}`, soleShard])),
  "sdy.manual_computation": inlineRegion,
  "sdy.named_computation": inlineRegion,
  "sdy.sharding_group": () => [],
  all_gather: (op) => {
    const dimensions = [op.attributes.integer("all_gather_dim")];
    return op.operands.map((x) => op.builder.add({ opcode: "all-gather", ...collective(op), dimensions }, [x]));
  },
  all_reduce: (op) => allReduce(op, op.operands),
  // One device splits each operand into one part, and joins that part to nothing.
  all_to_all: (op) => {
    collective(op);
    return op.operands;
  },
  collective_broadcast: (op) => op.builder.add({ opcode: "collective-broadcast", ...collective(op) }, withoutRoots(op)),
  collective_permute: (op) => {
    const sourceTargetPairs = op.attributes.rows("source_target_pairs");
    checkDeviceCount(op);
    checkOneDevice(sourceTargetPairs);
    return op.builder.add({ opcode: "collective-permute", sourceTargetPairs, ...channel(op) }, op.operands);
  },
  collective_reduce: (op) => allReduce(op, withoutRoots(op)),
  "cross-replica-sum": soleShard,
  partition_id: deviceId("partition-id"),
  reduce_scatter: (op) => {
    const toApply = op.scalarComputation();
    const dimensions = [op.attributes.integer("scatter_dimension")];
    return op.builder.add(
      { opcode: "reduce-scatter", ...collective(op), dimensions, toApply },
      promote(op, op.operands, toApply),
    );
  },
  replica_id: deviceId("replica-id"),
};
