import { BINARY_OPCODES, type BinaryOpcode, type Opcode, UNARY_OPCODES, type UnaryOpcode } from "@hloom/hlo";
import { bitWidth, componentType, type DType, isComplex } from "@hloom/shape";

const all = <K extends string>(opcodes: readonly K[], sample: (opcode: K) => string): Record<K, string> =>
  Object.fromEntries(opcodes.map((opcode) => [opcode, sample(opcode)])) as Record<K, string>;

const BATCH_NORM = "epsilon=0.001, feature_index=1";

/** Each op on the parameters of `sampleModule`. `T` is the dtype under test, `R` its real part, and `C` its complex type. */
const SAMPLES: Record<Opcode, string> = {
  ...all<UnaryOpcode>(UNARY_OPCODES, (opcode) => `T[2,2] ${opcode}(x)`),
  ...all<BinaryOpcode>(BINARY_OPCODES, (opcode) => `T[2,2] ${opcode}(x, y)`),
  ...all(["abs", "real", "imag"], (opcode) => `R[2,2] ${opcode}(x)`),
  ...all(["copy", "opt-barrier", "cholesky"], (opcode) => `T[2,2] ${opcode}(x)`),
  ...all(["bitcast", "reshape"], (opcode) => `T[4] ${opcode}(x)`),
  ...all(["partition-id", "replica-id"], (opcode) => `u32[] ${opcode}()`),
  ...all(["all-gather", "all-to-all"], (opcode) => `T[2,2] ${opcode}(x), dimensions={0}, replica_groups={}`),
  "add-dependency": "T[2,2] add-dependency(x, t)",
  "after-all": "token[] after-all(t)",
  "all-reduce": "T[2,2] all-reduce(x), replica_groups={}, to_apply=sum",
  "batch-norm-grad": `(T[2,2], T[2], T[2]) batch-norm-grad(x, v, v, v, y), ${BATCH_NORM}`,
  "batch-norm-inference": `T[2,2] batch-norm-inference(x, v, v, v, v), ${BATCH_NORM}`,
  "batch-norm-training": `(T[2,2], T[2], T[2]) batch-norm-training(x, v, v), ${BATCH_NORM}`,
  "bitcast-convert": "B bitcast-convert(x)",
  broadcast: "T[2,2] broadcast(v), dimensions={0}",
  call: "T[] call(s, s), to_apply=sum",
  clamp: "T[2,2] clamp(s, x, y)",
  "collective-broadcast": "T[2,2] collective-broadcast(x), replica_groups={}",
  "collective-permute": "T[2,2] collective-permute(x), source_target_pairs={{0,0}}",
  compare: "pred[2,2] compare(x, y), direction=EQ",
  complex: "C[2,2] complex(x, y)",
  concatenate: "T[4,2] concatenate(x, y), dimensions={0}",
  conditional: "T[] conditional(i, s, s), branch_computations={twice, twice}",
  constant: "T[] constant(ONE)",
  convert: "T[2,2] convert(p)",
  convolution: "T[2,2] convolution(x, y), dim_labels=bf_io->bf",
  "custom-call": 'T[2,2] custom-call(x), custom_call_target="user"',
  dot: "T[2,2] dot(x, y), lhs_contracting_dims={1}, rhs_contracting_dims={0}",
  "dynamic-slice": "T[1] dynamic-slice(v, i), dynamic_slice_sizes={1}",
  "dynamic-update-slice": "T[2] dynamic-update-slice(v, u, i)",
  fft: "C[2] fft(v), fft_type=FFT_TYPE, fft_length={2}",
  fusion: "T[] fusion(s), kind=kLoop, calls=twice",
  gather:
    "T[2] gather(x, i), offset_dims={0}, collapsed_slice_dims={0}, start_index_map={0}, index_vector_dim=0, slice_sizes={1,2}",
  "get-dimension-size": "s32[] get-dimension-size(x), dimensions={0}",
  "get-tuple-element": "T[] get-tuple-element(pair), index=0",
  iota: "T[2] iota(), iota_dimension=0",
  "is-finite": "pred[2,2] is-finite(x)",
  map: "T[2,2] map(x, y), dimensions={0,1}, to_apply=sum",
  pad: "T[5] pad(v, s), padding=1_1_1",
  parameter: "T[] parameter(8)",
  reduce: "T[2] reduce(x, s), dimensions={0}, to_apply=sum",
  "reduce-precision": "T[2,2] reduce-precision(x), exponent_bits=3, mantissa_bits=1",
  "reduce-scatter": "T[2,2] reduce-scatter(x), dimensions={0}, replica_groups={}, to_apply=sum",
  "reduce-window": "T[1] reduce-window(v, s), window={size=2}, to_apply=sum",
  reverse: "T[2] reverse(v), dimensions={0}",
  rng: "T[2] rng(s, s), distribution=rng_uniform",
  "rng-bit-generator": "(u64[2], T[2]) rng-bit-generator(key), algorithm=rng_three_fry",
  scatter:
    "T[2,2] scatter(x, i, v), update_window_dims={0}, inserted_window_dims={0}, scatter_dims_to_operand_dims={0}, index_vector_dim=0, to_apply=sum",
  select: "T[2,2] select(p, x, y)",
  "select-and-scatter": "T[2] select-and-scatter(v, u, s), window={size=2}, select=differ, scatter=sum",
  slice: "T[1] slice(v), slice={[1:2]}",
  sort: "T[2] sort(v), dimensions={0}, to_apply=differ",
  topk: "(T[1], s32[1]) topk(v), k=1, largest=true",
  transpose: "T[2,2] transpose(x), dimensions={1,0}",
  "triangular-solve": "T[2,2] triangular-solve(x, y), left_side=true, lower=true, transpose_a=NO_TRANSPOSE",
  tuple: "(T[], T[2]) tuple(s, v)",
  while: "T[] while(s), condition=never, body=twice",
};

/** A small module whose root is `opcode` on `dtype`. It need not be valid: HLO has no `sine` of integers. */
export function sampleModule(opcode: Opcode, dtype: DType): string {
  const complex = componentType(dtype) === "f64" ? "c128" : "c64";
  const words: Record<string, string> = {
    T: dtype,
    R: componentType(dtype),
    C: complex,
    B: isComplex(dtype) || dtype === "pred" || bitWidth(dtype) === 6 ? `${dtype}[2,2]` : `u${bitWidth(dtype)}[2,2]`,
    ONE: isComplex(dtype) ? "(1, 0)" : "1",
    FFT_TYPE: isComplex(dtype) ? "FFT" : "RFFT",
  };
  const text = `HloModule sample
    sum { a = T[] parameter(0)  b = T[] parameter(1)  ROOT r = T[] add(a, b) }
    differ { a = T[] parameter(0)  b = T[] parameter(1)  ROOT r = pred[] compare(a, b), direction=NE }
    twice { a = T[] parameter(0)  ROOT r = T[] add(a, a) }
    never { a = T[] parameter(0)  ROOT r = pred[] compare(a, a), direction=NE }
    ENTRY main {
      x = T[2,2] parameter(0)  y = T[2,2] parameter(1)  v = T[2] parameter(2)  u = T[1] parameter(3)
      s = T[] parameter(4)  i = s32[] parameter(5)  p = pred[2,2] parameter(6)  key = u64[2] parameter(7)
      t = token[] after-all()
      pair = (T[], T[]) tuple(s, s)
      ROOT result = ${SAMPLES[opcode]}
    }`;
  return text.replace(/\b(T|R|C|B|ONE|FFT_TYPE)\b/g, (word) => words[word]);
}
