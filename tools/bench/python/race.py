"""The workloads of the race. twins.py and ../peers/models.mjs take the arguments in the order they are made here."""

import itertools

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax, nn
from registry import section

workload = section("race")


def dense(x, params):
    kernel, bias = params
    return x @ kernel + bias


def layer_norm(x, params):
    scale, offset = params
    return (x - x.mean(-1, keepdims=True)) * lax.rsqrt(x.var(-1, keepdims=True) + 1e-5) * scale + offset


def conv_bn(x, params, stride=1):
    kernel, scale, offset, mean, variance = params
    pad = kernel.shape[0] // 2
    x = lax.conv_general_dilated(x, kernel, (stride, stride), [(pad, pad)] * 2,
                                 dimension_numbers=("NHWC", "HWIO", "NHWC"),
                                 feature_group_count=x.shape[-1] // kernel.shape[2])
    return (x - mean) * (lax.rsqrt(variance + 1e-5) * scale) + offset


def attend(q, k, v, mask=None):
    scores = jnp.einsum("hqd,hkd->hqk", q, k) * q.shape[-1] ** -0.5
    if mask is not None:
        scores = jnp.where(mask, scores, -1e9)
    return jnp.einsum("hqk,hkd->hqd", nn.softmax(scores), v)


def split_heads(x, heads):
    return x.reshape(len(x), heads, -1).transpose(1, 0, 2)


def join_heads(x):
    return x.transpose(1, 0, 2).reshape(x.shape[1], -1)


@workload("f32 matrix product, 1024 cubed; neither operand is a weight", atol=2e-4)
def matmul_1024(make):
    return jnp.matmul, [make.data((1024, 1024)), make.data((1024, 1024))]


@workload("MLP 784-1024-1024-10 with ReLU, batch of 64", atol=1e-4)
def mlp(make):
    def forward(x, layers):
        for layer in layers[:-1]:
            x = nn.relu(dense(x, layer))
        return dense(x, layers[-1])

    return forward, [make.data((64, 784)), [make.dense(a, b, 2) for a, b in itertools.pairwise([784, 1024, 1024, 10])]]


@workload("One token of a GPT-2 decoder: 4 layers, 768 wide, 16384 words, KV cache of 128", rtol=1e-3, atol=2e-4)
def gpt_decode(make):
    width, heads, context, words = 768, 12, 128, 16384

    def step(token, position, caches, embeddings, positions, layers, final_norm, unembed):
        x = (embeddings[token] + positions[position])[None]
        updated = []
        for cache, (norm1, qkv, out, norm2, up, down) in zip(caches, layers):
            q, *new = (split_heads(part, heads) for part in jnp.split(dense(layer_norm(x, norm1), qkv), 3, -1))
            k, v = (lax.dynamic_update_slice(old, row, (0, position, 0)) for old, row in zip(cache, new))
            updated.append((k, v))
            x = x + dense(join_heads(attend(q, k, v, jnp.arange(context) <= position)), out)
            x = x + dense(nn.gelu(dense(layer_norm(x, norm2), up)), down)
        return layer_norm(x, final_norm) @ unembed, updated

    caches = [[make.data((heads, context, 64), -2, 2) for _ in "kv"] for _ in range(4)]
    embeddings, positions = make.table((words, width)), make.weight((context, width))
    layers = [(make.norm(width), make.dense(width, 3 * width), make.dense(width, width),
               make.norm(width), make.dense(width, 4 * width), make.dense(4 * width, width)) for _ in range(4)]
    head = [make.norm(width), make.kernel((width, words))]
    return step, [np.int32(1234), np.int32(100), caches, embeddings, positions, layers, *head]


@workload("MobileNetV2, 224 x 224, batch of 1, batch norm not folded", rtol=1e-3, atol=2e-4)
def mobilenet_v2(make):
    stages = [(1, 16, 1, 1), (6, 24, 2, 2), (6, 32, 3, 2), (6, 64, 4, 2), (6, 96, 3, 1), (6, 160, 3, 2), (6, 320, 1, 1)]
    plan = [(grow, out, 1 if i else stride) for grow, out, count, stride in stages for i in range(count)]

    def forward(x, stem, blocks, last, classifier):
        x = nn.relu6(conv_bn(x, stem, 2))
        for (_, _, stride), (expand, depthwise, project) in zip(plan, blocks):
            y = nn.relu6(conv_bn(x, expand)) if expand else x
            y = conv_bn(nn.relu6(conv_bn(y, depthwise, stride)), project)
            x = x + y if x.shape == y.shape else y
        return dense(nn.relu6(conv_bn(x, last)).mean((1, 2)), classifier)

    image, stem, blocks, channels = make.data((1, 224, 224, 3), -2, 2), make.conv_bn(3, 3, 32), [], 32
    for grow, out, _ in plan:
        hidden = channels * grow
        expand = make.conv_bn(1, channels, hidden) if grow > 1 else None
        blocks.append((expand, make.conv_bn(3, 1, hidden), make.conv_bn(1, hidden, out, 0.7)))
        channels = out
    return forward, [image, stem, blocks, make.conv_bn(1, 320, 1280), make.dense(1280, 1000)]


@workload("ResNet-18, 224 x 224, batch of 1, batch norm not folded", rtol=1e-3, atol=2e-4)
def resnet_18(make):
    def forward(x, stem, blocks, classifier):
        x = nn.relu(conv_bn(x, stem, 2))
        x = lax.reduce_window(x, -jnp.inf, lax.max, (1, 3, 3, 1), (1, 2, 2, 1), [(0, 0), (1, 1), (1, 1), (0, 0)])
        for first, second, shortcut in blocks:
            y = conv_bn(nn.relu(conv_bn(x, first, 2 if shortcut else 1)), second)
            x = nn.relu(y + (conv_bn(x, shortcut, 2) if shortcut else x))
        return dense(x.mean((1, 2)), classifier)

    image, stem = make.data((1, 224, 224, 3)), make.conv_bn(7, 3, 64)
    blocks = [(make.conv_bn(3, a, b), make.conv_bn(3, b, b, 0.5), make.conv_bn(1, a, b, 1) if a != b else None)
              for a, b in itertools.pairwise([64, 64, 64, 128, 128, 256, 256, 512, 512])]
    return forward, [image, stem, blocks, make.dense(512, 1000)]


@workload("MiniLM-sized BERT encoder: 6 layers, 384 wide, 12 heads, 128 tokens", rtol=1e-3, atol=2e-4)
def bert_minilm(make):
    width, heads, length, words = 384, 12, 128, 30522

    def encode(tokens, mask, embeddings, positions, first_norm, layers):
        x = layer_norm(embeddings[tokens] + positions, first_norm)
        for query, key, value, out, norm1, up, down, norm2 in layers:
            q, k, v = (split_heads(dense(x, params), heads) for params in (query, key, value))
            x = layer_norm(x + dense(join_heads(attend(q, k, v, mask > 0)), out), norm1)
            x = layer_norm(x + dense(nn.gelu(dense(x, up), approximate=False), down), norm2)
        return x

    tokens, mask = make.data((length,), 0, words, "int32"), (np.arange(length) < 120).astype(np.int32)
    front = [make.table((words, width)), make.weight((length, width)), make.norm(width)]
    layers = [(*(make.dense(width, width) for _ in "qkvo"), make.norm(width),
               make.dense(width, 4 * width), make.dense(4 * width, width), make.norm(width)) for _ in range(6)]
    return encode, [tokens, mask, *front, layers]


@workload("Scaled dot-product attention: 8 heads, 512 tokens, 64 wide")
def attention(make):
    return attend, [make.data((8, 512, 64), -2, 2) for _ in "qkv"]


@workload("Softmax, then layer norm, then GELU over the rows of [2048, 1024]", rtol=1e-3, atol=1e-4)
def norm_chain(make):
    return lambda x, norm: nn.gelu(layer_norm(nn.softmax(x), norm)), [make.data((2048, 1024), -4, 4), make.norm(1024)]


@workload("Black-Scholes call and put prices of 2^20 options", atol=2e-4)
def black_scholes(make):
    def price(spot, strike, years, rate=0.02, volatility=0.3):
        def cdf(x):
            return 0.5 * (1 + lax.erf(x * 0.5**0.5))

        spread = volatility * jnp.sqrt(years)
        d1 = (jnp.log(spot / strike) + (rate + 0.5 * volatility**2) * years) / spread
        discounted = strike * jnp.exp(-rate * years)
        call = spot * cdf(d1) - discounted * cdf(d1 - spread)
        return call, call - spot + discounted

    return price, [make.data((2**20,), *bounds) for bounds in [(20, 60), (20, 60), (0.25, 5)]]


@workload("Gravity between 512 bodies, 10 steps of a fori_loop", atol=1e-4)
def nbody(make):
    def simulate(position, velocity, mass):
        def step(_, state):
            position, velocity = state
            offset = position[None, :] - position[:, None]
            inverse = lax.rsqrt((offset * offset).sum(-1) + 0.01)
            velocity = velocity + 0.01 * (offset * (mass * inverse**3)[..., None]).sum(1)
            return position + 0.01 * velocity, velocity

        return lax.fori_loop(0, 10, step, (position, velocity))

    return simulate, [make.data((512, 3)), make.data((512, 3), -0.1, 0.1), make.data((512,), 0.005, 0.015)]


@workload("Heat equation on 512 x 512, five-point stencil, 50 steps of a fori_loop")
def heat_stencil(make):
    def step(_, u):
        p = jnp.pad(u, 1)
        return u + 0.2 * (p[:-2, 1:-1] + p[2:, 1:-1] + p[1:-1, :-2] + p[1:-1, 2:] - 4 * u)

    return lambda u: lax.fori_loop(0, 50, step, u), [make.data((512, 512), -10, 10)]


@workload("LSTM by scan: 512 steps, 32 inputs, 64 hidden, batch of 1", atol=1e-4)
def lstm(make):
    def run(xs, input_kernel, hidden_kernel, bias):
        def cell(state, x):
            h, c = state
            i, f, g, o = jnp.split(x @ input_kernel + h @ hidden_kernel + bias, 4)
            c = nn.sigmoid(f) * c + nn.sigmoid(i) * jnp.tanh(g)
            h = nn.sigmoid(o) * jnp.tanh(c)
            return (h, c), h

        return lax.scan(cell, (jnp.zeros(64), jnp.zeros(64)), xs)[1]

    return run, [make.data((512, 32), -2, 2), make.kernel((32, 256)), *make.dense(64, 256)]


@workload("One Adam step of a tanh MLP 784-256-256-10, batch of 128; the state goes in and comes out", atol=1e-6)
def train_step(make):
    def loss(layers, x, labels):
        for layer in layers[:-1]:
            x = jnp.tanh(dense(x, layer))
        return -(nn.log_softmax(dense(x, layers[-1])) * nn.one_hot(labels, 10)).sum(-1).mean()

    def step(x, labels, layers, m, v):
        value, grads = jax.value_and_grad(loss)(layers, x, labels)
        m = jax.tree.map(lambda m, g: 0.9 * m + 0.1 * g, m, grads)
        v = jax.tree.map(lambda v, g: 0.999 * v + 0.001 * g * g, v, grads)
        return value, jax.tree.map(lambda p, m, v: p - 1e-3 * m / (jnp.sqrt(v) + 1e-8), layers, m, v), m, v

    x, labels = make.data((128, 784)), make.data((128,), 0, 10, "int32")
    layers = [make.dense(a, b, weight=False) for a, b in itertools.pairwise([784, 256, 256, 10])]
    m = jax.tree.map(lambda p: make.data(p.shape, -1e-3, 1e-3), layers)
    v = jax.tree.map(lambda p: make.data(p.shape, 1e-5, 1e-4), layers)
    return step, [x, labels, layers, m, v]
