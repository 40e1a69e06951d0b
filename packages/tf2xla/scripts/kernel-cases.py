"""Records what TensorFlow's CPU kernels give for single ops.

    python scripts/kernel-cases.py > test/fixtures/kernel-cases.jsonl

A NumPy array is a parameter of the program. A list, a number or a `const(...)` is a compile-time constant.
"""

import inspect
import json
import os
from itertools import product

os.environ["TF_ENABLE_ONEDNN_OPTS"] = "0"
os.environ["TF_XLA_FLAGS"] = "--tf_xla_enable_xla_devices"

import numpy as np
import tensorflow as tf
from tensorflow.python.framework import op_def_registry

TYPES = dict(pred=tf.bool, s8=tf.int8, s16=tf.int16, s32=tf.int32, s64=tf.int64, u8=tf.uint8, u16=tf.uint16,
             u32=tf.uint32, u64=tf.uint64, f16=tf.float16, bf16=tf.bfloat16, f32=tf.float32, f64=tf.float64,
             c64=tf.complex64, c128=tf.complex128)
NAMES = {dtype: name for name, dtype in TYPES.items()}
QUANTIZED = {tf.qint8: "s8", tf.quint8: "u8", tf.qint16: "s16", tf.quint16: "u16", tf.qint32: "s32"}
XLA = "/device:XLA_CPU:0"  # For what the CPU has no kernel for.
INF, NAN = float("inf"), float("nan")
random = np.random.default_rng(0)


def of(values, dtype="f32"):
    return np.array(values).astype(TYPES[dtype].as_numpy_dtype)


def some(*shape, dtype="f32"):
    """Small whole numbers, which print short and add up exactly."""
    values = random.integers(0 if dtype[0] in "up" else -9, 2 if dtype == "pred" else 10, shape)
    return of(values + 1j * random.integers(-9, 10, shape) if dtype[0] == "c" else values, dtype)


def const(array):
    return lambda: tf.constant(array)


def spell(array):
    """An array as `f32[2] 1 -0.5`."""
    array = np.asarray(array)
    array = array.view(array.dtype[0]) if array.dtype.names else array  # A quantized array is a record of integers.
    name, flat = NAMES[tf.as_dtype(array.dtype)], array.ravel()
    if name[0] == "c":
        flat = np.stack([flat.real, flat.imag], -1).ravel()
    exact = np.float64 if name in ("f64", "c128") else np.float32
    words = [str(int(x)) if name[0] in "psu" else str(exact(x)).removesuffix(".0") for x in flat]
    return " ".join([f"{name}[{','.join(map(str, array.shape))}]", *words])


def plain(value):
    if isinstance(value, list):
        return [plain(item) for item in value]
    if isinstance(value, tf.DType):
        return value.name if value in QUANTIZED else NAMES[value]
    if hasattr(value, "dim"):
        return [dimension.size for dimension in value.dim]
    return value.decode() if isinstance(value, bytes) else value


def case(name, *inputs, device="CPU:0", **attrs):
    """Prints one case. An input that is a tuple is a list of tensors. If TensorFlow refuses it, it has no outputs."""
    definition, feeds = op_def_registry.get(name), {}

    def tensor(value):
        if isinstance(value, tuple):
            return [tensor(item) for item in value]
        if isinstance(value, np.ndarray):
            placeholder = tf.compat.v1.placeholder(value.dtype)
            feeds[placeholder] = value
            return placeholder
        # Hiding the value leaves the checks to the kernel.
        constant = value() if callable(value) else tf.constant(value)
        return tf.compat.v1.placeholder_with_default(constant, constant.shape if name.endswith("ND") or name == "Dequantize" else None)

    with tf.Graph().as_default() as graph:
        function = getattr(tf.raw_ops, name)
        arguments = dict(zip(inspect.signature(function).parameters, map(tensor, inputs)))
        with tf.device(device):
            function(**arguments, **attrs, name="tested")
        op = graph.get_operation_by_name("tested")
        config = tf.compat.v1.ConfigProto()
        config.graph_options.rewrite_options.disable_meta_optimizer = True
        with tf.compat.v1.Session(config=config) as session:
            values = zip(op.inputs, session.run(list(op.inputs), feeds))
            spelled = [("" if edge in feeds else "const ") + spell(value) for edge, value in values]
            try:
                outputs = [spell(value) for value in session.run(op.outputs, feeds)]
            except tf.errors.InvalidArgumentError as error:
                if "No OpKernel" in error.message:
                    raise
                outputs = None
    given = {attr.name: plain(op.get_attr(attr.name)) for attr in definition.attr
             if op.node_def.attr[attr.name] != attr.default_value}
    if name in ("Svd", "SelfAdjointEigV2") and outputs:
        outputs = outputs[:1]  # The signs of the vectors are arbitrary.
    if name.startswith("FusedBatchNorm") and outputs:
        outputs = outputs[:5 if attrs.get("is_training", True) and "Grad" not in name else 3]  # The rest is scratch.
    if name.startswith("BlockLSTM") and outputs:
        length = int(spelled[0].split()[-1])
        for i in (0, 2, 3, 4, 5):  # TensorFlow leaves the gates unwritten past the length.
            words = outputs[i].split()
            written = 1 + (len(words) - 1) // len(inputs[1]) * length
            outputs[i] = " ".join(words[:written] + ["0"] * (len(words) - written))
    print(json.dumps(dict(op=name, attrs=given, inputs=spelled, outputs=outputs), separators=(",", ":")))


def each(names, *inputs, **attrs):
    for name in names.split():
        case(name, *inputs, **attrs)


UNARY = """Abs Acos Acosh Asin Asinh Atan Atanh Ceil Cos Cosh Elu Erf Erfc Exp Expm1 Floor Inv IsFinite IsInf IsNan
    LeakyRelu Log Log1p Neg OnesLike Reciprocal Relu Relu6 Rint Round Rsqrt Selu Sigmoid Sign Sin Sinh Softplus Softsign
    Sqrt Square Tan Tanh ZerosLike DeepCopy"""
BINARY = """Add AddV2 Atan2 Div DivNoNan Equal FloorDiv FloorMod Greater GreaterEqual Less LessEqual Maximum Minimum Mod
    Mul MulNoNan NextAfter NotEqual Pow RealDiv SquaredDifference Sub TruncateDiv TruncateMod Xdivy Xlog1py Xlogy"""
GRADIENTS = """EluGrad InvGrad LeakyReluGrad ReciprocalGrad Relu6Grad ReluGrad RsqrtGrad SeluGrad SigmoidGrad SoftplusGrad
    SoftsignGrad SqrtGrad TanhGrad"""


def elementwise():
    each(UNARY, of([-INF, -20, -2.5, -0.5, 0, 0.25, 1.5, 7, INF, NAN]))
    each("Lgamma Digamma BesselI1e", of([-2.5, 0.25, 1.5, 30]))
    each("Erfinv", of([-0.5, 0, 0.75]))
    case("Ndtri", of([0, 1e-30, 1e-7, 0.009, 0.3, 0.9999, 1, 2]))
    each("Zeta Polygamma", of([2, 3]), of([1.5, 4]))
    each(BINARY, of([[-7.5], [0], [2]]), of([-2, 0, 3, NAN]))
    each(GRADIENTS, of([-2, 0.5, 3, 1, 4]), of([0.25, -0.5, 0, 6, 2]))
    each("Div FloorDiv FloorMod Mod TruncateDiv TruncateMod BitwiseAnd BitwiseOr BitwiseXor LeftShift RightShift",
         of([[-7], [6]], "s32"), of([-2, 3, 40], "s32"))
    each("FloorDiv FloorMod RightShift", of([200, 7], "u8"), of([3, 9], "u8"))
    each("Invert PopulationCount Sign", of([-3, 0, 6], "s32"))
    each("LogicalAnd LogicalOr", of([[0], [1]], "pred"), of([0, 1], "pred"))
    case("LogicalNot", of([0, 1], "pred"))
    each("Angle ComplexAbs Conj Imag Real Atan Asin Sign", of([0.5 + 2j, -3 - 1j], "c64"))
    each("SquaredDifference TanhGrad RsqrtGrad", some(2, dtype="c64"), some(2, dtype="c64"))
    case("Complex", some(2), some(1))
    case("ApproximateEqual", of([1, 1]), of([1.25, 2]), tolerance=0.5)
    each("Equal NotEqual", some(2), some(3), incompatible_shape_error=False)
    case("Add", some(2), some(3))
    case("AddN", (some(2), some(2), some(2)))
    case("Cross", some(2, 3), some(2, 3))
    case("ClipByValue", some(5), -2.0, of(3))
    for condition in [(), (2,), (2, 3), (3,)]:
        case("Select", some(*condition, dtype="pred"), some(2, 3), some(2, 3))
    case("SelectV2", some(3, dtype="pred"), some(2, 1), some())
    for to in ["pred", "s32", "f16", "c64"]:
        case("Cast", of([-2.75, 0, 0.5]), DstT=TYPES[to])
    case("Cast", of([2 + 1j], "c64"), DstT=tf.float32)
    case("Cast", of([1 + 2**-10 - 2**-20]), DstT=tf.float16, Truncate=True)
    for source, to in [("f32", "u8"), ("u16", "s32"), ("c64", "f32"), ("f32", "c64"), ("c64", "s64")]:
        case("Bitcast", some(1, 2, dtype=source), type=TYPES[to])


def shapes():
    x = some(2, 1, 3)
    each("Shape Size Rank Squeeze ToBool", x)
    each("CheckNumerics CheckNumericsV2", x, message="")
    case("ToBool", of(0))
    case("ShapeN", (x, some(0)), out_type=tf.int64)
    for axes in [[-2], [0]]:
        case("Squeeze", x, axis=axes)
    for shape in [[-1, 2], [4, -1], [-1, -1]]:
        case("Reshape", x, shape)
    case("Reshape", some(0, 6), [0, -1, 2])
    for shape in [[2, None, 3], [2, 3]]:
        case("EnsureShape", x, shape=shape)
    case("ExpandDims", x, -1)
    case("Fill", [2, 1], of(3))
    case("Empty", [2], dtype=tf.int32, init=True)
    case("BroadcastTo", some(2, 1), [2, 2, 2])
    for first, second in [([2, 1, 3], [1, 3]), ([1, 3], [1, 3]), ([1], [1, 1]), ([2], [3])]:
        each("BroadcastArgs BroadcastGradientArgs", first, second)
    case("ConcatOffset", 1, ([2, 3], [2, 5], [2, 1]))
    for bounds in [(7, -2, -3), (1, 1, 2), (0.0, 1.0, 0.1), (0.5, 2.0, 0.5), (3, 0, 1), (0, 3, 0)]:
        case("Range", *bounds)
    case("LinSpace", of(1), of(2), 5)
    for axis in [-1, 0]:
        case("OneHot", of([1, -1, 3], "s64"), 3, of(5), 2.0, axis=axis)


def movement():
    x = some(2, 3)
    case("ConcatV2", (x, some(2, 0), some(2, 1)), -1)
    case("Concat", 0, (x, x))
    case("Pack", (x, some(2, 3)), axis=-2)
    case("Unpack", x, num=3, axis=-1)
    case("Split", -1, x, num_split=3)
    for sizes in [[1, -1], [1, 1]]:
        case("SplitV", x, sizes, 1, num_split=2)
    for multiples in [[2, 2], [0, 1]]:
        case("Tile", x, multiples)
    case("Pad", x, [[1, 0], [0, 2]])
    case("PadV2", x, [[0, 1], [1, 0]], of(7))
    for mode in ["REFLECT", "SYMMETRIC"]:
        case("MirrorPad", x, [[1, 0], [2, 3]], mode=mode)
        case("MirrorPad", x, [[0, 1], [1, 2]], mode=mode)
        case("MirrorPadGrad", some(3, 6), [[0, 1], [1, 2]], mode=mode)
    case("Reverse", x, [False, True])
    case("ReverseV2", x, [-1, 0])
    case("ReverseSequence", some(3, 2, 3), of([0, 2, 3], "s64"), seq_dim=0, batch_dim=2)
    for shifts in [[4, -1, 1], of([4, -1, 1], "s32")]:
        case("Roll", x, shifts, [1, 0, -1])
    each("Transpose ConjugateTranspose", some(1, 2, 2, dtype="c64"), [2, 0, 1])
    case("SpaceToBatchND", some(2, 3, 2), [2], [[1, 0]])
    case("BatchToSpaceND", some(6, 2, 1, 1), [2, 3], [[1, 0], [0, 1]])
    case("SpaceToBatch", some(1, 3, 2, 1), [[0, 1], [0, 0]], block_size=2)
    case("BatchToSpace", some(4, 2, 1, 1), [[0, 1], [0, 0]], block_size=2)
    case("SpaceToDepth", some(1, 2, 4, 2), block_size=2)
    case("DepthToSpace", some(1, 1, 2, 8), block_size=2)


def slices():
    x = some(3, 4)
    case("Slice", x, [1, 1], [-1, 2])
    case("Slice", x, of([1, 2], "s64"), const(of([2, 1], "s64")))
    case("Slice", x, [2, 0], [2, 1])
    for begin, end, strides, masks in [
        ([2, 9], [-9, 0], [-2, -2], {}),
        ([0, -1], [0, 0], [1, 1], dict(ellipsis_mask=1, shrink_axis_mask=2)),
        ([0, 1, 0], [0, 0, 0], [1, 1, -3], dict(new_axis_mask=1, begin_mask=4, end_mask=6)),
        ([2], [1], [1], {}),
    ]:
        result = tf.raw_ops.StridedSlice(input=x, begin=begin, end=end, strides=strides, **masks).numpy()
        case("StridedSlice", x, begin, end, strides, **masks)
        case("StridedSliceGrad", [3, 4], begin, end, strides, result, **masks)
        case("TensorStridedSliceUpdate", x, begin, end, strides, result + 20, **masks)
    at = (of([0, -3], "s32"), of([0, -2], "s32"), [2, 1])
    masks = dict(begin_mask=1, end_mask=1, shrink_axis_mask=2)
    case("StridedSlice", x, *at, **masks)
    case("StridedSliceGrad", [3, 4], *at, some(2), **masks)
    case("StridedSlice", x, [3], [4], [1], shrink_axis_mask=1)
    case("StridedSlice", x, [0], [1], [0])


def indexing():
    x, rows = some(3, 2), of([[2], [0], [2]], "s32")
    case("Gather", x, of([[2], [0]], "s64"))
    for axis, batch_dims in [(-1, 0), (1, 1), (2, 1), (2, -1)]:
        case("GatherV2", some(2, 2, 3), of([[1, 0], [1, 1]], "s32"), axis, batch_dims=batch_dims)
    case("GatherV2", x, of([], "s32"), 0)
    case("GatherV2", x, [3], 0)
    for indices in [rows, of([2, 1], "s32"), of(np.zeros((2, 0)), "s32")]:
        case("GatherNd", x, indices)
    case("GatherNd", x, of([[1, 1], [3, 0], [0, -1]], "s32"), bad_indices_policy="IGNORE")
    case("ScatterNd", rows, some(3, 2), [4, 2])
    each("TensorScatterAdd TensorScatterMax TensorScatterMin TensorScatterSub", x, rows, some(3, 2))
    case("TensorScatterUpdate", x, of([[0, 1], [3, 0]], "s64"), some(2), bad_indices_policy="IGNORE")
    each("InplaceAdd InplaceSub InplaceUpdate", x, of([2], "s32"), some(1, 2))
    case("SparseToDense", of([[0, 1], [1, 2]], "s32"), [2, 3], of(4), of(-1))
    case("SparseToDense", of([1, 3], "s32"), [4], some(2), 0.0)
    each("DynamicStitch ParallelDynamicStitch", ([2, 0], 1), (some(2, 2), some(2)))
    case("DynamicPartition", x, [1, 0, 1], num_partitions=3)
    for permutation in [[2, 0, 1], of([2, 0, 1], "s32"), [0, 0]]:
        case("InvertPermutation", permutation)
    for kind in ["Max", "Min", "Prod", "Sum"]:
        case(f"UnsortedSegment{kind}", some(4, 2), of([2, -1, 0, 2], "s32"), 3)
        case(f"Segment{kind}V2", x, of([0, 0, 2], "s32"), 4, device=XLA)
    each("SegmentMax SegmentMean SegmentMin SegmentProd SegmentSum", x, [0, 0, 2])
    case("Bincount", of([1, 1, 5, 0], "s32"), 3, some(4))
    for binary in [False, True]:
        case("DenseBincount", of([[1, 1], [5, 0]], "s32"), 3, some(0), binary_output=binary)
    case("HistogramFixedWidth", some(9), of([-4, 4]), 4)
    each("LowerBound UpperBound", of([[1, 2, 2, 5, 7], [0, 0, 0, 1, 1]]), of([[2, 9, 0], [0, 1, 0.5]]))
    case("Bucketize", of([-5, 0, 3, 10, NAN]), boundaries=[0, 2.5, 10])
    case("TopKV2", of([[1, 3, 3, 0], [2, 2, 2, 5]]), 3, index_type=tf.int64)
    case("InTopKV2", of([[1, 3, 3], [1, 2, 3], [NAN, 0, 1], [3, 2, 1]]), of([2, 1, 2, 7], "s32"), of(1, "s32"))
    case("InTopK", some(2, 3), of([0, 1], "s32"), k=2)
    for reverse in [False, True]:
        case("NthElement", some(2, 4), 1, reverse=reverse)
    case("Where", [[True, False], [True, True]])
    case("ListDiff", [4, 1, 2, 4], [1, 7])
    case("Unique", [4, 1, 4, 2])
    case("UnravelIndex", of([5, 22], "s32"), [2, 3, 4])


def reductions():
    x = some(2, 2, 3)
    each("Sum Mean Max Min Prod EuclideanNorm", x, [-1, 0], keep_dims=True)
    each("Sum Mean Max Min Prod", some(2, 0), 1)
    case("Sum", x, 3)
    case("Mean", of([2**31 - 1, 2**31 - 3, -1], "s32"), 0)
    each("All Any", of([[1, 1], [0, 1], [0, 0]], "pred"), 1)
    each("ArgMax ArgMin", of([[1, 3, 3, 1], [NAN, 2, 0, NAN]]), -1, output_type=tf.int32)
    case("L2Loss", x)
    for exclusive, reverse in product([False, True], repeat=2):
        each("Cumsum Cumprod", some(3, 2), -2, exclusive=exclusive, reverse=reverse)
    case("CumulativeLogsumexp", of([-INF, -INF, 1, 90, 90]), 0)
    each("Softmax LogSoftmax", of([[1, 2, 3], [1000, 1000, -INF]]))
    case("SoftmaxCrossEntropyWithLogits", some(2, 2), of([[0.25, 0.75]]))
    case("SparseSoftmaxCrossEntropyWithLogits", some(2, 3), of([2, 0], "s64"))


def matrices():
    case("MatMul", some(3, 2), some(2, 3), transpose_a=True, transpose_b=True)
    case("MatMul", some(2, 0), some(0, 2))
    case("MatMul", some(2, 3), some(2, 3))
    case("SparseMatMul", some(1, 3), some(3, 2, dtype="bf16"))
    case("BatchMatMul", some(2, 2, 1, dtype="c64"), some(2, 1, 2, dtype="c64"), adj_x=True, adj_y=True)
    case("BatchMatMulV2", some(2, 1, 1, 2), some(3, 2, 1))
    case("BatchMatMulV2", some(2, 3, 2), some(3, 1), adj_x=True)
    case("BatchMatMulV3", some(1, 2, dtype="s8"), some(2, 2, 1, dtype="s8"), Tout=tf.int32)
    for equation, *sizes in [("ii->i", (3, 3)), ("i->ii", (2,)), ("iji->j", (2, 2, 2)), ("ab,cb->ca", (2, 3), (1, 3)),
                             ("...ij,j...->i...", (2, 1, 2, 2), (2, 3)), ("ab,c->", (2, 2), (3,)), ("a,a->a", (2,), (3,))]:
        case("Einsum", tuple(some(*shape) for shape in sizes), equation=equation)
    x = some(3, 4)
    case("Diag", some(1, 2))
    case("DiagPart", some(2, 1, 2, 1))
    each("MatrixDiag MatrixDiagPart", some(2, 3))
    case("MatrixSetDiag", x, some(3))
    for below, above in [(1, -1), (0, 1)]:
        case("MatrixBandPart", x, of(below, "s64"), of(above, "s64"))
    for version, attrs in [("V2", {}), ("V3", {}), ("V3", dict(align="LEFT_RIGHT"))]:
        case("MatrixDiagPart" + version, x, [-1, 2], 20.0, **attrs)
        case("MatrixSetDiag" + version, x, some(4, 3), [-1, 2], **attrs)
        case("MatrixDiag" + version, some(2, 2), [1, 2], -1, -1, 20.0, **attrs)
    case("MatrixDiagV3", some(2, 2), -1, -1, 2, 20.0)
    case("MatrixDiagV3", some(3, 1), [-2, 0], -1, -1, 20.0)
    square = of([[[0, 2, 1], [1, 1, 0], [3, 0, 1]], [[2, 1, 1], [1, 4, 0], [1, 2, -5]]])
    each("MatrixDeterminant LogMatrixDeterminant", square)
    case("MatrixDeterminant", of([[0, 0], [0, 1]]))
    for adjoint in [False, True]:
        case("MatrixInverse", square, adjoint=adjoint)
        case("MatrixSolve", square, some(2, 3, 1), adjoint=adjoint)
        case("MatrixTriangularSolve", square[1], some(2, 3, 1), adjoint=adjoint)
    case("Cholesky", of([[4, 99], [2, 5]]))
    for shape, full in [((2, 3, 2), False), ((3, 2), True), ((2, 3), False)]:
        case("Qr", some(*shape), full_matrices=full)
    case("Svd", some(2, 3), compute_uv=False)
    case("SelfAdjointEigV2", square[1], compute_v=False)
    for suffix, axes in [("", 1), ("2D", 2), ("3D", 3)]:
        each(f"FFT{suffix} IFFT{suffix}", some(2, 1, 2, dtype="c64"))
        case("RFFT" + suffix, some(2, 2, 5), [2, 1, 4][-axes:])
        case("IRFFT" + suffix, some(2, 2, 3, dtype="c64"), [2, 1, 3][-axes:])


def windows():
    explicit = dict(padding="EXPLICIT", explicit_paddings=[0, 0, 1, 0, 0, 1, 0, 0])
    for attrs in [dict(strides=[1, 2, 2, 1], padding="SAME"), dict(strides=[1, 2, 2, 1], **explicit)]:
        for name, weights in [("Conv2D", some(2, 3, 2, 1)), ("DepthwiseConv2dNative", some(2, 3, 2, 2))]:
            x = some(1, 3, 4, 2)
            dy = some(*getattr(tf.raw_ops, name)(input=x, filter=weights, **attrs).shape)
            case(name, x, weights, **attrs)
            case(name + "BackpropInput", list(x.shape), weights, dy, **attrs)
            case(name + "BackpropFilter", x, list(weights.shape), dy, **attrs)
    case("Conv2D", some(1, 4, 2, 4), some(2, 1, 2, 2), strides=[1] * 4, padding="VALID", dilations=[1, 2, 1, 1])
    case("Conv2D", some(1, 2, 2, 3), some(1, 1, 2, 1), strides=[1] * 4, padding="VALID")
    case("Conv", some(2, 1, 2, 2, 1), some(2, 1, 1, 2), strides=[1] * 4, padding="SAME", batch_dims=2)
    x, weights, attrs = some(1, 3, 2, 2, 1), some(2, 2, 1, 1, 2), dict(strides=[1, 2, 1, 1, 1], padding="SAME")
    case("Conv3D", x, weights, **attrs)
    case("Conv3DBackpropInputV2", list(x.shape), weights, some(1, 2, 2, 2, 2), **attrs)
    case("Conv3DBackpropFilterV2", x, list(weights.shape), some(1, 2, 2, 2, 2), **attrs)
    for suffix, x, size in [("", some(1, 4, 3, 1), [1, 3, 2, 1]), ("3D", of(random.permutation(12)).reshape(1, 4, 3, 1, 1), [1, 3, 2, 1, 1])]:
        for padding in ["SAME", "VALID"]:
            attrs = dict(ksize=size, strides=[1, 2] + [1] * (x.ndim - 2), padding=padding)
            y = getattr(tf.raw_ops, "MaxPool" + suffix)(input=x, **attrs).numpy()
            each(f"MaxPool{suffix} AvgPool{suffix}", x, **attrs)
            case(f"MaxPool{suffix}Grad", x, y, some(*y.shape), **attrs)
            case(f"AvgPool{suffix}Grad", list(x.shape), some(*y.shape), **attrs)
    x = some(2, 3, 2, 2)
    case("MaxPool", x, ksize=[1, 2, 2, 1], strides=[1, 2, 2, 1], **explicit)
    each("MaxPool AvgPool", x, ksize=[1, 1, 2, 1], strides=[1, 1, 1, 2], padding="SAME", data_format="NCHW", device=XLA)
    case("Conv2D", x, some(2, 1, 3, 1), strides=[1, 1, 1, 2], padding="SAME", data_format="NCHW", device=XLA)
    case("SpaceToDepth", x, block_size=2, data_format="NCHW", device=XLA)
    case("MaxPoolGradV2", x, x.max(1, keepdims=True), some(2, 1, 2, 2), [1, 3, 1, 1], [1, 1, 1, 1], padding="VALID")
    case("MaxPoolV2", x, [1, 1, 1, 2], [1, 1, 1, 2], padding="VALID")
    case("MaxPoolWithArgmax", x, ksize=[1, 3, 2, 1], strides=[1, 2, 2, 1], padding="SAME", include_batch_in_index=True)
    case("ExtractImagePatches", x, ksizes=[1, 2, 2, 1], strides=[1, 2, 2, 1], rates=[1, 2, 1, 1], padding="SAME")
    for dtype in ["f32", "s32"]:
        case("Dilation2D", of(x, dtype), some(2, 2, 2, dtype=dtype), strides=[1, 1, 2, 1], rates=[1, 2, 1, 1], padding="SAME")


def normalization():
    x, variance = some(2, 2, 1, 2), of([4, 0.5])
    each("BiasAdd BiasAddV1", x, some(2))
    case("BiasAdd", x, some(2), data_format="NCHW")
    case("BiasAdd", x, some(1))
    case("BiasAddGrad", x, data_format="NCHW")
    for version, attrs in [("", dict(is_training=False)), ("V2", dict(exponential_avg_factor=0.25)), ("V3", dict(data_format="NCHW"))]:
        case("FusedBatchNorm" + version, x, some(2), some(2), some(2), variance, **attrs)
    center, spread = x.mean((0, 1, 2)), x.var((0, 1, 2))
    each("FusedBatchNormGrad FusedBatchNormGradV2", some(*x.shape), x, some(2), center, spread)
    case("FusedBatchNormGradV3", some(*x.shape), x, some(2), some(2), variance, of(0), is_training=False)
    x, attrs = some(1, 1, 2, 4), dict(depth_radius=1, bias=2, alpha=0.5, beta=0.75)
    case("LRN", x, **attrs)
    case("LRNGrad", some(*x.shape), x, tf.raw_ops.LRN(input=x, **attrs).numpy(), **attrs)


def images():
    x = some(1, 2, 5, 1)
    for attrs in [{}, dict(align_corners=True), dict(half_pixel_centers=True)]:
        each("ResizeBilinear ResizeNearestNeighbor ResizeBicubic", x, [4, 3], **attrs)
        case("ResizeBilinearGrad", some(1, 4, 3, 1), x, **attrs)
        case("ResizeNearestNeighborGrad", some(1, 4, 3, 1), [2, 5], **attrs)
    case("ResizeArea", x, [3, 2])
    case("ResizeArea", some(1, 1, 3, 1), [2, 2], align_corners=True)
    for kernel in "lanczos1 lanczos3 lanczos5 gaussian box triangle keyscubic mitchellcubic".split():
        case("ScaleAndTranslate", x, [3, 2], [1.5, 0.375], [0.25, 0.0], kernel_type=kernel)
    boxes = of([[0.125, 0.25, 0.875, 1.25], [1, 0.875, 0, 0.125]])
    for method, size in [("bilinear", [2, 3]), ("nearest", [1, 3])]:
        case("CropAndResize", some(2, 3, 4, 1), boxes, of([1, 0], "s32"), size, method=method, extrapolation_value=20)
    transform = of([[3.25, -1.5, -4.375, 0.625, 2.25, -3.125, 0.0625, 0]])
    for mode in ["CONSTANT", "NEAREST", "REFLECT", "WRAP"]:
        case("ImageProjectiveTransformV3", some(1, 3, 4, 1), transform, [3, 5], 20.0, interpolation="BILINEAR", fill_mode=mode)
    case("ImageProjectiveTransformV2", some(2, 3, 4, 1), transform, [3, 4], interpolation="NEAREST")
    boxes = of([[0, 0, 2, 2], [2, 2.5, 0, 0], [3, 3, 4, 4], [1, 1, 3, 3], [9, 9, 8, 8]])
    case("NonMaxSuppressionV4", boxes, of([3, 4, 2, 2, 1]), 4, of(0.5), of(1), pad_to_max_output_size=True)
    colors = of([[[0.5, 0.25, 1], [0, 0, 0], [1, 0.125, 0.5], [0.25, 0.75, 0.5]]])
    each("RGBToHSV HSVToRGB", colors)
    each("AdjustHue AdjustContrastv2", colors, of(-0.375))
    case("AdjustSaturation", colors, of(1.25))
    x = of([[-7, -0.3], [0.9, 2.6], [4, 9]])
    case("FakeQuantWithMinMaxArgs", x, min=-1.1, max=3, num_bits=3)
    case("FakeQuantWithMinMaxArgsGradient", some(3, 2), x)
    for suffix, low, high in [("", of(0.5), of(3)), ("", of(0), of(0)), ("PerChannel", of([-2, -5]), of([2, -1]))]:
        case("FakeQuantWithMinMaxVars" + suffix, x, low, high, num_bits=4, narrow_range=True)
        case(f"FakeQuantWithMinMaxVars{suffix}Gradient", some(3, 2), x, low, high)
    case("QuantizeAndDequantizeV2", x, 0.0, 0.0, num_bits=4)
    case("QuantizeAndDequantizeV3", x, -3.0, 2.0, 5, narrow_range=True)
    case("QuantizeAndDequantizeV4", x, 0.0, 5.0, signed_input=False, range_given=True, round_mode="HALF_UP")
    case("QuantizeAndDequantizeV2", x, [0.0, 0.0], [0.0, 0.0], axis=1)


def stateless_random():
    seed, state = of([7, -3], "s32"), (of([2**63 + 5], "u64"), np.array([2**64 - 1, 9], np.uint64))
    case("StatelessRandomGetAlg")
    each("StatelessRandomGetKeyCounter StatelessRandomGetKeyCounterAlg", seed)
    for dtype in ["f16", "bf16", "f32", "f64"]:
        each("StatelessRandomUniformV2 StatelessRandomNormalV2 StatelessTruncatedNormalV2", [5], *state, 3, dtype=TYPES[dtype])
    each("StatelessRandomUniform StatelessRandomNormal", [2, 3], seed)
    for dtype in ["s32", "s64"]:
        case("StatelessRandomUniformInt", [5], seed, of(-5, dtype), of(1000, dtype))
        case("StatelessRandomUniformIntV2", [5], *state, 1, of(-5, dtype), of(1000, dtype))
        case("StatelessRandomUniformFullInt", [3], seed, dtype=TYPES[dtype])
        case("StatelessRandomUniformFullIntV2", [3], *state, 1, dtype=TYPES[dtype])
    case("StatelessTruncatedNormal", [50], seed)
    case("StatelessMultinomial", of([[0, 1, -INF, 0.5]]), 9, seed)


def reals(*shape, scale=1):
    return of(np.round(random.uniform(-scale, scale, shape), 2))


def fused():
    """Each is recorded as the ops that it was made of, since most lists have a kernel only in some builds."""

    def record(op, inputs, outputs, **attrs):
        spelled = dict(inputs=[*map(spell, inputs)], outputs=[*map(spell, outputs)])
        print(json.dumps(dict(op=op, attrs=attrs, **spelled), separators=(",", ":")))

    def prelu(x, alpha):
        return tf.nn.relu(x) - alpha * tf.nn.relu(-x)

    steps = dict(
        Add=tf.add, BiasAdd=tf.add, Elu=tf.nn.elu, GeluApproximate=lambda x: tf.nn.gelu(x, True), GeluExact=tf.nn.gelu,
        FusedBatchNorm=lambda x, scale, offset, *moments: tf.nn.batch_normalization(x, *moments, offset, scale, 0.5),
        LeakyRelu=lambda x: tf.nn.leaky_relu(x, 0.25), Mish=lambda x: x * tf.tanh(tf.nn.softplus(x)), Prelu=prelu,
        Relu=tf.nn.relu, Relu6=tf.nn.relu6, Sigmoid=tf.sigmoid, Tanh=tf.tanh,
        _FusedHardSwish=lambda x: x * tf.nn.relu6(x + 3) / 6, _MklSwish=tf.nn.silu,
    )

    def chain(op, inputs, y, names, channels_first=False, **attrs):
        n, args = y.shape[-1], []
        for name in names.split():
            shapes = dict(Add=[y.shape], BiasAdd=[[n]], FusedBatchNorm=[[n]] * 4, Prelu=[[1, 1, n]]).get(name, [])
            more = [abs(reals(*shape)) if i == 3 else reals(*shape) for i, shape in enumerate(shapes)]
            y, args = steps[name](y, *more), args + more
        if channels_first:
            inputs, y = [inputs[0].transpose(0, 3, 1, 2), inputs[1]], tf.transpose(y, [0, 3, 1, 2])
        record(op, inputs + args, [y], T="f32", fused_ops=names.split(), num_args=len(args), epsilon=0.5,
               leakyrelu_alpha=0.25, **attrs)

    a, b = reals(2, 3, scale=4), reals(4, 3, scale=2)
    for name in "Add Elu GeluApproximate GeluExact LeakyRelu Mish Relu Relu6 Sigmoid Tanh _FusedHardSwish _MklSwish".split():
        chain("_FusedMatMul", [a, b], tf.matmul(a, b, transpose_b=True), "BiasAdd " + name, transpose_b=True)
    x, w = reals(1, 3, 3, 2), reals(2, 2, 2, 2)
    y, window = tf.nn.conv2d(x, w, 2, "SAME"), dict(strides=[1, 2, 2, 1], padding="SAME")
    for names in ["BiasAdd", "BiasAdd Prelu", "BiasAdd Add Relu", "FusedBatchNorm", "FusedBatchNorm LeakyRelu"]:
        chain("_FusedConv2D", [x, w], y, names, **window)
    chain("_FusedConv2D", [x, w], y, "BiasAdd Elu", TArgs=["f32"], num_host_args=0, filter_format="HWIO", **window)
    for names in ["BiasAdd", "FusedBatchNorm"]:
        chain("_FusedConv2D", [x, w], y, names, True, data_format="NCHW", strides=[1, 1, 2, 2], padding="SAME")
    y = tf.nn.depthwise_conv2d(x, w, **window)
    chain("_FusedDepthwiseConv2dNative", [x, w], y, "BiasAdd Relu6", **window)
    chain("FusedDepthwiseConv2dNative", [x, w], y, "BiasAdd Prelu", **window)
    record("Prelu", [x, w[0, 0, :1]], [prelu(x, w[0, 0, :1])])
    vectors, side = [reals(2), reals(2), reals(2), abs(reals(2))], reals(*x.shape)
    for training in [False, True]:
        y, *moments = tf.compat.v1.nn.fused_batch_norm(x, *vectors, epsilon=0.5, is_training=training)
        attrs = dict(T="f32", U="f32", epsilon=0.5, is_training=training)
        record("_FusedBatchNormEx", [x, *vectors], [y, *moments], **attrs)
        record("_FusedBatchNormEx", [x, *vectors, side], [tf.nn.relu(y + side)], num_side_inputs=1, activation_mode="Relu", **attrs)


def recurrent():
    rest = [reals(2, 2), reals(2, 2), reals(5, 8), reals(2), reals(2), reals(2), reals(8)]
    x = reals(3, 2, 3, scale=2)
    for attrs in [{}, dict(use_peephole=True, cell_clip=0.5)]:
        each("BlockLSTM BlockLSTMV2", const(of(3, "s64")), x, *rest, **attrs)
        case("LSTMBlockCell", x[0], *rest, forget_bias=0.25, **attrs)
    for length in [of(2, "s64"), const(of(1, "s64")), const(of(0, "s64"))]:
        case("BlockLSTM", length, x, *rest, forget_bias=-1.0, cell_clip=-1.0)


def audio():
    for samples, size, stride, squared in [(14, 6, 3, False), (9, 4, 5, True), (2, 2, 1, True), (3, 5, 1, False)]:
        case("AudioSpectrogram", reals(samples, 2), window_size=size, stride=stride, magnitude_squared=squared)
    power, few = abs(reals(1, 2, 17, scale=9)), dict(filterbank_channel_count=5, dct_coefficient_count=4)
    for rate in [8000, of(16000, "s32"), of(7800, "s32"), of(4000, "s32")]:
        case("Mfcc", power, rate, **few)
    case("Mfcc", power, 8000, lower_frequency_limit=375.0, upper_frequency_limit=3100.0, **few)
    case("Mfcc", power, 8000, filterbank_channel_count=20, dct_coefficient_count=2)
    case("Mfcc", power * 0, 8000, filterbank_channel_count=2, dct_coefficient_count=1)
    case("Mfcc", power, 8000, filterbank_channel_count=3)


def suppression():
    def boxes(*shape):
        return reals(*shape, 4, scale=0.3) + of([0.1, 0.9, 0.9, 0.1])

    corners, padded = boxes(7), dict(pad_to_max_output_size=True)
    for scores, sigma in product([of([0.5, 0.9, 0.5, 0.9, 0.1, 0.7, 0.3]), reals(7) - 0.25], [0.0, 0.5]):
        for size, least in [(9, -INF), (4, 0.2)]:
            case("NonMaxSuppressionV5", corners, scores, size, 0.5, least, of(sigma), **padded)
    case("NonMaxSuppressionV5", boxes(0), reals(0), 2, 0.5, 0.0, 0.5, **padded)
    scores = of(random.permutation(30).reshape(2, 5, 3) / 32)
    for q, per_class, total, pad, clip in [(1, 2, 4, False, True), (3, 2, 8, True, False), (3, 7, 17, False, True)]:
        case("CombinedNonMaxSuppression", boxes(2, 5, q), scores, per_class, total, 0.5, 0.2, pad_per_class=pad, clip_boxes=clip)
    case("CombinedNonMaxSuppression", boxes(2, 5, 1), scores * 4 - 3.01, 4, 9, 0.4, -INF)
    case("CombinedNonMaxSuppression", boxes(2, 5, 1), scores, 2, 3, 0.5, 2.0)
    case("CombinedNonMaxSuppression", boxes(2, 5, 2), scores, 2, 3, 0.5, 0.0)


def dequantization():
    for dtype, storage in QUANTIZED.items():
        info = np.iinfo(TYPES[storage].as_numpy_dtype)
        top = min(info.max, 2**31 - 128)  # Above this, TensorFlow's SCALED overflows on its way through a float.
        levels = lambda: tf.bitcast(tf.constant(of([[info.min, 1, 77], [info.max // 3, 100, top]], storage)), dtype)
        for mode in ["MIN_COMBINED", "MIN_FIRST", "SCALED"]:
            case("Dequantize", levels, of(-1.3), of(0.7), mode=mode)
        if dtype == tf.qint8:
            case("Dequantize", levels, of(2), of(2), mode="MIN_FIRST")
            case("Dequantize", levels, of([-1, -3, 0]), of([2, 1, 5]), axis=1)
            case("Dequantize", levels, of([-1, -3]), of([2, 1]), axis=0, mode="SCALED", narrow_range=True)


def factorizations():
    for x in [reals(2, 4, 4), of([[0, 1, 2], [-2, 1, 0], [2, 5, 1]], "f64"), some(3, 3, dtype="c64"), reals(0, 0)]:
        case("Lu", x)
    case("Lu", reals(3, 3), output_idx_type=tf.int64)
    rotation = of([[0, -2], [2, 0]])
    for x in [reals(2, 3, 3) + of(3 * np.eye(3)), rotation, of([[4, 1], [0, 4]], "f64"), some(3, 3, dtype="c64"),
              of([[[1, 2], [2, 1]], [[2, 1], [1, 2]]]), of([[9]]), reals(0, 0)]:
        case("MatrixSquareRoot", x)
    case("TridiagonalSolve", reals(2, 3, 4), reals(2, 4, 2))
    case("TridiagonalSolve", of([[1, 2, 9], [0, 0, 3], [9, 4, 5]], "f64"), some(3, 1, dtype="f64"))
    case("TridiagonalSolve", of([[9], [2], [9]]), reals(1, 2), partial_pivoting=False)


def special_functions():
    for dtype in ["f32", "f64"]:
        each("BesselI0e BesselI1e", of([0, 1e-3, -1, 5, 9.9, 10.1, -19.9, 20.1, 1e4, INF, NAN], dtype))
        each("Igamma Igammac", of([[0.01], [0.5], [1], [3], [12.5]], dtype), of([0, 1e-3, 0.9, 1.1, 3, 12, 13, 80], dtype))
        each("Igamma Igammac", of([0, 0, -1, -1, 1, NAN, NAN, 1, 2], dtype), of([0, 1, 0, 1, -1, 0, 1, NAN, INF], dtype))
        a, b, x = np.array([*product([0.1, 1, 7.5], [0.5, 2, 9], [0, 0.02, 0.45, 0.97, 1])]).T
        case("Betainc", of(a, dtype), of(b, dtype), of(x, dtype))
        case("Betainc", of([0, -1, 1, 1, NAN, 1], dtype), of(2, dtype), of([0.5, 0, -0.1, 1.1, 0.5, NAN], dtype))
    each("Igamma Igammac", of(2000, "f64"), of([1900, 2000, 2001, 2100], "f64"))
    case("Betainc", of(900, "f64"), of(1100, "f64"), of([0.43, 0.45, 0.47], "f64"))


def shaped_by_data():
    corners, scores = const(reals(9, 4, scale=0.3) + of([0.1, 0.9, 0.9, 0.1])), const(of([5, 9, 5, 9, 1, 7, 3, -2, 4]) / 10)
    case("NonMaxSuppression", corners, scores, 9, iou_threshold=0.4)
    case("NonMaxSuppressionV2", corners, scores, 2, 0.6)
    case("NonMaxSuppressionV2", corners, scores, 2, 1.5)
    each("NonMaxSuppressionV3 NonMaxSuppressionV4", corners, scores, 9, 0.5, 0.35)
    case("NonMaxSuppressionV3", const(reals(0, 4)), const(reals(0)), 9, 0.5, 0.0)
    for least, sigma in [(0.1, 0.5), (-INF, 0.2), (0.1, 0.0)]:
        case("NonMaxSuppressionV5", corners, scores, 7, 0.5, least, sigma)
    case("NonMaxSuppressionWithOverlaps", const(abs(reals(9, 9))), scores, 9, 0.6, 0.0)
    logits = const(reals(7, 3, 4, scale=2))
    for merge in [False, True]:
        case("CTCGreedyDecoder", logits, [7, 0, 4], merge_repeated=merge)
        case("CTCBeamSearchDecoder", logits, [7, 2, 4], beam_width=3, top_paths=2, merge_repeated=merge)
    case("CTCGreedyDecoder", logits, [7, 7, 7], blank_index=0)
    case("CTCBeamSearchDecoder", logits, [7, 0, 7], beam_width=100, top_paths=1)
    case("UniqueWithCounts", [3.0, NAN, -0.0, 3.0, 0.0, NAN], out_idx=tf.int64)
    for axis in [0, 1]:
        each("UniqueV2 UniqueWithCountsV2", [[1, 2, 1], [3, 4, 3], [1, 2, 1]], [axis])
    each("SparseSegmentSum SparseSegmentMean SparseSegmentSqrtN", some(4, 2), of([3, 0, 3, 1], "s32"), [0, 0, 0, 2])


FAMILIES = [elementwise, shapes, movement, slices, indexing, reductions, matrices, windows, normalization, images,
            stateless_random, fused, recurrent, audio, suppression, dequantization, factorizations,
            special_functions, shaped_by_data]

if __name__ == "__main__":
    for family in FAMILIES:
        family()
