"""Writes test/fixtures with TensorFlow 2.19, all but the model that jax2tf-fixture.py writes."""
import pathlib
import shutil

import numpy as np
import tensorflow as tf
from tensorflow.python.framework.convert_to_constants import convert_variables_to_constants_v2
from tensorflow.python.saved_model import fingerprinting_utils

v1 = tf.compat.v1
ROOT = pathlib.Path(__file__).parent.parent / "test/fixtures"
fingerprinting_utils.write_fingerprint = lambda _: None  # hloom does not read it.


def folder(name):
    shutil.rmtree(ROOT / name, ignore_errors=True)
    return str(ROOT / name)


def save(name, module, signatures):
    tf.saved_model.save(module, folder(name), signatures=signatures)


def collatz(n):
    step = lambda n, k: (tf.cond(tf.equal(n % 2, 0), lambda: n // 2, lambda: 3 * n + 1), k + 1)
    return tf.while_loop(lambda n, k: n > 1, step, (n, 0))[1]


def countdown_if_positive(n):
    loop = lambda: tf.while_loop(lambda i, s: tf.not_equal(i, 0), lambda i, s: (i - 1, s + i), (n, 0))[1]
    return tf.cond(n > 0, loop, lambda: tf.cond(n < -5, lambda: n + 1, lambda: n - 1))


def running_product_gradient(x):
    return tf.gradients(tf.scan(tf.multiply, x, 1.0), x)[0]


frozen = convert_variables_to_constants_v2(tf.function(collatz).get_concrete_function(tf.TensorSpec([], tf.int32)))
(ROOT / "collatz.pb").write_bytes(frozen.graph.as_graph_def().SerializeToString())

affine = tf.Module()
affine.scale, affine.calls = tf.Variable([1.0, 2.0, 3.0]), tf.Variable(10)


@tf.function(input_signature=[tf.TensorSpec([None, 3], name="x"), tf.TensorSpec([], name="bias")])
def apply(x, bias):
    return {"y": x * affine.scale + bias, "sum": tf.reduce_sum(x)}


@tf.function(input_signature=[tf.TensorSpec([], tf.int32, name="n")])
def count_odd(n):
    for i in tf.range(n):
        if i % 2 == 1:
            affine.calls.assign_add(1)
    return affine.calls.read_value()


save("affine", affine, {"serving_default": apply, "count_odd": count_odd})

v1.disable_control_flow_v2()
for function, dtype, shape in (countdown_if_positive, tf.int32, []), (running_product_gradient, tf.float32, [3]):
    with tf.Graph().as_default() as graph:
        tf.identity(function(v1.placeholder(dtype, shape, name="x")), name="y")
    (ROOT / f"{function.__name__.replace('_', '-')}.pb").write_bytes(graph.as_graph_def().SerializeToString())

with tf.Graph().as_default(), v1.Session() as session:
    whole = lambda *shape: v1.constant_initializer(np.arange(np.prod(shape)).reshape(shape))
    rows = v1.get_variable("rows", [140, 1], initializer=whole(70, 1), partitioner=v1.fixed_size_partitioner(2))
    split = v1.fixed_size_partitioner(2, axis=1)
    columns = v1.get_variable("columns", [2, 4], initializer=whole(2, 2), partitioner=split, use_resource=False)
    session.run(v1.global_variables_initializer())
    session.run(list(columns)[1].assign_add(tf.fill([2, 2], 10.0)))
    x = v1.placeholder(tf.float32, [], name="x")
    outputs = {"rows": tf.reduce_sum(rows) * x, "columns": tf.convert_to_tensor(columns) * x}
    v1.saved_model.simple_save(session, folder("partitioned"), {"x": x}, outputs)
