"""Writes the playground's examples beside this file. Usage: python export.py"""

from pathlib import Path

import jax
import jax.numpy as jnp
from jax import export, lax


def classifier(x, w1, b1, w2, b2):
    hidden = jax.nn.relu(x @ w1 + b1)
    return jax.nn.softmax(hidden @ w2 + b2)


def attention(q, k, v):
    scores = q @ k.T / jnp.sqrt(q.shape[-1])
    causal = jnp.tril(jnp.ones(scores.shape, bool))
    weights = jax.nn.softmax(jnp.where(causal, scores, -jnp.inf))
    return weights @ v, weights


def training_step(w1, w2, x, y):
    def loss(w1, w2):
        return jnp.mean((jnp.tanh(x @ w1) @ w2 - y) ** 2)

    value, (g1, g2) = jax.value_and_grad(loss, (0, 1))(w1, w2)
    return value, w1 - 0.1 * g1, w2 - 0.1 * g2


def diffusion(heat):
    def step(_, u):
        edged = jnp.pad(u, 1)
        return (u + edged[:-2, 1:-1] + edged[2:, 1:-1] + edged[1:-1, :-2] + edged[1:-1, 2:]) / 5

    return lax.fori_loop(0, 40, step, heat)


def monte_carlo(key):
    points = jax.random.uniform(key, (20_000, 2))
    return 4 * jnp.mean(jnp.sum(points**2, axis=1) < 1)


def convolution(images, filters, bias):
    features = lax.conv_general_dilated(images, filters, (1, 1), "SAME", dimension_numbers=("NHWC", "HWIO", "NHWC"))
    window = (1, 2, 2, 1)
    pooled = lax.reduce_window(jax.nn.relu(features + bias), -jnp.inf, lax.max, window, window, "VALID")
    return pooled.sum(axis=(1, 2))


def f32(*shape):
    return jax.ShapeDtypeStruct(shape, jnp.float32)


def hlo(function, *inputs):
    return jax.jit(function).lower(*inputs).as_text("hlo")


def stablehlo(function, *inputs):
    return jax.jit(function).lower(*inputs).as_text()


def exported(function, *inputs):
    return export.export(jax.jit(function))(*inputs).mlir_module()


# Tracebacks would put this machine's paths into the programs.
jax.config.update("jax_traceback_in_locations_limit", 0)
(batch,) = export.symbolic_shape("batch")

EXAMPLES = {
    "classifier.hlo": hlo(classifier, f32(32, 64), f32(64, 128), f32(128), f32(128, 10), f32(10)),
    "attention.mlir": stablehlo(attention, f32(64, 32), f32(64, 32), f32(64, 32)),
    "training-step.hlo": hlo(training_step, f32(16, 64), f32(64, 8), f32(128, 16), f32(128, 8)),
    "diffusion.hlo": hlo(diffusion, f32(64, 96)),
    "monte-carlo.mlir": stablehlo(monte_carlo, jax.ShapeDtypeStruct((2,), jnp.uint32)),
    "convolution.mlir": exported(convolution, f32(batch, 16, 16, 3), f32(3, 3, 3, 16), f32(16)),
}

for name, text in EXAMPLES.items():
    (Path(__file__).parent / name).write_text(text.rstrip() + "\n")
