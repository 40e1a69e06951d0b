import { type Computation, computationsPostOrder, type HloModule } from "../src/index.js";

const FLOAT_UNARY =
  "abs acos acosh asin asinh atanh cbrt ceil copy cosh cosine erf exponential exponential-minus-one floor imag log " +
  "log-plus-one logistic negate opt-barrier real round-nearest-afz round-nearest-even rsqrt sign sine sinh sqrt tan tanh";
const FLOAT_BINARY = "add atan2 divide maximum minimum multiply power remainder subtract";
const INTEGER_UNARY = "count-leading-zeros not popcnt";
const INTEGER_BINARY = "and or shift-left shift-right-arithmetic shift-right-logical xor";

const each = (opcodes: string, shape: string, operands: string) =>
  opcodes
    .split(" ")
    .map((opcode) => `  ${opcode}.1 = ${shape} ${opcode}(${operands})`)
    .join("\n");

/** Every opcode, with its attributes away from their defaults and its shape worked out from the specification. */
export const EVERY_OP = `HloModule every_op, input_output_alias={ {0}: (0, {}, must-alias) }

sum {
  sum.a = f32[] parameter(0)
  sum.b = f32[] parameter(1)
  ROOT sum.c = f32[] add(sum.a, sum.b)
}

less {
  less.a = f32[] parameter(0)
  less.b = f32[] parameter(1)
  ROOT less.c = pred[] compare(less.a, less.b), direction=LT, type=TOTALORDER
}

finite {
  finite.a = f32[] parameter(0)
  ROOT finite.b = pred[] is-finite(finite.a)
}

twice {
  twice.a = f32[] parameter(0)
  ROOT twice.b = f32[] add(twice.a, twice.a)
}

same {
  ROOT same.a = f32[] parameter(0)
}

fused {
  fused.a = f32[] parameter(0)
  ROOT fused.b = f32[] negate(fused.a)
}

ENTRY main {
  x = f32[4,6]{1,0} parameter(0), metadata={op_type="Arg" op_name="x \\"é\\"" source_file="f.py" source_line=3 source_column=7}
  n = s32[4,6]{0,1} parameter(1)
  image = f32[2,9,8,4]{3,2,1,0} parameter(2)
  kernel = f32[6,2,3,2]{3,2,1,0} parameter(3)
  square = f32[4,4]{1,0} parameter(4)
  zero = f32[] constant(0)
  one = s32[] constant(1)
  yes = pred[] constant(true)
  row = f32[6]{0} constant({1, -0, inf, 0.1, 1e+30, -nan})
  columns = s32[2,3]{0,1} constant({{1, 2, 3}, {4, 5, 6}})
  state = u64[2]{0} constant({18446744073709551615, 0})
  pair = (s4[2]{0}, (c64[], bf16[1]{0})) constant(({-8, 7}, ((1, -2), {0.5})))
${each(FLOAT_UNARY, "f32[4,6]{1,0}", "x")}
${each(FLOAT_BINARY, "f32[4,6]{1,0}", "x, x")}
${each(INTEGER_UNARY, "s32[4,6]{1,0}", "n")}
${each(INTEGER_BINARY, "s32[4,6]{1,0}", "n, n")}
  z = c64[4,6]{1,0} complex(x, x)
  start = token[] after-all()
  later = f32[4,6]{1,0} add-dependency(x, start)
  gathered = f32[8,6]{1,0} all-gather(x), channel_id=1, replica_groups={{0,1}}, use_global_device_ids=true, dimensions={0}
  reduced = f32[4,6]{1,0} all-reduce(x), replica_groups={}, to_apply=sum
  exchanged = f32[4,6]{1,0} all-to-all(x), replica_groups={{0,1},{2,3}}, dimensions={1}
  spread = f32[4,6]{1,0} collective-broadcast(x), replica_groups={{0}}
  permuted = f32[4,6]{1,0} collective-permute(x), source_target_pairs={{0,1},{1,0}}
  shard = f32[4,3]{1,0} reduce-scatter(x), replica_groups={{0,1}}, dimensions={1}, to_apply=sum
  partition = u32[] partition-id()
  replica = u32[] replica-id()
  grad = (f32[4,6]{1,0}, f32[6]{0}, f32[6]{0}) batch-norm-grad(x, row, row, row, x), epsilon=0.001, feature_index=1
  inference = f32[4,6]{1,0} batch-norm-inference(x, row, row, row, row), epsilon=1e-05, feature_index=1
  training = (f32[4,6]{1,0}, f32[6]{0}, f32[6]{0}) batch-norm-training(x, row, row), epsilon=1, feature_index=1
  parts = f32[4,6,2]{2,1,0} bitcast(z)
  bytes = u8[4,6,4]{2,1,0} bitcast-convert(x)
  rows = f32[2,6,5]{2,1,0} broadcast(row), dimensions={1}
  called = f32[] call(zero), to_apply=twice
  factor = f32[4,4]{1,0} cholesky(square), lower=true
  clamped = f32[4,6]{1,0} clamp(zero, x, x)
  equal = pred[4,6]{1,0} compare(n, n), direction=EQ
  joined = f32[4,10]{1,0} concatenate(x, square), dimensions={1}
  either = f32[] conditional(yes, zero, zero), true_computation=twice, false_computation=same
  any = f32[] conditional(one, zero, zero), branch_computations={same, twice}
  half = f16[4,6]{1,0} convert(x)
  convolved = f32[6,2,3,12]{3,2,1,0} convolution(image, kernel), window={size=3x2 stride=3x1 pad=1_0x-1_0 lhs_dilate=1x2 rhs_dilate=1x2 rhs_reversal=1x0}, dim_labels=b01f_oi01->fb01, feature_group_count=2, operand_precision={high,highest}
  custom = (f32[4,4]{0,1}, s32[]) custom-call(square), custom_call_target="lapack_spotrf_ffi", operand_layout_constraints={f32[4,4]{0,1}}, custom_call_has_side_effect=true, output_to_operand_aliasing={{0}: (0, {})}, api_version=API_VERSION_TYPED_FFI, called_computations={less}, backend_config={uplo = 76 : ui8}
  product = f64[6]{0} dot(x, x), lhs_batch_dims={1}, lhs_contracting_dims={0}, rhs_batch_dims={1}, rhs_contracting_dims={0}, algorithm=dot_f32_f32_f32
  piece = f32[2,3]{1,0} dynamic-slice(x, one, one), dynamic_slice_sizes={2,3}
  updated = f32[4,6]{1,0} dynamic-update-slice(x, piece, one, one)
  spectrum = c64[4,4]{1,0} fft(x), fft_type=RFFT, fft_length={4,6}
  fusion = f32[] fusion(zero), kind=kLoop, calls=fused, backend_config="not a \\"dictionary\\"\\n"
  taken = f32[4,2,6]{2,1,0} gather(x, n), offset_dims={1}, collapsed_slice_dims={}, start_index_map={1}, operand_batching_dims={0}, start_indices_batching_dims={0}, index_vector_dim=2, slice_sizes={1,2}, indices_are_sorted=true
  size = s32[] get-dimension-size(x), dimensions={1}
  info = s32[] get-tuple-element(custom), index=1
  counted = u8[2,3]{1,0} iota(), iota_dimension=1
  mapped = pred[4,6]{1,0} map(x), dimensions={0,1}, to_apply=finite
  padded = f32[10,5]{1,0} pad(x, zero), padding=1_2_1x-1_0_0
  sums = f32[6]{0} reduce(x, zero), dimensions={0}, to_apply=sum
  rounded = f32[4,6]{1,0} reduce-precision(x), exponent_bits=5, mantissa_bits=10
  pooled = f32[2,3]{1,0} reduce-window(x, zero), window={size=2x2 stride=2x2}, to_apply=sum
  flat = f32[24]{0} reshape(x)
  reversed = f32[4,6]{1,0} reverse(x), dimensions={1}
  noise = f32[3]{0} rng(zero, zero), distribution=rng_normal
  bits = (u64[2]{0}, u32[5]{0}) rng-bit-generator(state), algorithm=rng_philox
  scattered = f32[4,6]{1,0} scatter(x, n, taken), update_window_dims={1}, inserted_window_dims={}, scatter_dims_to_operand_dims={1}, input_batching_dims={0}, scatter_indices_batching_dims={0}, index_vector_dim=2, indices_are_sorted=true, unique_indices=true, to_apply=sum
  chosen = f32[4,6]{1,0} select(yes, x, x)
  unpooled = f32[4,6]{1,0} select-and-scatter(x, pooled, zero), window={size=2x2 stride=2x2}, select=less, scatter=sum
  sliced = f32[2,2]{1,0} slice(x), slice={[1:3], [1:6:3]}
  sorted = f32[4,6]{1,0} sort(x), dimensions={1}, is_stable=true, to_apply=less
  least = (f32[4,2]{1,0}, s32[4,2]{1,0}) topk(x), k=2, largest=false
  turned = f32[9,4,2,8]{3,2,1,0} transpose(image), dimensions={1,3,0,2}
  solved = f32[4,6]{1,0} triangular-solve(square, x), left_side=true, lower=true, unit_diagonal=true, transpose_a=ADJOINT
  looped = f32[] while(zero), condition=finite, body=twice
  ROOT result = (f32[4,6]{1,0}, s32[]) tuple(updated, info)
}
`;

/** A module as plain data, with names in place of references, so that comparing two takes linear time. */
export function flatten(module: HloModule): unknown {
  const computations = computationsPostOrder(module.entry);
  const byName = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(byName);
    return value instanceof Object && "name" in value ? value.name : value;
  };
  const describe = ({ name, root, instructions }: Computation) => ({
    name,
    root: root.name,
    instructions: instructions.map((instruction) =>
      Object.fromEntries(Object.entries(instruction).map(([key, value]) => [key, byName(value)])),
    ),
  });
  return { ...module, entry: computations.map(describe) };
}

/** The error that `action` throws, for tests that look at both its code and its message. */
export function failure(action: () => unknown): { name: string; code: unknown; message: string } {
  try {
    action();
  } catch (error) {
    if (error instanceof Error) return { name: error.name, code: Reflect.get(error, "code"), message: error.message };
  }
  throw new Error("Expected an error");
}
