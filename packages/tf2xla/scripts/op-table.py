"""Rewrites src/graph/op-table.ts from the op definitions of the installed TensorFlow.

    python scripts/op-table.py [NewOp ...]
"""
import json
import pathlib
import re
import sys

import numpy as np
import tensorflow as tf
from tensorflow.compiler.tf2xla.python import xla  # noqa: F401 (registers the Xla* ops)
from tensorflow.core.framework import types_pb2
from tensorflow.python.framework import op_def_registry

TABLE = pathlib.Path(__file__).parent.parent / "src/graph/op-table.ts"
NAMES = dict(
    FLOAT="f32", DOUBLE="f64", HALF="f16", BFLOAT16="bf16", BOOL="pred", COMPLEX64="c64", COMPLEX128="c128",
    FLOAT8_E5M2="f8e5m2", FLOAT8_E4M3FN="f8e4m3fn",
    **{f"INT{n}": f"s{n}" for n in (4, 8, 16, 32, 64)}, **{f"UINT{n}": f"u{n}" for n in (4, 8, 16, 32, 64)},
)
# As TYPE_GROUPS in op-def.ts.
GROUPS = dict(
    float="f16 bf16 f32 f64", signed="s8 s16 s32 s64", unsigned="u8 u16 u32 u64", complex="c64 c128",
    quantized="qint8 quint8 qint16 quint16 qint32",
)
# Attributes that later versions of TensorFlow write.
LATER = {"XlaCallModule": {"use_shardy_partitioner": "bool=false"}}
FUSION = "num_args:int>=0; fused_ops:list(string)=[]; epsilon:float=0.0001; leakyrelu_alpha:float=0.2"
CONVOLUTION = (
    "input:T, filter:T, args:num_args*T -> output:T; T:type{float}; strides:list(int); "
    'padding:string{SAME|VALID|EXPLICIT}; explicit_paddings:list(int)=[]; data_format:string{NHWC|NCHW}="NHWC"; '
    "dilations:list(int)=[1,1,1,1]; " + FUSION
)
BY_HAND = {
    # TensorFlow.js's own.
    "FusedDepthwiseConv2dNative": CONVOLUTION,
    "Prelu": 'x:T, alpha:T -> y:T; T:type{float}="f32"',
    # Older graphs lack TArgs, which TensorFlow now requires for the sake of its int8 kernel.
    "_FusedConv2D": CONVOLUTION + "; TArgs:list(type)=[]; num_host_args:int=0; use_cudnn_on_gpu:bool=true; "
    'filter_format:string{HWIO}="HWIO"',
    # TensorFlow's lacks the explicit_paddings that the op it is made of has.
    "_FusedDepthwiseConv2dNative": CONVOLUTION,
}


def type_name(number):
    name = types_pb2.DataType.Name(number)[3:]
    return NAMES.get(name, name.lower())


def allowed(values):
    names = [type_name(t) for t in values.type]
    for group, members in GROUPS.items():
        if set(members.split()) <= set(names):
            names = [name for name in names if name not in members.split()] + [group]
    return "|".join(names + [s.decode() for s in values.s])


def shape(proto):
    return None if proto.unknown_rank else [dim.size for dim in proto.dim]


FIELDS = dict(
    int=("i", int), bool=("b", bool), string=("s", bytes.decode), type=("type", type_name), shape=("shape", shape),
    float=("f", lambda f: float(str(np.float32(f))) if np.isfinite(f) else json.dumps(f)),
    func=("func", lambda f: f.name), tensor=("tensor", lambda _: None),
)


def attr(a):
    text = f"{a.name}:{a.type}"
    if a.has_minimum:
        text += f">={a.minimum}"
    if a.HasField("allowed_values"):
        text += "{" + allowed(a.allowed_values.list) + "}"
    if a.HasField("default_value"):
        field, convert = FIELDS[a.type.removeprefix("list(").removesuffix(")")]
        if a.type.startswith("list"):
            value = [convert(v) for v in getattr(a.default_value.list, field)]
        else:
            value = convert(getattr(a.default_value, field))
        text += "=" + json.dumps(value, separators=(",", ":"))
    return text


def args(arguments):
    return ", ".join(
        f"{a.name}:{'&' * a.is_ref}{a.number_attr + '*' if a.number_attr else ''}"
        f"{a.type_attr or a.type_list_attr or type_name(a.type)}"
        for a in arguments
    )


lines = []
for name in sorted({*re.findall(r"^(\w+) :: ", TABLE.read_text(), re.M), *sys.argv[1:]}):
    if name in BY_HAND:
        lines.append(f"{name} :: {BY_HAND[name]}")
        continue
    op = op_def_registry.get(name)
    if op is None:
        print(f"TensorFlow has no op {name}", file=sys.stderr)
        continue
    arguments = f"{args(op.input_arg)} -> {args(op.output_arg)}".strip()
    later = [f"{key}:{text}" for key, text in LATER.get(name, {}).items() if key not in [a.name for a in op.attr]]
    lines.append(f"{name} :: " + "; ".join([arguments, *map(attr, op.attr), *later]))
TABLE.write_text(
    f"// Written by scripts/op-table.py from TensorFlow {tf.__version__}. `OpRegistry.register` describes the notation.\n"
    + "export const OP_TABLE: string = `\n" + "\n".join(lines).replace("\\", "\\\\") + "\n`;\n"
)
