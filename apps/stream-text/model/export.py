"""Trains a character-level transformer on generated fables, and exports its prefill, its decoding and its 4-bit weights."""

import json
import random
from pathlib import Path

import hloom
import jax
import jax.numpy as jnp
import numpy as np
import optax
from fables import fable

HERE = Path(__file__).parent
VOCABULARY = 128  # a token is an ASCII code
END = ord("\n")  # before and after each fable
CONTEXT, WIDTH, HEADS, LAYERS = 208, 64, 4, 2
HEAD = WIDTH // HEADS
GROUP = 32  # the weights of a column that share a scale
STEPS, BATCH = 4400, 4


def initial_params():
    rng = np.random.default_rng(0)
    matrix = lambda rows, columns: rng.normal(0, 0.06, (rows, columns)).astype(np.float32)
    shapes = {"qkv": (WIDTH, 3 * WIDTH), "out": (WIDTH, WIDTH), "up": (WIDTH, 4 * WIDTH), "down": (4 * WIDTH, WIDTH)}
    layers = [{name: matrix(*shape) for name, shape in shapes.items()} for _ in range(LAYERS)]
    return {"embed": matrix(VOCABULARY, WIDTH), "layers": layers, "unembed": matrix(WIDTH, VOCABULARY)}


def quantize(matrix):
    """Levels from -7 to 7, two to a byte, times a scale for each group."""
    groups = np.asarray(matrix).reshape(-1, GROUP, matrix.shape[1])
    scales = (np.abs(groups).max(1, keepdims=True) / 7).astype(np.float16)
    codes = (np.round(groups / scales) + 8).astype(np.uint8)
    return {"codes": codes[:, : GROUP // 2] | codes[:, GROUP // 2 :] << 4, "scales": scales}


def dequantize(weights):
    """Plain JAX. hloom keeps the weights at 4 bits, and does this inside each product."""
    codes = jnp.concatenate([weights["codes"] & 15, weights["codes"] >> 4], 1)
    return ((codes.astype(jnp.float32) - 8) * weights["scales"]).reshape(-1, codes.shape[2])


def norm(x):
    return x * jax.lax.rsqrt((x * x).mean(-1, keepdims=True) + 1e-5)


def rotate(x, positions):
    """Rotary position embedding."""
    angles = positions[:, None] * 1000.0 ** -jnp.linspace(0, 1, HEAD // 2)
    a, b = jnp.split(x, 2, -1)
    return jnp.concatenate([a * jnp.cos(angles) - b * jnp.sin(angles), a * jnp.sin(angles) + b * jnp.cos(angles)], -1)


def empty_cache():
    return jnp.zeros((LAYERS, 2, HEADS, CONTEXT, HEAD))


def transformer(params, tokens, position, cache=None):
    """The logits after each of `tokens`, which start at `position`. Training passes a whole text and no cache."""
    positions = position + jnp.arange(tokens.shape[0])
    visible = jnp.arange(CONTEXT) <= positions[:, None]
    x = params["embed"][tokens]
    for i, layer in enumerate(params["layers"]):
        q, k, v = (norm(x) @ layer["qkv"]).reshape(-1, 3, HEADS, HEAD).transpose(1, 2, 0, 3)
        q, k = rotate(q, positions), rotate(k, positions)
        if cache is not None:
            cache = jax.lax.dynamic_update_slice(cache, jnp.stack([k, v])[None], (i, 0, 0, position, 0))
            k, v = cache[i]
        attention = jax.nn.softmax(jnp.where(visible, q @ k.mT / HEAD**0.5, -1e9))
        x += (attention @ v).transpose(1, 0, 2).reshape(-1, WIDTH) @ layer["out"]
        x += jax.nn.relu(norm(x) @ layer["up"]) @ layer["down"]
    return norm(x) @ params["unembed"], cache


def prefill(params, cache, tokens, last, key, temperature, position=0):
    """Reads `tokens`, and samples what follows `tokens[last]`. At temperature 0 that is the likeliest token."""
    params = jax.tree.map(dequantize, params, is_leaf=lambda node: "codes" in node)
    logits, cache = transformer(params, tokens, position, cache)
    noise = jax.random.gumbel(jax.random.fold_in(key, position + last), (VOCABULARY,))
    return {"cache": cache, "next": jnp.argmax(logits[last] + temperature * noise)}


def decode(params, cache, token, position, key, temperature):
    """Reads one token and samples the next."""
    return prefill(params, cache, token[None], 0, key, temperature, position)


def train():
    params = initial_params()
    schedule = optax.warmup_cosine_decay_schedule(0, 6e-3, 50, STEPS)
    optimizer = optax.chain(optax.clip_by_global_norm(1), optax.adamw(schedule, b2=0.98, weight_decay=0.05))

    def loss(params, texts):
        logits = jax.vmap(lambda text: transformer(params, text[:-1], 0)[0])(texts)
        return optax.softmax_cross_entropy_with_integer_labels(logits, texts[:, 1:]).mean()

    @jax.jit
    def step(params, state, texts):
        value, gradients = jax.value_and_grad(loss)(params, texts)
        updates, state = optimizer.update(gradients, state, params)
        return optax.apply_updates(params, updates), state, value

    rng, state = random.Random(0), optimizer.init(params)
    for i in range(STEPS):
        texts = [list(f"\n{fable(rng)}".ljust(CONTEXT + 1, "\n").encode()[: CONTEXT + 1]) for _ in range(BATCH)]
        params, state, value = step(params, state, np.array(texts, np.int32))
        if i % 400 == 399:
            print(f"step {i + 1}: loss {value:.3f}", flush=True)
    return params


def write(params, prompt, seed, temperature):
    """What src/model.ts does, for the test to compare with."""
    tokens, key, step = list(f"\n{prompt}".encode()), jax.random.key(seed), jax.jit(decode)
    result = jax.jit(prefill)(params, empty_cache(), np.array(tokens, np.int32), len(tokens) - 1, key, temperature)
    while result["next"] != END and len(tokens) <= CONTEXT:
        tokens.append(int(result["next"]))
        result = step(params, result["cache"], tokens[-1], len(tokens) - 1, key, temperature)
    return {"prompt": prompt, "seed": seed, "temperature": temperature, "text": bytes(tokens[1:]).decode()}


def save(params):
    (length,) = jax.export.symbolic_shape("length", constraints=[f"length <= {CONTEXT}"])
    cache, key = empty_cache(), jax.random.key(0)
    args = {"prefill": (cache, jax.ShapeDtypeStruct((length,), np.int32), 0, key, 0.0), "decode": (cache, 0, 0, key, 0.0)}
    hloom.export(HERE.parent / "public/model", {"prefill": prefill, "decode": decode}, weights=params, args=args)
    samples = [write(params, "Once a sleepy owl", 0, 0), write(params, "", 7, 0.8)]
    (HERE.parent / "test/expected.json").write_text(json.dumps(samples, indent=2) + "\n")


if __name__ == "__main__":
    save(jax.tree.map(quantize, train()))
