"""Exports a program of each library and each feature into the folder that is named. check.mjs runs them."""

import sys
from pathlib import Path

import equinox as eqx
import flax.linen as nn
import hloom
import jax
import jax.numpy as jnp
import numpy as np
import optax
from flax import nnx
from jax.experimental import checkify, io_callback

out = Path(sys.argv[1])
key = jax.random.key(0)
x = np.linspace(-1, 1, 8, dtype="f4").reshape(2, 4)


class Tied(nnx.Module):
    def __init__(self, rngs):
        self.layers = nnx.List([nnx.Linear(4, 4, rngs=rngs) for _ in range(11)])
        self.again = self.layers[0]
        self.norm = nnx.BatchNorm(4, rngs=rngs)
        self.dropout = nnx.Dropout(0.5, rngs=rngs)

    def __call__(self, x):
        for layer in self.layers:
            x = jnp.tanh(layer(x))
        return self.again(self.dropout(self.norm(x)))

    def embed(self, x, scale):
        return {"y": scale * self.layers[10](x)}


tied = Tied(nnx.Rngs(0))
hloom.export(out / "nnx", tied, args=x, sample=True, shard_bytes=256)
hloom.export(out / "methods", {"all": tied, "embed": tied.embed}, args={"all": x, "embed": (x, 2.0)}, sample=True)
hloom.export(
    out / "nnx-state",
    lambda state, x: nnx.merge(nnx.graphdef(tied), state)(x),
    weights=nnx.state(tied),
    args=x,
    sample=True,
)

dense = nn.Dense(3)
variables = dense.init(key, x)
hloom.export(out / "linen", dense, weights=variables, args=x, sample=True)
(batch,) = jax.export.symbolic_shape("batch")
hloom.export(out / "symbolic", dense.apply, weights=variables, args=jax.ShapeDtypeStruct((batch, 4), "f4"))

mlp = eqx.nn.MLP(4, 2, 8, 2, key=key)
hloom.export(out / "equinox", mlp, args=x[0], sample=True)
hloom.export(out / "filter-jit", eqx.filter_jit(lambda model, x: jax.vmap(model)(x)), weights=mlp, args=x, sample=True)

optimizer = optax.adam(0.1)


def step(model, state, x):
    loss, grads = eqx.filter_value_and_grad(lambda model: jnp.mean(jax.vmap(model)(x) ** 2))(model)
    updates, state = optimizer.update(grads, state)
    return {"model": eqx.apply_updates(model, updates), "state": state, "loss": loss}


hloom.export(out / "optax", step, args=(mlp, optimizer.init(eqx.filter(mlp, eqx.is_array)), x), sample=True)


def lookup(ids):
    return np.zeros(ids.shape, "f4")


def record(total):
    pass


def callbacks(ids):
    jax.debug.print("{ids} {{ids}} of {}, mean {:.2f}", "größe", ids.mean(), ids=ids, ordered=True)
    values = jax.pure_callback(lookup, jax.ShapeDtypeStruct(ids.shape, "f4"), ids)
    io_callback(record, None, values.sum(), ordered=True)
    jax.debug.callback(record, values.max())
    return eqx.error_if(values, ids[0] < 0, "a negative id")


hloom.export(out / "callbacks", callbacks, args=np.arange(2))


def checked(x, i):
    checkify.check(x[0] != 0, "x's first is {first:.1f}, not {{positive}}", first=x[0])
    return jnp.log(x)[i]


with_checks = checkify.checkify(checked, errors=checkify.all_checks)
hloom.export(
    out / "checks",
    {"one": with_checks, "batch": lambda x, i: jax.vmap(with_checks)(x, i)},
    args={"one": (x[1], 1), "batch": (x + 2, np.arange(2))},
    sample=True,
)

narrow = {
    str(dtype.dtype): np.array([1, 2, 4, 1]).astype(dtype)
    for dtype in (jnp.int4, jnp.bfloat16, jnp.float4_e2m1fn, jnp.float8_e8m0fnu, jnp.float8_e3m4)
}
hloom.export(
    out / "dtypes",
    lambda table, weights, unused: sum(w.astype("f4") for w in table.values()) * weights.astype("f4"),
    weights=narrow | {"double": np.ones(4)},
    args={"weights": x[0].astype(jnp.bfloat16), "unused": key},
    sample=True,
)

# A second export replaces the first one's files, and no others.
(out / "replaced").mkdir()
(out / "replaced" / "notes.txt").write_text("mine")
hloom.export(out / "replaced", {"old": mlp}, args=x[0], sample=True)
hloom.export(out / "replaced", jnp.sin, args=x)


def refusal(folder, functions):
    try:
        hloom.export(out / folder, functions, args=x[0])
    except (FileExistsError, ValueError) as error:
        return str(error)
    return "exported"


(out / "checkpoint").mkdir()
(out / "checkpoint" / "model.safetensors.index.json").write_text('{"weight_map": {"lm_head.weight": "theirs"}}')
assert "would be lost" in refusal("checkpoint", mlp)
assert "theirs" in (out / "checkpoint" / "model.safetensors.index.json").read_text()
assert "several modules" in refusal("two", {"whole": mlp, "first": mlp.layers[0]})
# As after an export that was cut short.
(out / "equinox" / "hloom.json").unlink()
hloom.export(out / "equinox", mlp, args=x[0], sample=True)
