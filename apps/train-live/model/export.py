"""Exports a network's initialisation, its training and its predictions. Nothing is trained here: the page does that."""

import json
from pathlib import Path

import hloom
import jax
import jax.numpy as jnp
import numpy as np

HERE = Path(__file__).parent
SIZES = [2, 32, 32, 32, 1]
POINTS, BATCH = 400, 64
STEPS = 10  # in one call of `train`
GRID = 96  # the side of the map of predictions


def init(key):
    """The weights and the state of Adam."""
    keys = jax.random.split(key, len(SIZES))
    params = [
        {"w": jax.random.normal(k, (m, n)) * (2 / m) ** 0.5, "b": jnp.zeros(n)} for k, m, n in zip(keys, SIZES, SIZES[1:])
    ]
    zeros = jax.tree.map(jnp.zeros_like, params)
    return {"params": params, "mean": zeros, "variance": zeros, "step": jnp.int32(0)}


def logits(params, x):
    for layer in params[:-1]:
        x = jax.nn.silu(x @ layer["w"] + layer["b"])
    return (x @ params[-1]["w"] + params[-1]["b"])[..., 0]


def loss(params, points, labels):
    return jax.nn.softplus((1 - 2 * labels) * logits(params, points)).mean()


def train(state, points, labels, key, rate):
    """Some steps of Adam, each on a random batch, and then the loss on all the points."""

    def adam(_, state):
        step = state["step"] + 1
        batch = jax.random.randint(jax.random.fold_in(key, step), (BATCH,), 0, POINTS)
        gradients = jax.grad(loss)(state["params"], points[batch], labels[batch])
        mean = jax.tree.map(lambda m, g: 0.9 * m + 0.1 * g, state["mean"], gradients)
        variance = jax.tree.map(lambda v, g: 0.99 * v + 0.01 * g * g, state["variance"], gradients)
        size = rate * jnp.sqrt(1 - 0.99**step) / (1 - 0.9**step)
        params = jax.tree.map(lambda p, m, v: p - size * m / (jnp.sqrt(v) + 1e-8), state["params"], mean, variance)
        return {"params": params, "mean": mean, "variance": variance, "step": step}

    state = jax.lax.fori_loop(0, STEPS, adam, state)
    metrics = {
        "step": state["step"],
        "loss": loss(state["params"], points, labels),
        "accuracy": ((logits(state["params"], points) > 0) == labels).mean(),
    }
    return {"state": state, "metrics": metrics}


def predict(params):
    """The probability of label 1 over the square from -1 to 1, row by row."""
    axis = (jnp.arange(GRID) + 0.5) * 2 / GRID - 1
    return jax.nn.sigmoid(logits(params, jnp.stack(jnp.meshgrid(axis, axis), -1)))


if __name__ == "__main__":
    key = jax.random.key(0)
    state = init(key)
    # The "spirals" of src/data.ts.
    i = np.arange(POINTS, dtype=np.int32)
    labels, along = i % 2, np.sqrt((i + 0.5) / POINTS)
    radius, angle = 0.9 * (along + 0.1 * np.sin(i * i)), 10 * along + np.pi * labels
    points = np.stack([radius * np.cos(angle), radius * np.sin(angle)], -1).astype(np.float32)
    arguments = {"points": points, "labels": labels, "key": key, "rate": np.float32(0.003)}

    hloom.export(
        HERE.parent / "public/model",
        {"init": init, "train": train, "predict": predict},
        args={"init": (key,), "train": {"state": state} | arguments, "predict": (state["params"],)},
    )

    losses = []
    for _ in range(5):
        result = jax.jit(train)(state, **arguments)
        state = result["state"]
        losses.append(float(result["metrics"]["loss"]))
    (HERE.parent / "test/expected.json").write_text(json.dumps({"losses": losses}) + "\n")
