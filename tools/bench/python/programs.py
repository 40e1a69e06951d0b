"""Whole programs beyond the race: solvers, samplers, signals and language models."""

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax, nn, random
from jax.scipy.linalg import cho_solve, solve_triangular
from jax.scipy.ndimage import map_coordinates
from race import attend, dense, join_heads, layer_norm, split_heads
from registry import section

workload = section("programs")
LOOSE = {"rtol": 1e-3, "atol": 1e-3}


@workload("Gaussian process: Cholesky of 1024 points, predictions at 256", **LOOSE)
def gaussian_process(make):
    def covariance(a, b):
        return jnp.exp(-jnp.square(a[:, None] - b).sum(-1))

    def posterior(x, y, new):
        factor = jnp.linalg.cholesky(covariance(x, x) + 0.2 * jnp.eye(len(x)))
        between = covariance(x, new)
        whitened = solve_triangular(factor, between, lower=True)
        return cho_solve((factor, True), y) @ between, 1 - jnp.square(whitened).sum(0)

    return posterior, [make.data((1024, 6)), make.data((1024,)), make.data((256, 6))]


@workload("8192 damped least-squares problems of 6 x 6", **LOOSE)
def small_solves(make):
    def step(a, target):
        return jnp.linalg.solve(a @ a.T + 0.3 * jnp.eye(6), target) @ a

    return jax.vmap(step), [make.data((8192, 6, 6)), make.data((8192, 6))]


@workload("Kalman filter of 6 states over 4000 steps, with a solve in each", **LOOSE)
def kalman(make):
    def run(observations, noise):
        move, observe = jnp.eye(6) + 0.1 * jnp.eye(6, k=3), jnp.eye(3, 6) + noise

        def step(belief, seen):
            x, p = move @ belief[0], move @ belief[1] @ move.T + 0.05 * jnp.eye(6)
            gain = jnp.linalg.solve(observe @ p @ observe.T + 0.5 * jnp.eye(3), observe @ p).T
            kept = jnp.eye(6) - gain @ observe
            x += gain @ (seen - observe @ x)
            return (x, kept @ p @ kept.T + 0.5 * gain @ gain.T), x

        return lax.scan(step, (jnp.zeros(6), jnp.eye(6)), observations)[1]

    return run, [make.data((4000, 3), -2, 2), make.data((3, 6), -0.1, 0.1)]


@workload("Hamiltonian Monte Carlo in f64: 1000 draws of 12 steps over 10 numbers", rtol=1e-6, atol=1e-7, x64=True)
def hmc_f64(make):
    def sample(key, effects, errors):
        def potential(q):
            fitted = q[0] + jnp.exp(q[1]) * q[2:]
            return (q[0] ** 2 / 25 + jnp.square(q[1:]).sum() + jnp.square((effects - fitted) / errors).sum()) / 2

        def leap(_, point):
            halfway = point[0] + 0.04 * point[1]
            p = point[1] - 0.08 * jax.grad(potential)(halfway)
            return halfway + 0.04 * p, p

        def draw(q, key):
            kick, accept = random.split(key)
            start = q, random.normal(kick, q.shape)
            end = lax.fori_loop(0, 12, leap, start)
            before, after = (potential(q) + p @ p / 2 for q, p in (start, end))
            q = jnp.where(jnp.log(random.uniform(accept)) < before - after, end[0], q)
            return q, q

        return lax.scan(draw, jnp.zeros(10), random.split(key, 1000))[1]

    effects, errors = [28.0, 8, -3, 7, -1, 1, 18, 12], [15.0, 10, 16, 11, 9, 11, 10, 18]
    return sample, [np.array([1, 2], np.uint32), np.array(effects), np.array(errors)]


@workload("2-D Navier-Stokes on 256 x 256 by real FFTs, 8 steps", **LOOSE)
def spectral_flow(make):
    def evolve(vorticity):
        kx, ky = 256 * jnp.fft.fftfreq(256)[:, None], 256 * jnp.fft.rfftfreq(256)
        squared, resolved = kx**2 + ky**2, (abs(kx) < 85) & (ky < 85)

        def gradient(field):
            return (jnp.fft.irfft2(1j * k * field) for k in (kx, ky))

        def step(_, w):
            (px, py), (wx, wy) = gradient(w / jnp.maximum(squared, 1)), gradient(w)
            damping = 2.5e-6 * squared
            return ((1 - damping) * w - 0.05 * resolved * jnp.fft.rfft2(py * wx - px * wy)) / (1 + damping)

        return jnp.fft.irfft2(lax.fori_loop(0, 8, step, resolved * jnp.fft.rfft2(vorticity)))

    return evolve, [make.data((256, 256), -4, 4)]


@workload("80 log-mel bands of 30 s of sound, from frames of 400", **LOOSE)
def log_mel(make):
    def spectrogram(sound, edges):
        frames = jnp.pad(sound, 200, "reflect")[jnp.arange(0, len(sound), 160)[:, None] + jnp.arange(400)]
        power = jnp.square(abs(jnp.fft.rfft(frames * jnp.hanning(400))))
        distance, widths = jnp.linspace(0, 8000, 201)[:, None] - edges, jnp.diff(edges)
        triangles = nn.relu(jnp.minimum(distance[:, :-2] / widths[:-1], -distance[:, 2:] / widths[1:]))
        bands = jnp.log10(jnp.maximum(power @ triangles, 0.1))
        return jnp.maximum(bands, bands.max() - 8) / 4 + 1

    return spectrogram, [make.data((480000,)), (np.geomspace(770, 8700, 82) - 700).astype(np.float32)]


@workload("A u8 image of 720 x 1280, halved and then turned, both bilinearly", **LOOSE)
def image_warp(make):
    def warp(image, affine):
        half = jax.image.resize(image / 255, (360, 640, 3), "bilinear")
        sources = jnp.tensordot(affine[:, :2], jnp.indices((360, 640), jnp.float32), 1) + affine[:, 2, None, None]
        return jax.vmap(lambda plane: map_coordinates(plane, list(sources), 1, "nearest"), 2, 2)(half) * 4 - 2

    affine = np.array([[0.92, -0.17, 61.3], [0.17, 0.92, -8.6]], np.float32)
    return warp, [make.data((720, 1280, 3), 0, 256, "uint8"), affine]


@workload("10 rounds of k-means: 20,000 points of 32 small integers, 64 centres")
def k_means(make):
    def cluster(points):
        x = points.astype(jnp.float32)

        def nearest(centres):
            return jnp.argmin(jnp.square(centres).sum(1) - 2 * x @ centres.T, 1)

        def recentre(_, centres):
            labels = nearest(centres)
            sums = jax.ops.segment_sum(x, labels, 64).astype(jnp.int32)
            # In eighths, so that no rounding decides a label.
            return 8 * sums // jnp.maximum(jnp.bincount(labels, length=64), 1)[:, None] / 8

        return nearest(lax.fori_loop(0, 10, recentre, x[:64]))

    return cluster, [make.data((20000, 32), 0, 16, "uint8")]


@workload("3 layers of message passing: 10,000 nodes, 80,000 edges, 64 features", **LOOSE)
def graph_network(make):
    def propagate(x, sources, targets, layers):
        degrees = jnp.maximum(jnp.bincount(targets, length=len(x)), 1)[:, None]
        for own, incoming, norm in layers:
            messages = jax.ops.segment_sum(x[sources], targets, len(x)) / degrees
            x += nn.relu(layer_norm(dense(x, own) + messages @ incoming, norm))
        return x

    layers = [(make.dense(64, 64), make.kernel((64, 64)), make.norm(64)) for _ in range(3)]
    return propagate, [make.data((10000, 64)), make.indices((80000,), 10000), make.indices((80000,), 10000), layers]


def block_weights(make, width, weight=True):
    norms = [(make.data((width,), 0.8, 1.2, weight=weight), make.data((width,), -0.1, 0.1, weight=weight)) for _ in "ab"]
    sizes = [(width, 3 * width), (width, width), (width, 4 * width), (4 * width, width)]
    return *norms, *(make.dense(*size, weight=weight) for size in sizes)


def self_attention(x, qkv, out, heads, mask=None):
    return dense(join_heads(attend(*(split_heads(part, heads) for part in jnp.split(dense(x, qkv), 3, -1)), mask)), out)


def transformer(x, blocks, heads, mask=None):
    for first, second, qkv, out, up, down in blocks:
        x += self_attention(layer_norm(x, first), qkv, out, heads, mask)
        x += dense(nn.gelu(dense(layer_norm(x, second), up)), down)
    return x


@workload("ViT-Tiny on 224 x 224: 12 layers, 192 wide, 197 tokens", **LOOSE)
def vit(make):
    def classify(image, embed, positions, blocks, norm, head):
        patches = image.reshape(14, 16, 14, 16, 3).swapaxes(1, 2).reshape(196, -1)
        x = jnp.pad(dense(patches, embed), ((1, 0), (0, 0))) + positions
        return dense(layer_norm(transformer(x, blocks, 3)[0], norm), head)

    blocks = [block_weights(make, 192) for _ in range(12)]
    weights = make.dense(768, 192), make.weight((197, 192)), blocks, make.norm(192), make.dense(192, 1000)
    return classify, [make.data((224, 224, 3), -2, 2), *weights]


@workload("A clipped AdamW step of a GPT: 2 layers, 128 wide, 8 sequences of 64")
def transformer_train(make):
    def loss(params, tokens):
        words, positions, blocks = params
        hidden = jax.vmap(lambda x: transformer(x, blocks, 4, jnp.tri(64, dtype=bool)))(words[tokens[:, :-1]] + positions)
        return -jnp.take_along_axis(nn.log_softmax(hidden @ words.T), tokens[:, 1:, None], -1).mean()

    def step(tokens, params, means, squares):
        grads = jax.grad(loss)(params, tokens)
        clip = jnp.minimum(1, lax.rsqrt(sum(jnp.square(g).sum() for g in jax.tree.leaves(grads))))
        means = jax.tree.map(lambda m, g: 0.9 * m + 0.1 * clip * g, means, grads)
        squares = jax.tree.map(lambda v, g: 0.99 * v + 0.01 * jnp.square(clip * g), squares, grads)
        params = jax.tree.map(lambda p, m, v: 0.9999 * p - 1e-3 * m / (jnp.sqrt(v) + 1e-8), params, means, squares)
        return params, means, squares

    params = make.data((512, 128), -0.2, 0.2), make.data((64, 128)), [block_weights(make, 128, False) for _ in "ab"]
    state = [jax.tree.map(lambda p: make.data(p.shape, *bounds), params) for bounds in [(-1e-3, 1e-3), (1e-5, 1e-4)]]
    return step, [make.indices((8, 65), 512), params, *state]


@workload("A diffusion UNet of two levels on 32 x 32, with group norms and attention", **LOOSE)
def unet(make):
    def conv(x, kernel, stride=1):
        return lax.conv_general_dilated(x[None], kernel, (stride, stride), "SAME", None, None, ("NHWC", "HWIO", "NHWC"))[0]

    def normed(x):
        return nn.standardize(x.reshape(-1, 32, x.shape[-1] // 32), (0, 2)).reshape(x.shape)

    def residual(x, time, weights):
        first, timing, second, shortcut = weights
        y = conv(nn.silu(normed(conv(nn.silu(normed(x)), first) + dense(time, timing))), second)
        return y + (x if shortcut is None else x @ shortcut)

    def denoise(x, time, kernels, blocks, qkv, out):
        fine = residual(conv(x, kernels[0]), time, blocks[0])
        x = residual(conv(fine, kernels[1], 2), time, blocks[1])
        x = residual(x + self_attention(normed(x).reshape(256, -1), qkv, out, 4).reshape(x.shape), time, blocks[2])
        x = jnp.concatenate([conv(x.repeat(2, 0).repeat(2, 1), kernels[2]), fine], -1)
        return conv(nn.silu(normed(residual(x, time, blocks[3]))), kernels[3])

    kernels = [make.kernel((3, 3, *sizes)) for sizes in [(4, 64), (64, 64), (128, 128), (64, 4)]]
    blocks = [
        (make.kernel((3, 3, a, b)), make.dense(256, b), make.kernel((3, 3, b, b)), None if a == b else make.kernel((a, b)))
        for a, b in [(64, 64), (64, 128), (128, 128), (192, 64)]
    ]
    return denoise, [make.data((32, 32, 4)), make.data((256,)), kernels, blocks, make.dense(128, 384), make.dense(128, 128)]


def llama(make, matrix, widen, tokens, context, layers, width, kv_heads, hidden, words, dtype=jnp.float32):
    """The logits after `tokens` new tokens at the end of `context`. `widen` makes an array of what `matrix` stores."""

    def norm(x):
        wide = x.astype(jnp.float32)
        return (wide * lax.rsqrt(jnp.square(wide).mean(-1, keepdims=True) + 1e-5)).astype(dtype)

    def rotary(x):
        angles = jnp.outer(jnp.arange(context - tokens, context), 1e-4 ** (np.arange(32) / 32))[:, None]
        return (x * jnp.tile(jnp.cos(angles), 2) + jnp.roll(x, 32, -1) * jnp.append(-jnp.sin(angles), jnp.sin(angles), -1)).astype(dtype)

    def forward(ids, caches, table, blocks, unembed):
        x, visible = table[ids].astype(dtype), jnp.tri(tokens, context, context - tokens, bool)
        for cache, block in zip(caches, blocks):
            wq, wk, wv, wo, gate, up, down = map(widen, block)
            q, k, v = ((norm(x) @ w).reshape(tokens, -1, 64) for w in (wq, wk, wv))
            k, v = (jnp.concatenate([old.astype(dtype), new]) for old, new in zip(cache, (rotary(k), v)))
            x += nn.dot_product_attention(rotary(q), k, v, mask=visible[None]).reshape(tokens, -1) @ wo
            x += (nn.silu(norm(x) @ gate) * (norm(x) @ up)) @ down
        return (norm(x[-1:]) @ widen(unembed)).astype(jnp.float32)

    sizes = [(width, n) for n in (width, 64 * kv_heads, 64 * kv_heads, width, hidden, hidden)] + [(hidden, width)]
    caches = [[make.data((context - tokens, kv_heads, 64)) for _ in "kv"] for _ in range(layers)]
    blocks = [[matrix(*size) for size in sizes] for _ in range(layers)]
    return forward, [make.indices((tokens,), words), caches, make.table((words, width)), blocks, matrix(width, words)]


@workload("A Llama prefill of 128 tokens in bf16: 4 layers, 512 wide", rtol=0.03, atol=0.12)
def llama_prefill_bf16(make):
    def matrix(inputs, outputs):
        return make.data((inputs, outputs), -((3 / inputs) ** 0.5), (3 / inputs) ** 0.5, "bfloat16", True)

    return llama(make, matrix, lambda w: w, 128, 128, 4, 512, 2, 1408, 8192, jnp.bfloat16)


@workload("A Llama token with int8 weights: 4 layers, 768 wide", **LOOSE)
def llama_decode_int8(make):
    def matrix(inputs, outputs):
        scale = 1 / (73 * inputs**0.5)
        return make.data((inputs, outputs), -127, 128, "int8", True), make.weight((outputs,), scale / 2, 1.5 * scale)

    return llama(make, matrix, lambda w: w[0] * w[1], 1, 256, 4, 768, 4, 2048, 8192)


@workload("A Llama token with int4 weights in groups of 32: 3 layers, 1024 wide", **LOOSE)
def llama_decode_int4(make):
    def matrix(inputs, outputs):
        groups, scale = (outputs, inputs // 32), 1 / (2.7 * inputs**0.5)
        return make.data((*groups, 16), 0, 256, "uint8", True), make.weight((*groups, 1), -scale, scale)

    def widen(w):
        levels = jnp.append(w[0] & 15, w[0] >> 4, -1).astype(jnp.float32)
        return ((levels - 8) * w[1]).reshape(len(levels), -1).T

    return llama(make, matrix, widen, 1, 256, 3, 1024, 4, 2560, 4096)
