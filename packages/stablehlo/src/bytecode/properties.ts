import { unimplemented } from "@hloom/status";
import type { Attribute } from "../mlir/ir.js";
import { unversionedName } from "../mlir/vhlo.js";
import type { EntryReader } from "./entry-reader.js";

// An op's own attributes are stored without their names, in alphabetical order. One marked `?` may be absent, except in
// VHLO, where none may. An op that gained attributes has a layout for each stage, told apart by their lengths.

const CONVOLUTION_DIMENSIONS =
  "input_batch_dimension input_feature_dimension input_spatial_dimensions kernel_input_feature_dimension " +
  "kernel_output_feature_dimension kernel_spatial_dimensions output_batch_dimension output_feature_dimension " +
  "output_spatial_dimensions";
const CONVOLUTION =
  "batch_group_count feature_group_count lhs_dilation? precision_config? rhs_dilation? window_reversal? window_strides?";
const CUSTOM_CALL =
  "api_version? backend_config? call_target_name called_computations? has_side_effect? operand_layouts? " +
  "output_operand_aliases? result_layouts?";
const DOT =
  "lhs_batching_dimensions lhs_contracting_dimensions rhs_batching_dimensions rhs_contracting_dimensions precision_config";
const DOT_ALGORITHM =
  "accumulation_type allow_imprecise_accumulation lhs_component_count lhs_precision_type num_primitive_operations " +
  "rhs_component_count rhs_precision_type";
const GATHER = "collapsed_slice_dims index_vector_dim indices_are_sorted offset_dims start_index_map";
const GATHER_BATCHING = "operand_batching_dims start_indices_batching_dims";
const SCATTER =
  "index_vector_dim indices_are_sorted inserted_window_dims scatter_dims_to_operand_dims unique_indices update_window_dims";
const FUNCTION = "arg_attrs? function_type res_attrs? sym_name sym_visibility?";

type Layouts = Readonly<Record<string, string | readonly string[]>>;

/** The same in StableHLO and in VHLO. */
const COMMON: Layouts = {
  batch_norm_grad: "epsilon feature_index",
  batch_norm_inference: "epsilon feature_index",
  batch_norm_training: "epsilon feature_index",
  broadcast: "broadcast_sizes",
  broadcast_in_dim: "broadcast_dimensions",
  cholesky: "lower?",
  compare: "compare_type? comparison_direction",
  composite: "composite_attributes? decomposition name version?",
  concatenate: "dimension",
  constant: "value",
  custom_call: [CUSTOM_CALL, `${CUSTOM_CALL} result_tilings?`],
  dot: "precision_config?",
  dynamic_broadcast_in_dim: "broadcast_dimensions known_expanding_dimensions? known_nonexpanding_dimensions?",
  dynamic_iota: "iota_dimension",
  dynamic_slice: "slice_sizes",
  einsum: "einsum_config",
  fft: "fft_length fft_type",
  get_dimension_size: "dimension",
  get_tuple_element: "index",
  iota: "iota_dimension",
  map: "dimensions",
  pad: "edge_padding_high edge_padding_low interior_padding",
  reduce: "dimensions",
  reduce_precision: "exponent_bits mantissa_bits",
  reduce_window: "base_dilations? padding? window_dilations? window_dimensions window_strides?",
  reverse: "dimensions",
  rng: "rng_distribution",
  rng_bit_generator: "rng_algorithm",
  select_and_scatter: "padding? window_dimensions? window_strides?",
  set_dimension_size: "dimension",
  slice: "limit_indices start_indices strides",
  sort: "dimension? is_stable?",
  torch_index_select: "batch_dims dim",
  transpose: "permutation",
  triangular_solve: "left_side lower transpose_a unit_diagonal",
  unary_einsum: "einsum_config",
};

const collectives = (channel: string): Layouts => ({
  all_gather: `all_gather_dim ${channel} replica_groups use_global_device_ids?`,
  all_reduce: `${channel} replica_groups use_global_device_ids?`,
  all_to_all: `${channel} concat_dimension replica_groups split_count split_dimension`,
  collective_broadcast: [`${channel} replica_groups`, `${channel} has_dynamic_root? replica_groups`],
  collective_permute: `${channel} source_target_pairs`,
  collective_reduce: `${channel} has_dynamic_root? replica_groups use_global_device_ids?`,
  reduce_scatter: `${channel} replica_groups scatter_dimension use_global_device_ids?`,
});

/** For every version of an op. */
const VHLO: Layouts = {
  ...COMMON,
  ...collectives("channel_id"),
  call: "callee",
  convolution: `${CONVOLUTION} ${CONVOLUTION_DIMENSIONS} padding`,
  dot_general: [DOT, `${DOT} ${DOT_ALGORITHM}`],
  dynamic_conv: [`${CONVOLUTION} ${CONVOLUTION_DIMENSIONS} padding`, `${CONVOLUTION} ${CONVOLUTION_DIMENSIONS}`],
  dynamic_gather: [GATHER, `${GATHER} ${GATHER_BATCHING}`],
  func: FUNCTION,
  gather: [`${GATHER} slice_sizes`, `${GATHER} ${GATHER_BATCHING} slice_sizes`],
  scatter: [SCATTER, `${SCATTER} input_batching_dims scatter_indices_batching_dims`],
};

const STABLEHLO: Layouts = {
  ...COMMON,
  ...collectives("channel_handle?"),
  convolution: `${CONVOLUTION} dimension_numbers padding?`,
  dot_general: ["dot_dimension_numbers precision_config?", "algorithm? dot_dimension_numbers precision_config?"],
  dynamic_conv: `${CONVOLUTION} dimension_numbers`,
  dynamic_gather: "dimension_numbers indices_are_sorted?",
  gather: "dimension_numbers indices_are_sorted? slice_sizes",
  scatter: "indices_are_sorted? scatter_dimension_numbers unique_indices?",
};

const OTHERS: Layouts = {
  "arith.constant": "value",
  "builtin.module": "sym_name? sym_visibility?",
  "chlo.broadcast_compare": "broadcast_dimensions? compare_type? comparison_direction",
  "chlo.constant": "value",
  "chlo.constant_like": "value",
  "chlo.ragged_dot": "precision_config? ragged_dot_dimension_numbers",
  "chlo.scan": "dimension is_associative? is_reverse?",
  "chlo.top_k": ["k", "is_stable? k"],
  "func.call": ["callee", "arg_attrs? callee res_attrs?", "arg_attrs? callee no_inline? res_attrs?"],
  "func.func": [FUNCTION, `${FUNCTION} no_inline?`],
  "sdy.constant": "value",
};

const toFields = (layout: string, mayOmit: boolean) =>
  layout
    .split(" ")
    .map((field) => ({ name: field.replace("?", ""), isOptional: mayOmit && field.endsWith("?") }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));

const withPrefix = (prefix: string, layouts: Layouts) =>
  Object.entries(layouts).map(([name, stages]) => {
    return [prefix + name, [stages].flat().map((layout) => toFields(layout, prefix !== "vhlo."))] as const;
  });

const LAYOUTS = new Map([
  ...withPrefix("vhlo.", VHLO),
  ...withPrefix("stablehlo.", STABLEHLO),
  ...withPrefix("", OTHERS),
]);
const BROADCASTING = [toFields("broadcast_dimensions?", true)];

/**
 * An op without a layout has no attribute that we need: a sharding, say, or the accuracy of a sine. Or it is unknown,
 * and is refused with the others when it is reached.
 */
export function readProperties(name: string, reader: EntryReader): Attribute {
  const entries = new Map<string, Attribute>();
  const unversioned = unversionedName(name);
  const layouts =
    LAYOUTS.get(unversioned ? `vhlo.${unversioned}` : name) ?? (name.startsWith("chlo.broadcast_") ? BROADCASTING : []);
  if (layouts.length === 0) return { kind: "dictionary", entries };

  let count = 0;
  for (const rest = reader.data.copy(); rest.remaining > 0; rest.varint()) count++;
  // A scan goes on with the sizes of its groups of operands, which their types tell as well.
  const fields = name === "chlo.scan" ? layouts[0] : layouts.find(({ length }) => length === count);
  if (!fields) throw unimplemented(`${name} has ${count} attributes, as no version of it that is known does`);
  for (const field of fields) {
    const { value, flag } = field.isOptional ? reader.data.flagged() : { value: reader.data.varint(), flag: true };
    if (flag) entries.set(field.name, reader.attribute(value));
  }
  return { kind: "dictionary", entries };
}
