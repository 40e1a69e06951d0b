"""Writes test/fixtures. Needs jax and flatbuffers."""

import io
from pathlib import Path

import jax
import jax.numpy as jnp
from jax import export, lax
from jax._src import effects
from jax._src.interpreters import mlir
from jax.extend.core import Primitive
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo

jax.config.update("jax_hlo_source_file_canonicalization_regex", ".*/")
FIXTURES = Path(__file__).parent.parent / "test" / "fixtures"


def f32(*shape):
    return jax.ShapeDtypeStruct(shape, jnp.float32)


def save(name, exported, vjp_order=0):
    (FIXTURES / name).write_bytes(exported.serialize(vjp_order))


def mixed(x, indices):
    total = lax.fori_loop(0, 3, lambda _, carry: carry + x, x)
    picked = (total @ jnp.array([[1.0, 0.0], [0.0, -1.0]]))[indices]
    return picked, x.at[indices].add(10.0), jnp.where(jnp.array([True, False]), jnp.exp(x * 0), -1.0)


def scale(params, unused, x):
    factor = lax.platform_dependent(cpu=lambda: 2.0, default=lambda: 100.0)
    return {"y": params["w"] * x * factor}


def pairs(x):
    rows = x.reshape(-1, 2)
    return jnp.cumsum(rows, 0), lax.top_k(x, rows.shape[0])[0], lax.fori_loop(0, 2, lambda _, c: c + jnp.arange(x.size), x)


class Ordered(effects.Effect):
    def __eq__(self, other):
        return isinstance(other, Ordered)

    def __hash__(self):
        return 0


def effectful(x):
    tick.bind()
    return -x


def lower_tick(context):
    context.set_tokens_out(context.tokens_in)
    return []


effects.ordered_effects.add_type(Ordered)
effects.lowerable_effects.add_type(Ordered)
tick = Primitive("tick")
tick.multiple_results = True
tick.def_effectful_abstract_eval(lambda: ([], {Ordered()}))
mlir.register_lowering(tick, lower_tick)

text = jax.jit(mixed).lower(f32(2, 2), jax.ShapeDtypeStruct((1,), jnp.int32)).as_text(debug_info=True)
with mlir.make_ir_context():
    for version in ["0.9.0", "0.14.0", "1.17.0"]:
        artifact = stablehlo.serialize_portable_artifact(ir.Module.parse(text), version)
        (FIXTURES / f"mixed-{version}.mlirbc").write_bytes(artifact)
    plain = io.BytesIO()
    ir.Module.parse(text).operation.write_bytecode(plain)
    (FIXTURES / "mixed-plain.mlirbc").write_bytes(plain.getvalue())

save("platforms.jaxexport", export.export(jax.jit(scale), platforms=["tpu", "cpu"])({"w": f32(2)}, f32(3), f32(2)))
save("polymorphic.jaxexport", export.export(jax.jit(pairs))(f32(*export.symbolic_shape("2*b"))))
save("effect.jaxexport", export.export(jax.jit(effectful))(f32(2)))
save("vjp.jaxexport", export.export(jax.jit(lambda x: x * x))(f32(2)), vjp_order=2)
