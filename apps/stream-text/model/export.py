"""Trains a character-level transformer on generated fables, and exports one step of decoding with a KV cache."""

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
STEPS, BATCH = 4400, 4


def initial_params():
    rng = np.random.default_rng(0)
    matrix = lambda rows, columns: rng.normal(0, 0.06, (rows, columns)).astype(np.float32)
    shapes = {"qkv": (WIDTH, 3 * WIDTH), "out": (WIDTH, WIDTH), "up": (WIDTH, 4 * WIDTH), "down": (4 * WIDTH, WIDTH)}
    layers = [{name: matrix(*shape) for name, shape in shapes.items()} for _ in range(LAYERS)]
    return {"embed": matrix(VOCABULARY, WIDTH), "layers": layers, "unembed": matrix(WIDTH, VOCABULARY)}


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
    positions = position + jnp.arange(len(tokens))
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


def decode(params, cache, token, position, key, temperature):
    """Reads one token and samples the next. At temperature 0 that is the likeliest one."""
    logits, cache = transformer(params, token[None], position, cache)
    noise = jax.random.gumbel(jax.random.fold_in(key, position), (VOCABULARY,))
    return {"cache": cache, "next": jnp.argmax(logits[0] + temperature * noise)}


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
    """What src/write.ts does, for the test to compare with."""
    tokens, cache, step = list(f"\n{prompt}".encode()), empty_cache(), jax.jit(decode)
    for position in range(CONTEXT):
        result = step(params, cache, tokens[position], position, jax.random.key(seed), temperature)
        cache = result["cache"]
        if position + 1 < len(tokens):
            continue
        if result["next"] == END:
            break
        tokens.append(int(result["next"]))
    return {"prompt": prompt, "seed": seed, "temperature": temperature, "text": bytes(tokens[1:]).decode()}


def save(params):
    hloom.export(HERE.parent / "public/model", decode, weights=params, args=(empty_cache(), 0, 0, jax.random.key(0), 0.0))
    samples = [write(params, "Once a sleepy owl", 0, 0), write(params, "", 7, 0.8)]
    (HERE.parent / "test/expected.json").write_text(json.dumps(samples, indent=2) + "\n")


if __name__ == "__main__":
    save(train())
