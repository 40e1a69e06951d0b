"""Shapes and ops that the race lacks, where a compiler that was tuned for it might fall off a cliff."""

import jax
import jax.numpy as jnp
import numpy as np
from inputs import Maker, keras_cnn_weights
from jax import lax, nn
from race import conv_bn, dense
from registry import section

workload = section("shapes")
NHWC = ("NHWC", "HWIO", "NHWC")
KEY = np.array([1, 2], np.uint32)


def conv(x, kernel, stride=1):
    groups = x.shape[-1] // kernel.shape[2]
    return lax.conv_general_dilated(x, kernel, (stride, stride), "SAME", None, None, NHWC, groups)


def conv_gradients(make, image, kernel, stride=1):
    gradients = jax.grad(lambda x, w: (conv(x, w, stride) ** 2).sum() / 100, (0, 1))
    return gradients, [make.data(image), make.kernel(kernel, weight=False)]


def causal_attention(q, k, v):
    return nn.dot_product_attention(q, k, v, is_causal=True)


@workload("251 x 509 by 509 x 127")
def matmul_odd(make):
    return jnp.matmul, [make.data((251, 509)), make.kernel((509, 127), weight=False)]


@workload("64 products of 65 x 65")
def matmul_batched(make):
    return jnp.matmul, [make.data((64, 65, 65)), make.data((64, 65, 65))]


@workload("20000 products of 3 x 3")
def matmul_tiny(make):
    return jnp.matmul, [make.data((20000, 3, 3)), make.data((20000, 3, 3))]


@workload("8 rows by weights of 2048 x 4096")
def matmul_skinny(make):
    return jnp.matmul, [make.data((8, 2048)), make.kernel((2048, 4096))]


@workload("32 x 20000 by 20000 x 32, the left one transposed", atol=1e-3)
def matmul_deep(make):
    return lambda a, b: a.T @ b, [make.data((20000, 32)), make.data((20000, 32))]


@workload("One row by f32 weights of 2048 x 8192")
def matvec_f32(make):
    return jnp.matmul, [make.data((1, 2048)), make.kernel((2048, 8192))]


@workload("One row by bf16 weights of 2048 x 8192", flops=2 * 2048 * 8192)
def matvec_bf16(make):
    weights = make.data((2048, 8192), -0.04, 0.04, "bfloat16", weight=True)
    return lambda x, w: x @ w.astype(jnp.float32), [make.data((1, 2048)), weights]


def dequantizing_product(make, rows, depth, columns):
    weights = make.data((depth, columns), -127, 128, "int8", weight=True), make.weight((columns,), 2e-4, 4e-4)
    return lambda x, w, scale: x @ (w.astype(jnp.float32) * scale), [make.data((rows, depth)), *weights]


@workload("One row by int8 weights of 2048 x 8192, with a scale for each column", flops=2 * 2048 * 8192)
def matvec_int8(make):
    return dequantizing_product(make, 1, 2048, 8192)


@workload("128 rows by int8 weights of 1024 x 1024, with a scale for each column", flops=2 * 128 * 1024**2)
def matmul_int8(make):
    return dequantizing_product(make, 128, 1024, 1024)


@workload("128 bf16 rows by bf16 weights of 1024 x 1024, summed in f32")
def matmul_bf16(make):
    operands = make.data((128, 1024), dtype="bfloat16"), make.data((1024, 1024), -0.05, 0.05, "bfloat16", weight=True)
    return lambda x, w: jnp.matmul(x, w, preferred_element_type=jnp.float32), operands


@workload("3 x 3 on 3 images of 37 x 41, 19 to 45 channels")
def conv_odd(make):
    return conv, [make.data((3, 37, 41, 19)), make.kernel((3, 3, 19, 45))]


@workload("Both gradients of 3 x 3 on 16 images of 28 x 28 x 32", atol=2e-4)
def conv_grad(make):
    return conv_gradients(make, (16, 28, 28, 32), (3, 3, 32, 32))


@workload("The same with stride 2, to 64 channels", atol=2e-4, flops=3 * 2 * 16 * 14 * 14 * 9 * 32 * 64)
def conv_grad_strided(make):
    return conv_gradients(make, (16, 28, 28, 32), (3, 3, 32, 64), 2)


@workload("Both gradients of a depthwise 3 x 3 on 8 images of 28 x 28 x 64", atol=2e-4)
def conv_grad_depthwise(make):
    return conv_gradients(make, (8, 28, 28, 64), (3, 3, 1, 64))


@workload("4 x 4 with stride 2, from 64 x 64 x 64 to 128 x 128 x 32", flops=2 * 64 * 64 * 16 * 64 * 32)
def conv_transposed(make):
    def upsample(x, kernel):
        return lax.conv_transpose(x, kernel, (2, 2), "SAME", dimension_numbers=NHWC)

    return upsample, [make.data((1, 64, 64, 64)), make.kernel((4, 4, 64, 32))]


@workload("Causal, 2048 tokens, 4 heads of 64")
def attention_long(make):
    return causal_attention, [make.data((1, 2048, 4, 64), -2, 2) for _ in "qkv"]


@workload("2 sequences of 197 tokens, 6 heads of 64")
def attention_odd(make):
    return nn.dot_product_attention, [make.data((2, 197, 6, 64), -2, 2) for _ in "qkv"]


@workload("Gradients of causal attention: 2 sequences of 256 tokens, 4 heads of 32", atol=1e-4)
def attention_grad(make):
    gradients = jax.grad(lambda *qkv: (causal_attention(*qkv) ** 2).sum(), (0, 1, 2))
    return gradients, [make.data((2, 256, 4, 32), -2, 2) for _ in "qkv"]


@workload("4096 rows of a table of 8000 x 256")
def gather_rows(make):
    return lambda table, rows: table[rows], [make.table((8000, 256)), make.indices((4096,), 8000)]


@workload("A million elements out of 100000")
def gather_elements(make):
    return lambda table, at: table[at], [make.weight((100000,)), make.indices((1000000,), 100000)]


@workload("20000 rows of 64 added into 1000")
def scatter_rows(make):
    return lambda x, rows: jax.ops.segment_sum(x, rows, 1000), [make.data((20000, 64)), make.indices((20000,), 1000)]


@workload("A million values counted into 256 bins")
def scatter_histogram(make):
    return lambda bins: jnp.zeros(256, jnp.int32).at[bins].add(1), [make.indices((1000000,), 256)]


@workload("200000 floats", rtol=0, atol=0, flops=0)
def sort(make):
    return jnp.sort, [make.data((200000,))]


@workload("256 rows of 1024 floats", flops=0)
def argsort(make):
    return jnp.argsort, [make.data((256, 1024))]


@workload("The 40 largest in each of 8 rows of 50000", rtol=0, atol=0, flops=0)
def top_k(make):
    return lambda x: lax.top_k(x, 40), [make.data((8, 50000))]


@workload("A million integers", flops=10**6)
def cumsum_long(make):
    return jnp.cumsum, [make.indices((1000000,), 9)]


@workload("Along the rows of 1000 x 1000", atol=1e-4, flops=10**6)
def cumsum_rows(make):
    return lambda x: jnp.cumsum(x, 1), [make.data((1000, 1000))]


@workload("A million words of Threefry")
def random_bits(make):
    return lambda key: jax.random.bits(key, (1000000,)), [KEY]


@workload("A million normal variates")
def random_normal(make):
    return lambda key: jax.random.normal(key, (1000000,)), [KEY]


@workload("A Keras SavedModel: a small convolutional classifier on 8 images of 96 x 96", saved_model=True)
def keras_cnn(make):
    """The JAX twin of keras_model.py, which gives the expected values and the time of native XLA."""
    weights = keras_cnn_weights(Maker())

    def classify(x):
        x = nn.relu(conv_bn(x, weights[:5]))
        x = lax.reduce_window(x, -jnp.inf, lax.max, (1, 2, 2, 1), (1, 2, 2, 1), "VALID")
        x = nn.relu(conv_bn(x, weights[5:10]))
        depthwise, pointwise, bias = weights[10:13]
        x = nn.relu(conv(conv(x, depthwise.reshape(3, 3, 1, 32), 2), pointwise) + bias)
        return nn.softmax(dense(x.mean((1, 2)), weights[13:]))

    return classify, [make.data((8, 96, 96, 3))]
