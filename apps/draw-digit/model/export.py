"""Trains a small CNN on synthetic digits, and exports it to public/model."""

from pathlib import Path

import flax.linen as nn
import hloom
import jax
import jax.numpy as jnp
import numpy as np
import optax
from strokes import BOX, SIDE, dataset

HERE = Path(__file__).parent
CANVAS = 280  # the side of the page's canvas
STEPS, BATCH = 2500, 64


class Cnn(nn.Module):
    @nn.compact
    def __call__(self, images):
        x = nn.relu(nn.Conv(16, (5, 5), strides=2)(images[..., None]))
        x = nn.relu(nn.Conv(32, (3, 3), strides=2)(x))
        x = nn.relu(nn.Conv(48, (3, 3), strides=2)(x))
        x = nn.relu(nn.Dense(64)(x.reshape(len(x), -1)))
        return nn.Dense(10)(x)


def extent(inked):
    return jnp.argmax(inked), CANVAS - jnp.argmax(inked[::-1])


def classify(params, pixels):
    """From the canvas's RGBA bytes to the answer. The page has no preprocessing to get wrong."""
    ink = pixels[..., 3] / 255
    start, end = jnp.array([extent(ink.any(1)), extent(ink.any(0))]).T
    scale = jnp.full(2, BOX / (end - start).max())
    image = jax.image.scale_and_translate(ink, (SIDE, SIDE), (0, 1), scale, SIDE / 2 - scale * (start + end) / 2, "linear")
    probabilities = nn.softmax(Cnn().apply({"params": params}, image[None])[0])
    return {"digit": probabilities.argmax(), "probabilities": probabilities, "image": image}


def train():
    images, labels = dataset(40_000, seed=0)
    params = Cnn().init(jax.random.key(0), images[:1])["params"]
    optimizer = optax.adamw(optax.cosine_decay_schedule(3e-3, STEPS), weight_decay=0.05)

    def loss(params, images, labels):
        targets = optax.smooth_labels(nn.one_hot(labels, 10), 0.01)
        return optax.softmax_cross_entropy(Cnn().apply({"params": params}, images), targets).mean()

    @jax.jit
    def step(params, state, images, labels):
        updates, state = optimizer.update(jax.grad(loss)(params, images, labels), state, params)
        return optax.apply_updates(params, updates), state

    state = optimizer.init(params)
    for batch in np.random.default_rng(0).integers(len(labels), size=(STEPS, BATCH)):
        params, state = step(params, state, images[batch], labels[batch])
    images, labels = dataset(2000, seed=1)
    print(f"Right on {(Cnn().apply({'params': params}, images).argmax(1) == labels).mean():.1%} of new synthetic digits")
    return params


def save(params):
    pixels = jax.ShapeDtypeStruct((CANVAS, CANVAS, 4), jnp.uint8)
    hloom.export(HERE.parent / "public/model", classify, weights=params, args=pixels)


if __name__ == "__main__":
    save(train())
