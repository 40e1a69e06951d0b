"""The program whose warm start is timed: many instructions, and little arithmetic. Needs flax and optax."""

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
import optax
from registry import section

workload = section("overheads")


class Block(nn.Module):
    @nn.compact
    def __call__(self, x, mask):
        x = x + nn.MultiHeadDotProductAttention(3)(nn.LayerNorm()(x), mask=mask)
        hidden = nn.gelu(nn.Dense(29)(nn.LayerNorm()(x)))
        return x + nn.Dense(x.shape[-1])(hidden)


class Gpt(nn.Module):
    @nn.compact
    def __call__(self, tokens):
        embed = nn.Embed(23, 12)
        x = embed(tokens) + nn.Embed(13, 12)(jnp.arange(tokens.shape[1]))
        return embed.attend(nn.LayerNorm()(Block()(x, nn.make_causal_mask(tokens))))


@workload("A transformer's training step: AdamW, clipping by global norm, warm-up and cosine decay", rtol=2e-4)
def train_transformer_adamw(make):
    schedule = optax.warmup_cosine_decay_schedule(0, 0.05, 3, 20)
    optimizer = optax.chain(optax.clip_by_global_norm(1.0), optax.adamw(schedule, weight_decay=0.1))

    def loss(params, tokens):
        logits = Gpt().apply(params, tokens[:, :-1])
        return optax.softmax_cross_entropy_with_integer_labels(logits, tokens[:, 1:]).mean()

    def step(params, state, tokens):
        value, grads = jax.value_and_grad(loss)(params, tokens)
        updates, state = optimizer.update(grads, state, params)
        return value, optax.apply_updates(params, updates), state

    tokens = make.indices((3, 8), 23)
    shapes = jax.eval_shape(Gpt().init, jax.random.key(0), tokens.array())
    params = jax.tree.map(lambda p: make.data(p.shape, -0.5, 0.5), shapes)
    state = jax.eval_shape(optimizer.init, shapes)
    state = jax.tree.map(lambda s: make.data(s.shape, 0.01, 0.02) if s.shape else np.int32(5), state)
    return step, [params, state, tokens]
