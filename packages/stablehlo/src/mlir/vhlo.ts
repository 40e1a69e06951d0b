/** The latest StableHLO whose ops, types and attributes are all listed here and in `bytecode/`. */
export const STABLEHLO_VERSION = { major: 1, minor: 20 };

/** Every op of VHLO, by its latest version. An op never changes: what would change it makes another version. */
const OPS_BY_LATEST_VERSION: Readonly<Record<number, string>> = {
  1: `abs add after_all and async_done async_start atan2 batch_norm_grad batch_norm_inference batch_norm_training
    bitcast_convert broadcast broadcast_in_dim call case ceil cholesky clamp collective_permute collective_reduce compare
    complex concatenate constant convert convolution count_leading_zeros create_token cross-replica-sum divide dot
    dynamic_broadcast_in_dim dynamic_iota dynamic_pad dynamic_reshape dynamic_slice dynamic_update_slice einsum fft floor
    func get_dimension_size get_tuple_element if imag infeed iota is_finite map maximum minimum multiply negate not
    optimization_barrier or outfeed pad partition_id popcnt power real real_dynamic_slice reduce reduce_precision
    reduce_scatter reduce_window remainder replica_id reshape return reverse rng rng_bit_generator round_nearest_afz
    round_nearest_even select select_and_scatter set_dimension_size shift_left shift_right_arithmetic shift_right_logical
    sign slice sort subtract torch_index_select transpose triangular_solve tuple unary_einsum uniform_dequantize
    uniform_quantize while xor`,
  2: `all_gather all_reduce all_to_all cbrt collective_broadcast composite cosine custom_call dot_general dynamic_conv
    dynamic_gather exponential exponential_minus_one gather log log_plus_one logistic recv rsqrt scatter send sine sqrt
    tan tanh`,
};

const NAMES: ReadonlyMap<string, string> = new Map(
  Object.entries(OPS_BY_LATEST_VERSION).flatMap(([latest, names]) =>
    names
      .split(/\s+/)
      .flatMap((name) => Array.from({ length: Number(latest) }, (_, i) => [`vhlo.${name}_v${i + 1}`, name] as const)),
  ),
);

/** `add` for `vhlo.add_v1`. Nothing for a later op or version, whose meaning cannot be guessed from a namesake's. */
export const unversionedName = (name: string): string | undefined => NAMES.get(name);
