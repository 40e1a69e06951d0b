"""Writes test/fixtures/jax2tf with TensorFlow 2.19 and JAX 0.10."""
import pathlib

import tensorflow as tf
import jax
import jax.numpy as jnp
from jax.experimental import jax2tf
from tensorflow.compiler.tf2xla.python import xla
from tensorflow.python.saved_model import fingerprinting_utils

jax.config.update("jax_traceback_in_locations_limit", 0)
fingerprinting_utils.write_fingerprint = lambda _: None  # hloom does not read it.
# This TensorFlow is too old to run the module, but it can store it.
xla.call_module_maximum_supported_version = lambda: 10
call_module = xla.call_module
xla.call_module = lambda *args, use_shardy_partitioner, **attrs: call_module(*args, **attrs)

wrapped = tf.Module()
wrapped.scale = tf.Variable([1.0, 2.0])
converted = jax2tf.convert(
    lambda scale, x: jnp.ravel(x * scale) + x.shape[0],
    polymorphic_shapes=[None, "b, _"],
    with_gradient=False,
    native_serialization_platforms=("cuda", "cpu"),
)
spec = [tf.TensorSpec([None, 2], name="x")]
signature = tf.function(lambda x: converted(wrapped.scale, x), input_signature=spec, autograph=False)
tf.saved_model.save(wrapped, str(pathlib.Path(__file__).parent.parent / "test/fixtures/jax2tf"), signatures=signature)
